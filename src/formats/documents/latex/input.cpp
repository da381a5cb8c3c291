#include "formats/documents/latex/input.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "support/errors.h"
#include "support/limits.h"

namespace argmine::formats::latex {
namespace {

constexpr std::size_t deep_call = 50;
constexpr std::size_t deepest_call = 20'000;
constexpr std::size_t longest_trail = 1'000;
constexpr std::size_t most_macro_styles = 8;

int brace_step(const Token& token) {
  return token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
}

[[noreturn]] void refuse_expansion() {
  throw bad_input("its LaTeX macros expand to far more than a file of this size can mean; save it as PDF");
}

}  // namespace

void refuse_unclosed(std::string_view opened, const Tokens& body) {
  throw bad_input("not valid LaTeX: {} is never closed, before \"{}\"", opened,
                  spell_word({body.begin(), body.begin() + std::min<std::ptrdiff_t>(std::ssize(body), 40)}));
}

Input::Aside::Aside(Input& input, Lexer file) : input_(input) { input.push_frame().file = std::move(file); }

Input::Aside::Aside(Input& input, const Tokens& tokens) : input_(input) {
  input.spend(2 * tokens.size() + 20);
  input.push_frame().pending.assign(tokens.rbegin(), tokens.rend());
}

Input::Frame& Input::push_frame() {
  if (frames_.size() > limits::nesting)
    throw bad_input("its LaTeX commands are nested past the limit of {} levels", limits::nesting);
  std::size_t waiting = 0;
  for (const Frame& frame : frames_) waiting += frame.pending.capacity();
  if (waiting > 4'000'000 + 4 * bytes_) refuse_expansion();
  return frames_.emplace_back();
}

Token Input::take() {
  const Token token = peek();
  Frame& frame = frames_.back();
  if (!frame.pending.empty()) {
    frame.pending.pop_back();
    for (Styled& styled : frame.styled) styled.height = std::min(styled.height, frame.pending.size());
  } else if (token) {
    frame.ahead.pop_front();
  }
  return token;
}

Token Input::peek(std::size_t skipped) {
  Frame& frame = frames_.back();
  if (skipped < frame.pending.size()) return frame.pending[frame.pending.size() - 1 - skipped];
  skipped -= frame.pending.size();
  while (skipped >= frame.ahead.size()) {
    const Token token = frame.file ? frame.file->next() : Token{};
    if (!token) return {};
    frame.ahead.push_back(token);
  }
  return frame.ahead[skipped];
}

void Input::put_back(const Tokens& tokens) {
  spend(tokens.size() + 4);
  Tokens& pending = frames_.back().pending;
  check_room(pending.size() + tokens.size());
  pending.insert(pending.end(), tokens.rbegin(), tokens.rend());
}

void Input::skip_spaces() {
  while (peek().kind == Kind::space) take();
}

Token Input::peek_past_spaces() {
  std::size_t spaces = 0;
  while (peek(spaces).kind == Kind::space) ++spaces;
  spend(spaces);
  return peek(spaces);
}

bool Input::take_if(const Token& wanted) {
  if (peek_past_spaces() != wanted) return false;
  skip_spaces();
  take();
  return true;
}

Tokens Input::argument() {
  const Token first = peek_past_spaces();
  if (!first || first.kind == Kind::close) return {};
  skip_spaces();
  take();
  if (first.kind != Kind::open) return {first};
  Tokens body;
  for (int depth = 1;;) {
    const Token token = take();
    if (!token) refuse_unclosed("a {", body);
    depth += brace_step(token);
    if (depth == 0) return body;
    body.push_back(token);
  }
}

std::optional<Tokens> Input::option(char32_t opener, char32_t closer) {
  if (!take_if(character(opener))) return std::nullopt;
  // An option may hold another, as in \item[\cite[p. 2]{a}], but not a paragraph's end: then the bracket
  // is the text's own.
  Tokens body;
  std::size_t first_closer = std::string::npos;
  for (int braces = 0, brackets = 1; peek();) {
    const Token token = peek();
    braces += brace_step(token);
    if (braces < 0 || (braces == 0 && token.is("par"))) break;
    take();
    if (braces == 0 && token.is(closer)) {
      if (--brackets == 0) return body;
      first_closer = std::min(first_closer, body.size());
    } else if (braces == 0 && token.is(opener)) {
      ++brackets;
    }
    body.push_back(token);
  }
  if (first_closer == std::string::npos) {
    put_back(Tokens{character(opener)} + body);
    return std::nullopt;
  }
  put_back({body.begin() + static_cast<std::ptrdiff_t>(first_closer) + 1, body.end()});
  body.resize(first_closer);
  return body;
}

bool Input::comes_next(const Tokens& tokens) {
  std::size_t same = 0;
  while (same < tokens.size() && peek(same) == tokens[same]) ++same;
  spend(same);
  return same == tokens.size();
}

std::optional<Tokens> Input::until(const Tokens& delimiter) {
  Tokens body;
  for (int depth = 0; depth > 0 || !comes_next(delimiter); body.push_back(take())) {
    depth += brace_step(peek());
    if (depth < 0 || !peek()) {
      put_back(body);
      return std::nullopt;
    }
  }
  for (std::size_t i = 0; i < delimiter.size(); ++i) take();
  return body;
}

Tokens Input::rest_of_paragraph() {
  Tokens body;
  for (int braces = 0, environments = 0; const Token token = peek(); body.push_back(take())) {
    braces += brace_step(token);
    if (braces == 0) environments += token.is("begin") ? 1 : token.is("end") ? -1 : 0;
    if (braces < 0 || environments < 0 || (braces == 0 && token.is("par"))) break;
  }
  return body;
}

Tokens Input::environment_body(const std::string& name) {
  const Tokens opener = Tokens{command("begin")} + braced(characters(name));
  const Tokens closer = Tokens{command("end")} + braced(characters(name));
  Tokens body;
  std::size_t first_closer = std::string::npos;
  for (int depth = 1; peek(); body.push_back(take())) {
    if (comes_next(opener)) ++depth;
    if (!comes_next(closer)) continue;
    if (--depth == 0) return body;
    first_closer = std::min(first_closer, body.size());
  }
  // Those that LaTeX reads verbatim do not nest.
  if (first_closer == std::string::npos) refuse_unclosed("\\begin{" + name + "}", body);
  put_back({body.begin() + static_cast<std::ptrdiff_t>(first_closer), body.end()});
  body.resize(first_closer);
  return body;
}

std::optional<std::u32string> Input::raw_until(std::u32string_view closer) {
  Frame& frame = frames_.back();
  if (!frame.file || !frame.pending.empty() || !frame.ahead.empty()) return std::nullopt;
  auto raw = frame.file->raw_until(closer);
  if (!raw) spend(bytes_);
  return raw;
}

void Input::end_file() {
  Frame& frame = frames_.back();
  if (frame.file) frame.file->stop();
  frame.ahead.clear();
}

void Input::put_back_styled(const Tokens& tokens, std::string_view style) {
  Frame& frame = frames_.back();
  if (frame.styled.size() < most_macro_styles) {
    frame.styled.push_back({style, frame.pending.size()});
    restyled_ = true;
  }
  put_back(tokens);
}

bool Input::settle() {
  Frame& frame = frames_.back();
  for (; !frame.styled.empty() && frame.styled.back().height >= frame.pending.size(); restyled_ = true)
    frame.styled.pop_back();
  if (frames_.size() == 1 && frame.pending.empty()) trail_.clear();
  return std::exchange(restyled_, false);
}

std::vector<std::string_view> Input::styles() const {
  std::vector<std::string_view> found;
  for (const Frame& frame : frames_) {
    for (const Styled& styled : frame.styled) {
      if (found.size() < most_macro_styles) found.push_back(styled.style);
    }
  }
  return found;
}

void Input::allow_for(std::size_t bytes) { bytes_ += bytes; }

void Input::spend(std::size_t work) {
  spent_ += work;
  if (spent_ > std::min<std::size_t>(3'000'000 + 2'000 * bytes_, 150'000'000)) refuse_expansion();
}

void Input::check_room(std::size_t tokens) const {
  if (tokens > 1'000'000 + 2 * bytes_) refuse_expansion();
}

void Input::trace(std::size_t depth, std::string_view macro) {
  // Only recursion goes this deep. It gets less room than other work, so that a loop is refused at once.
  if (depth > deep_call) spent_deep_ += spent_ - spent_at_call_;
  spent_at_call_ = spent_;
  if (depth >= deepest_call || spent_deep_ > 500'000 + 50 * bytes_) {
    spent_deep_ = 0;  // reading goes on after a loop in a package
    refuse_expansion();
  }
  const Call call{macro, depth, {frames_.size(), frames_.back().pending.size()}};
  // A call in the last place of an expansion stands where that one did, and is told from the next by its
  // depth.
  while (!trail_.empty() &&
         std::tie(trail_.back().place, trail_.back().depth) >= std::tie(call.place, call.depth))
    trail_.pop_back();
  if (!macro.empty() && trail_.size() < longest_trail) trail_.push_back(call);
}

std::string_view Input::looping_macro() const {
  std::map<std::string_view, std::set<std::size_t>> depths;
  std::string_view found;
  std::size_t most = 5;
  for (const Call& call : trail_) {
    depths[call.macro].insert(call.depth);
    if (depths[call.macro].size() <= most) continue;
    most = depths[call.macro].size();
    found = call.macro;
  }
  return found;
}

}  // namespace argmine::formats::latex
