#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::formats {

// LaTeX's input stream: text is taken from the front, and a macro's expansion is put back there.
class LatexSource {
 public:
  explicit LatexSource(std::u32string_view source)
      : rest_(source.rbegin(), source.rend()),
        most_expanded_(std::min<std::size_t>(500'000 + 500 * source.size(), 20'000'000)) {}

  bool empty() const { return rest_.empty(); }
  char32_t peek() const { return empty() ? U'\0' : rest_.back(); }

  char32_t take() {
    const char32_t c = peek();
    if (!empty()) rest_.pop_back();
    return c;
  }

  bool take(std::u32string_view literal) {
    if (literal.size() > rest_.size() || !std::equal(literal.begin(), literal.end(), rest_.rbegin()))
      return false;
    rest_.resize(rest_.size() - literal.size());
    return true;
  }

  void put_back(std::u32string_view expansion) {
    expanded_ += expansion.size() + 20;
    if (expanded_ > most_expanded_) throw bad_input("its LaTeX macros expand without end");
    rest_.append(expansion.rbegin(), expansion.rend());
  }

  // Returns the count of line breaks among them.
  int skip_spaces() {
    int breaks = 0;
    while (peek() == U' ' || peek() == U'\t' || peek() == U'\n') breaks += take() == U'\n' ? 1 : 0;
    return breaks;
  }

  // After its "%", with the line's end. A blank line after it still ends the paragraph.
  void skip_comment() {
    while (!empty() && take() != U'\n') {
    }
    if (skip_spaces() > 0) put_back(U"\n\n");
  }

  // A command's name, after its backslash.
  std::string name() {
    const auto letter = [](char32_t c) { return c < 128 && (text::is_letter(c) || c == U'@'); };
    std::u32string word(1, take());
    while (letter(word[0]) && letter(peek())) word += take();
    return text::to_utf8(word);
  }

  // Everything before `closer`, which is taken too. `opened` names what it closes.
  std::u32string until(std::u32string_view closer, std::string_view opened, bool verbatim = false) {
    std::u32string body;
    for (int depth = 0; depth > 0 || !take(closer);) {
      if (empty()) {
        throw bad_input("not valid LaTeX: {} is never closed, before \"{}\"", opened,
                        text::squeeze(body.substr(0, 40)));
      }
      const char32_t c = take();
      if (c == U'%' && !verbatim) {
        skip_comment();
        continue;
      }
      body += c;
      if (verbatim) continue;
      if (c == U'\\') body += take();
      depth += c == U'{' ? 1 : c == U'}' ? -1 : 0;
    }
    return body;
  }

  // A group without its braces, a command or one character.
  std::u32string argument() {
    for (skip_spaces(); take(U"%"); skip_spaces()) skip_comment();
    if (take(U"{")) return until(U"}", "a {");
    if (take(U"\\")) return U"\\" + text::to_utf32(name());
    return empty() || peek() == U'}' ? U"" : std::u32string(1, take());
  }

  std::optional<std::u32string> option() {
    return take(U"[") ? std::optional(until(U"]", "a [")) : std::nullopt;
  }

 private:
  std::u32string rest_;        // backwards
  std::size_t most_expanded_;  // grows with the file, so that a short one that loops is refused at once
  std::size_t expanded_ = 0;
};

}  // namespace argmine::formats
