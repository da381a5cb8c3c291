#include "formats/documents/latex/tokens.h"

#include <algorithm>

#include "text/unicode.h"

namespace argmine::formats::latex {

Tokens characters(std::string_view utf8) {
  Tokens tokens;
  for (const char32_t c : text::to_utf32(utf8)) tokens.push_back(c == U' ' ? plain_space : character(c));
  return tokens;
}

Tokens operator+(Tokens left, const Tokens& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Tokens braced(const Tokens& tokens) { return Tokens{open_brace} + tokens + Tokens{close_brace}; }

Tokens bare(const Tokens& tokens) {
  auto first = tokens.begin();
  auto last = tokens.end();
  while (first != last && first->kind == Kind::space) ++first;
  while (first != last && (last - 1)->kind == Kind::space) --last;
  if (first == last || first->kind != Kind::open) return {first, last};
  auto closer = first + 1;
  for (int depth = 1; closer != last; ++closer) {
    depth += closer->kind == Kind::open ? 1 : closer->kind == Kind::close ? -1 : 0;
    if (depth == 0) break;
  }
  return closer == last - 1 ? Tokens(first + 1, closer) : Tokens(first, last);
}

std::u32string spell(const Tokens& tokens) {
  std::u32string typed;
  bool after_name = false;
  for (const Token& token : tokens) {
    if (token.kind == Kind::space || token.is("par")) {
      typed += U' ';
    } else if (token.is_command()) {
      typed += U'\\' + text::to_utf32(token.name()) + (token.spaced ? U" " : U"");
    } else {
      // An expansion can put a letter straight after a name.
      if (after_name && token.code < 128 && text::is_letter(token.code)) typed += U' ';
      typed += token.code;
    }
    after_name = token.is_command() && text::is_letter(typed.back());
  }
  return typed;
}

std::string spell_word(const Tokens& tokens) { return text::squeeze(spell(tokens)); }

std::vector<Tokens> split(const Tokens& tokens, char32_t separator) {
  std::vector<Tokens> parts(1);
  int depth = 0;
  for (const Token& token : tokens) {
    depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
    if (depth == 0 && token.is(separator)) {
      parts.emplace_back();
    } else {
      parts.back().push_back(token);
    }
  }
  return parts;
}

std::vector<std::pair<std::string, Tokens>> settings_in(const Tokens& tokens) {
  std::vector<std::pair<std::string, Tokens>> settings;
  for (const Tokens& part : split(tokens, U',')) {
    const auto equals = std::ranges::find(part, character(U'='));
    if (std::string key = spell_word({part.begin(), equals}); !key.empty())
      settings.emplace_back(std::move(key), equals == part.end() ? Tokens{} : bare({equals + 1, part.end()}));
  }
  return settings;
}

}  // namespace argmine::formats::latex
