#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/reviews/openreview/readers.h"

namespace argmine::formats {

// A member of a note's content that holds text or a number. Lists are tick boxes, and are not kept.
struct NoteField {
  std::string name;
  std::string key;   // the name in lower case, with "_" between its words
  std::string text;  // trimmed, and never empty
  NoteReaders readers;
};

// An OpenReview note, the same for both APIs.
struct Note {
  std::string id;
  std::string forum;
  std::string parent;
  std::string signature;
  std::vector<std::string> kinds;  // the last part of each invitation, such as "official_review"
  double created = 0;
  double edited = 0;
  bool deleted = false;
  NoteReaders readers;
  std::vector<NoteField> fields;
  std::vector<std::string> author_ids;  // a submission's

  // Null if it has none.
  const NoteField* title() const;
};

// Whether JSON is saved notes or an API's answer. It may be cut anywhere, but a cut inside a long field can
// hide the keys that tell, so give all of the first value where that is at hand.
bool starts_like_openreview(std::string_view start);

// The latest edit of every note in `utf8`, which holds any number of JSON values, however they wrap and nest
// the notes.
std::vector<Note> read_notes(std::string_view utf8);

}  // namespace argmine::formats
