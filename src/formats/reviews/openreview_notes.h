#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"

namespace argmine::formats {

// An OpenReview note, the same for both APIs.
struct Note {
  std::string id;
  std::string forum;
  std::string parent;
  std::string signature;
  std::string invitations;  // the last part of each, such as "official_review", between spaces
  std::int64_t created = 0;
  bool deleted = false;
  std::string title;
  std::string text;  // its fields of prose
  std::string rating;
  std::vector<std::string> author_ids;  // a submission's
};

// Whether the start of a file, which may be cut anywhere, is that of saved notes or of an API's answer.
bool starts_like_openreview(std::string_view start);

// Every note in `utf8` once, nested replies too.
std::vector<Note> read_notes(std::string_view utf8);

}  // namespace argmine::formats
