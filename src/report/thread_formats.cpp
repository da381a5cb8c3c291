#include "report/thread_formats.h"

#include <algorithm>

#include "formats/reviews/pairs_json.h"
#include "report/csv.h"
#include "report/html/page.h"
#include "report/markdown.h"
#include "report/pairs.h"
#include "report/skeleton.h"
#include "support/errors.h"

namespace argmine::report {

const std::vector<ThreadFormat>& thread_formats() {
  static const std::vector<ThreadFormat> all = {
      {"text", ".txt",
       [](const Thread& thread, bool first) { return (first ? "" : "\n\n") + thread_text(thread, {}); }},
      {"json", ".jsonl", [](const Thread& thread, bool) { return formats::json_lines(thread); }},
      {"html", ".html", [](const Thread& thread, bool) { return html_report(view_of({&thread, 1})); }},
      {"markdown", ".md",
       [](const Thread& thread, bool first) { return (first ? "" : "\n") + to_markdown(thread); }},
      {"csv", ".csv", to_csv},
      {"skeleton", ".md",
       [](const Thread& thread, bool first) { return (first ? "" : "\n") + reply_skeleton(thread); }},
  };
  return all;
}

const ThreadFormat& thread_format(const std::string& name) {
  const auto found = std::ranges::find(thread_formats(), name, &ThreadFormat::name);
  if (found == thread_formats().end()) throw bad_input("no format for pairs is called '{}'", name);
  return *found;
}

}  // namespace argmine::report
