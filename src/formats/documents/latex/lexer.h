#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "formats/documents/latex/tokens.h"

namespace argmine::formats::latex {

// Owns the names that tokens point to.
class Names {
 public:
  // No real name is longer, and every use of a name costs its length.
  static constexpr std::size_t longest = 100;

  std::string_view keep(std::string_view name);

 private:
  std::unordered_set<std::string> names_;
};

// Cuts a file into tokens as TeX does: comments go, a blank line is \par, and spaces after a command's name
// are swallowed. "@" always counts as a letter.
class Lexer {
 public:
  Lexer(std::string_view utf8, Names& names, bool packaged);

  Token next();
  // The characters before `closer`, which is taken too. Takes nothing if it never comes.
  std::optional<std::u32string> raw_until(std::u32string_view closer);
  void stop() { at_ = source_.size(); }

 private:
  enum class State { line_start, middle, after_space };

  Token cut();
  Token cut_command();
  void start_verbatim();
  char32_t peek() const { return at_ < source_.size() ? source_[at_] : U'\n'; }

  std::u32string source_;
  Names* names_;
  bool packaged_;
  std::size_t at_ = 0;
  State state_ = State::line_start;
  std::size_t verbatim_end_ = 0;  // the place of the mark that closes a \verb
  bool in_address_ = false;       // where "%" starts no comment
};

}  // namespace argmine::formats::latex
