#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace argmine::formats::latex {

struct Token {
  enum class Kind : std::uint8_t {
    end,  // of the input
    character,
    literal,  // a character with no special meaning, as in \verb
    space,
    open,
    close,
    command,
    builtin,  // a command as the reader knows it, whatever the file has defined since
  };

  const char* letters = nullptr;  // of a command's name, which outlives the token
  char32_t code = 0;              // the character, or the length of the name
  std::uint16_t depth = 0;        // how many macros, each called by the one before, led to it
  Kind kind = Kind::end;
  bool spaced : 1 = false;    // a command that was typed with a space after it, which TeX swallows
  bool packaged : 1 = false;  // it was typed in a class or a package

  explicit operator bool() const { return kind != Kind::end; }
  bool is_command() const { return kind == Kind::command || kind == Kind::builtin; }
  std::string_view name() const { return is_command() ? std::string_view(letters, code) : ""; }
  bool is(char32_t c) const { return kind == Kind::character && code == c; }
  bool is(std::string_view command) const { return is_command() && name() == command; }
  bool is_digit() const { return kind == Kind::character && code >= U'0' && code <= U'9'; }
  bool operator==(const Token& other) const {
    return is_command() ? other.is(name()) : kind == other.kind && code == other.code;
  }
};

using Kind = Token::Kind;
using Tokens = std::vector<Token>;

constexpr Token open_brace{.code = U'{', .kind = Kind::open};
constexpr Token close_brace{.code = U'}', .kind = Kind::close};
constexpr Token plain_space{.code = U' ', .kind = Kind::space};
// A space that is left out before a comma or a full stop.
constexpr Token soft_space{.kind = Kind::space};

constexpr Token character(char32_t c) { return {.code = c, .kind = Kind::character}; }
constexpr Token command(std::string_view name, Kind kind = Kind::command) {
  return {.letters = name.data(), .code = static_cast<char32_t>(name.size()), .kind = kind};
}
constexpr Token builtin(std::string_view name) { return command(name, Kind::builtin); }

Tokens characters(std::string_view utf8);
Tokens operator+(Tokens left, const Tokens& right);
Tokens braced(const Tokens& tokens);
// Without the spaces at its ends, or the braces around the whole.
Tokens bare(const Tokens& tokens);

// As they were typed.
std::u32string spell(const Tokens& tokens);
// The same, with single spaces and none at the ends.
std::string spell_word(const Tokens& tokens);

// At each `separator` outside braces.
std::vector<Tokens> split(const Tokens& tokens, char32_t separator);
// The keys and values of "key = value, other key".
std::vector<std::pair<std::string, Tokens>> settings_in(const Tokens& tokens);

}  // namespace argmine::formats::latex
