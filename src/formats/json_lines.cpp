#include "formats/json_lines.h"

#include <algorithm>

#include "support/errors.h"
#include "support/limits.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

bool is_json_space(char c) { return c == ' ' || c == '\t' || c == '\n'; }

// Follows a JSON value's brackets, far enough to tell where it ends and where it cannot go on.
class Brackets {
 public:
  void add(char c) {
    if (in_string_) {
      // No JSON string spans lines, so a lost quotation mark spoils only its own.
      in_string_ = c != '\n' && (c != '"' || escaped_);
      escaped_ = in_string_ && c == '\\' && !escaped_;
      return;
    }
    if (!is_json_space(c)) last_ = c;
    in_string_ = c == '"';
    if (c == '{' || c == '[') open_ += c;
    if ((c == '}' || c == ']') && !open_.empty()) open_.pop_back();
  }

  bool closed() const { return open_.empty(); }
  bool takes_a_value() const {
    return open_.size() <= limits::nesting &&
           (last_ == ':' || last_ == '[' || (last_ == ',' && open_.back() == '['));
  }

 private:
  std::string open_;
  char last_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

std::optional<char> JsonLinesReader::take() {
  const std::optional<char> c = returned_.empty() ? lines_.next_byte() : returned_.front();
  if (!returned_.empty()) returned_.pop_front();
  line_ += c == '\n' ? 1 : 0;
  column_ = c == '\n' ? 0 : column_ + 1;
  return c;
}

void JsonLinesReader::put_back(std::string_view text) {
  returned_.insert(returned_.begin(), text.begin(), text.end());
  line_ -= std::ranges::count(text, '\n');
  column_ -= std::min(column_, text.size());
}

// Passes spaces, and the brackets and commas of a list of records. Returns the record's first byte.
std::optional<char> JsonLinesReader::skip_to_record() {
  for (std::optional<char> c = take(); c; c = take()) {
    if (*c == '[' && !in_list_) {
      shared_line_ = line_;
      std::optional<char> item = take();
      while (item && is_json_space(*item)) item = take();
      if (item) put_back({&*item, 1});
      in_list_ = item == '{' || item == ']';
      items_ = 0;
      if (!in_list_) return c;
    } else if (*c == ']' && in_list_) {
      in_list_ = false;
    } else if (!is_json_space(*c) && *c != ',') {
      return c;
    }
  }
  return std::nullopt;
}

// A torn record must not swallow those after it. So where it cannot go on, reading goes back to the first of
// its lines that starts as it did. What is no object ends with its line.
std::string JsonLinesReader::gather(char first) {
  const std::size_t indent = column_;
  std::string text(1, first);
  Brackets brackets;
  brackets.add(first);
  std::size_t restart = 0;
  bool line_start = false;
  for (std::optional<char> c = take(); c; c = take()) {
    if (first != '{' && *c == '\n') return text;
    const bool like_record = line_start && *c == '{' && column_ <= indent;
    const bool full = text.size() > limits::document_bytes;
    if (like_record && restart == 0) restart = text.size();
    if (!full || restart > 0) text += *c;
    if ((like_record && !brackets.takes_a_value()) || (full && restart > 0)) break;
    line_start = *c == '\n' || (line_start && is_json_space(*c));
    brackets.add(*c);
    if (first == '{' && brackets.closed()) return text;
  }
  if (restart > 0) {
    put_back(std::string_view(text).substr(restart));
    column_ = indent - 1;
    text.resize(restart);
  }
  text.erase(text.find_last_not_of(" \t\n") + 1);
  return text;
}

std::optional<JsonRecord> JsonLinesReader::next() {
  const std::optional<char> first = skip_to_record();
  if (!first) return std::nullopt;
  std::string place = fmt::format("{}:{}", lines_.name(), line_);
  ++items_;
  if (in_list_ && shared_line_ == line_) place += fmt::format(" (item {})", items_);
  const std::string text = gather(*first);
  if (text.ends_with('}')) shared_line_ = line_;
  return JsonRecord{at_place(place,
                             [&] {
                               check_document_size(text.size());
                               lines_.check(text);
                               return parse_json(text);
                             }),
                    place};
}

std::string json_line(const Json& value) {
  // A file's name, and so an id, need not be UTF-8.
  const std::string plain = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  // JSON allows Unicode's own line separators in a string, but Python's splitlines() cuts the record there.
  std::u32string line;
  for (const char32_t c : text::to_utf32(plain)) {
    if (text::is_line_break(c)) {
      line += text::to_utf32(fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c)));
    } else {
      line += c;
    }
  }
  return text::to_utf8(line) + "\n";
}

}  // namespace argmine::formats
