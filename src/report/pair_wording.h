#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

// A reply's length against the limit that the user gave. There are none without one.
struct LengthLine {
  std::string words;  // "Reviewer 2: 5210 of 5000 characters, 210 over"
  bool over = false;
};
std::vector<LengthLine> length_lines(const Thread& thread);
constexpr std::string_view lengths_title = "Length of each reply";

// Who wrote it and what. A saved result that has only the last follow-up gives that.
std::vector<std::pair<std::string, std::string>> later_notes_of(const ArgumentPairs& review);

constexpr std::string_view dismissed_title = "Dismissed by you";
constexpr std::string_view not_used_title = "In no comment and no reply";
// "1 point", "2 points".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace argmine::report
