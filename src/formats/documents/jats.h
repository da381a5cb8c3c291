#pragma once

#include <string>
#include <string_view>

#include "argmine/document.h"

// The peer review that a journal publishes with an article, as JATS sub-articles.
namespace argmine::formats {

// A comment that the response quotes is in "italics", or has this style.
inline const std::string jats_quotation = "quotation";

struct PublishedReview {
  std::string doi;
  Document decision;  // all decisions and reports, in order
  Document response;  // all that the authors wrote back; may be empty
};

bool starts_like_jats(std::string_view start);
// An article with neither is bad input.
PublishedReview read_jats(std::string utf8);

}  // namespace argmine::formats
