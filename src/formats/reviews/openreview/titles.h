#pragma once

#include <string>
#include <vector>

#include "formats/reviews/openreview/openreview.h"

// What the titles of the authors' notes say: whom a note is for, and which part of a reply it is.
namespace argmine::formats {

struct TitleAddress {
  bool to_all = false;               // it says so
  std::vector<std::size_t> reviews;  // those that it names, in order
  std::vector<std::string> unknown;  // ids that no review has
};

// Finds reviewers anywhere in a title, as in "Reply to Reviewer aB1x and cD2y's questions". `ids` has one
// for each review, such as "aB1x" or "2".
TitleAddress read_title_address(const std::string& title, const std::vector<std::string>& ids);

// Takes notes in order of time, and puts numbered parts in their stated order. A missing part gets a notice.
void order_parts(std::vector<ForumNote>& notes, std::vector<std::string>& notices);

}  // namespace argmine::formats
