#include "formats/documents/latex/lexer.h"

#include <algorithm>

#include "text/unicode.h"

namespace argmine::formats::latex {
namespace {

bool is_name_letter(char32_t c) { return (c >= U'a' && c <= U'z') || (c >= U'@' && c <= U'Z'); }

}  // namespace

std::string_view Names::keep(std::string_view name) {
  std::size_t size = std::min(name.size(), longest);
  while (size < name.size() && (static_cast<unsigned char>(name[size]) & 0xC0U) == 0x80) ++size;
  return *names_.emplace(name.substr(0, size)).first;
}

Lexer::Lexer(std::string_view utf8, Names& names, bool packaged)
    : source_(text::to_utf32(utf8)), names_(&names), packaged_(packaged) {
  if (source_.find(U'\n') != std::u32string::npos) std::erase(source_, U'\r');
  std::ranges::replace(source_, U'\r', U'\n');
  if (source_.starts_with(U'\uFEFF')) at_ = 1;
}

Token Lexer::next() {
  Token token = cut();
  token.packaged = packaged_;
  return token;
}

std::optional<std::u32string> Lexer::raw_until(std::u32string_view closer) {
  const std::size_t end = source_.find(closer, at_);
  if (end == std::u32string::npos) return std::nullopt;
  std::u32string raw = source_.substr(at_, end - at_);
  at_ = end + closer.size();
  state_ = State::middle;
  return raw;
}

Token Lexer::cut() {
  while (at_ < source_.size()) {
    if (at_ < verbatim_end_) return {.code = source_[at_++], .kind = Kind::literal};
    if (at_ > 0 && at_ == verbatim_end_) {
      ++at_;
      continue;
    }
    const char32_t c = source_[at_++];
    if (c == U'\n' || c == U'}') in_address_ = false;
    if (c == U'%' && !in_address_) {
      at_ = std::min(source_.find(U'\n', at_), source_.size() - 1) + 1;
      state_ = State::line_start;
    } else if (c == U'\n') {
      const State before = std::exchange(state_, State::line_start);
      if (before != State::after_space) return before == State::middle ? plain_space : command("par");
    } else if (c == U' ' || c == U'\t') {
      if (state_ != State::middle) continue;
      state_ = State::after_space;
      return plain_space;
    } else {
      state_ = State::middle;
      return c == U'\\' ? cut_command() : c == U'{' ? open_brace : c == U'}' ? close_brace : character(c);
    }
  }
  return {};
}

Token Lexer::cut_command() {
  if (const char32_t c = peek(); !is_name_letter(c)) {
    at_ = std::min(at_ + 1, source_.size());
    if (c != U'\n' && c != U' ' && c != U'\t') return command(names_->keep(text::to_utf8({&c, 1})));
    state_ = c == U'\n' ? State::line_start : State::after_space;
    return command(" ");
  }
  std::string name;
  while (is_name_letter(peek()) && name.size() < Names::longest) name += static_cast<char>(source_[at_++]);
  Token token = command(names_->keep(name));
  token.spaced = peek() == U' ' || peek() == U'\t' || peek() == U'\n';
  state_ = State::after_space;
  in_address_ |= peek() == U'{' && (name == "url" || name == "href" || name == "path" || name == "nolinkurl");
  if (name == "verb" || name == "Verb" || name == "lstinline") start_verbatim();
  return token;
}

void Lexer::start_verbatim() {
  constexpr std::size_t room = 500;
  std::u32string_view line = std::u32string_view(source_).substr(at_, room);
  line = line.substr(0, line.find(U'\n'));
  std::size_t opener = line.starts_with(U'*') ? 1 : 0;
  if (line.starts_with(U'[')) opener = line.find(U']') + 1;
  // After these, the command is being defined or passed on rather than used.
  if (opener >= line.size() || std::u32string_view(U"}\\ ").find(line[opener]) != std::u32string::npos)
    return;
  const std::size_t closer = line.find(line[opener] == U'{' ? U'}' : line[opener], opener + 1);
  if (closer == std::u32string::npos || line.substr(opener).starts_with(U"{#")) return;
  verbatim_end_ = at_ + closer;
  at_ += opener + 1;
  state_ = State::middle;
}

}  // namespace argmine::formats::latex
