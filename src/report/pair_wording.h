#pragma once

#include <string>
#include <string_view>

#include "argmine/thread.h"

// The words in which every view speaks of points and replies.
namespace argmine::report {

// "request", or with an aspect "request, about clarity". Empty for a plain remark.
std::string point_wording(const Argument& point);

// "done", "promised for the final version", "refers to Reviewer 2". Empty for a plain answer.
std::string reply_wording(const Argument& reply);

// "left out of the letter", "unanswered", and so on.
std::string_view gap_wording(Gap gap);

// Whom a section was matched against, and why: "Reviewer 2, by its number; 3 comments, told by italics".
std::string section_wording(const Thread& thread, const Section& section);

// A sentence for each review that does not seem to belong with its rebuttal. Every view opens with them.
std::vector<std::string> mismatch_warnings(const Thread& thread);
constexpr std::string_view not_used_title = "In no comment and no reply";
// "1 point", "2 points".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace argmine::report
