#pragma once

#include <set>

#include "formats/documents/pdf/line.h"

namespace argmine::formats::pdf {

// How a line's end meets the next line of its paragraph. A hyphen there may be the typesetter's ("sam-ple")
// or the writer's ("well-known"); the way in which the file spells the word elsewhere decides.
class Hyphens {
 public:
  enum class Joint { space, close, drop_hyphen };

  explicit Hyphens(const std::vector<Line>& lines);

  Joint joint(std::u32string_view line, std::u32string_view next) const;

 private:
  std::set<std::string> words_;  // folded, with compounds both whole and in parts
  bool sure_of_breaks_ = false;  // some word is broken that is whole elsewhere
  bool rare_ = false;            // too few lines end in a hyphen for a typesetter's work
};

}  // namespace argmine::formats::pdf
