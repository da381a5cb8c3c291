#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "argmine/pairs.h"

namespace argmine::formats {

// One of the authors' notes.
struct ForumNote {
  std::string id;
  std::string title;
  std::string text;
  std::string parent;  // the note that it answers
  // Places in Forum::reviews, in order: those whose writers may read it, and among them those that it is for.
  std::vector<std::size_t> readers;
  std::vector<std::size_t> addressees;
  bool personal = false;  // its title or its readers single out one reviewer
};

struct ForumReview {
  std::string id;
  std::string reviewer;  // "Reviewer xK3p", or "Reviewer 2" for AnonReviewer2
  std::string text;      // its fields of prose, each under its name if there are several
  std::string rating;
  std::string follow_up;
  std::vector<ForumNote> replies;                // in their stated order, else by time
  std::multimap<double, LaterNote> later_notes;  // by time
};

struct Forum {
  std::string id;
  std::string title;
  std::vector<ForumReview> reviews;  // by time
  std::vector<ForumNote> general;    // the authors' notes that stand under no review, in that order
  std::vector<std::string> notices;
};

// The forums among OpenReview notes of either API: an API's answer, a list, one note, or one of these a line.
// They hold only what passed between the authors and the reviewers; a notice names the rest, and quotes none.
std::vector<Forum> read_forums(std::string_view utf8);

}  // namespace argmine::formats
