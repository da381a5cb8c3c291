#include <fmt/format.h>

#include "examples.h"
#include "formats/json_lines.h"
#include "server/api.h"

namespace argmine::server {

std::string examples_json() {
  const auto both = [](std::string_view first, std::string_view second) {
    return fmt::format("Reviewer 1\n\n{}\nReviewer 2\n\n{}", first, second);
  };
  return formats::json_line(
      {{"pair", {{"review", examples::review_txt}, {"rebuttal", examples::rebuttal_txt}}},
       {"draft",
        {{"review", both(examples::review_1_txt, examples::review_2_txt)}, {"draft", examples::draft_txt}}},
       {"letter",
        {{"letter", examples::letter_txt},
         {"review", both(examples::reviewer_1_txt, examples::reviewer_2_txt)}}},
       {"forum", {{"forum", examples::forum_json}}},
       {"essays", {{"text", examples::essay_txt}}},
       {"collection", {{"table", examples::class_csv}}}});
}

}  // namespace argmine::server
