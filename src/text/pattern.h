#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine::text {

// A regular expression in ICU's syntax that ignores letter case, unless it says (?-i:...). Threads may share
// one. Matching backtracks, so give it a line or a sentence of bounded length, not a whole text.
class Pattern {
 public:
  explicit Pattern(const std::string& expression);

  struct Match {
    Span span;
    std::vector<std::string> groups;  // the whole match first; empty for a group that took no part
  };

  // The first match.
  std::optional<Match> find(std::u32string_view text) const;
  std::optional<Match> find(std::string_view utf8) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace argmine::text
