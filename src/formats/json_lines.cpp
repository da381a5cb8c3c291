#include "formats/json_lines.h"

#include "support/errors.h"
#include "support/limits.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

std::string_view trimmed(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  return first == std::string_view::npos ? "" : line.substr(first, line.find_last_not_of(" \t") - first + 1);
}

// How many more brackets a line opens than it closes. No JSON string spans lines.
int opened_by(std::string_view line) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (in_string && line[i] == '\\') {
      ++i;
    } else if (line[i] == '"') {
      in_string = !in_string;
    } else if (!in_string) {
      depth += static_cast<int>(line[i] == '{' || line[i] == '[') -
               static_cast<int>(line[i] == '}' || line[i] == ']');
    }
  }
  return depth;
}

}  // namespace

std::string JsonLinesReader::read_indented(std::string first_line) {
  std::string text = std::move(first_line);
  for (int depth = opened_by(text); depth > 0;) {
    const auto line = lines_.next();
    if (!line) break;
    depth += opened_by(*line);
    if (text.size() <= limits::document_bytes) text.append("\n").append(*line);
  }
  return text;
}

std::optional<JsonRecord> JsonLinesReader::next() {
  while (listed_.empty()) {
    const auto line = lines_.next();
    if (!line) return std::nullopt;
    std::string text(trimmed(*line));
    // The brackets and commas of a list whose items each start a line.
    if (text.empty() || text == "[" || text == "]") continue;
    const std::string place = lines_.place();
    // Only a bracket alone opens an indented object: a torn line must not swallow the records after it.
    if (text == "{") text = read_indented(std::move(text));
    check_document_size(text.size(), place);
    if (text.ends_with("},")) text.pop_back();
    Json value = at_place(place, [&] { return parse_json(text); });
    if (!value.is_array() || value.empty() || !value.front().is_object())
      return JsonRecord{std::move(value), place};
    for (Json& item : value)
      listed_.push_back({std::move(item), fmt::format("{} (item {})", place, listed_.size() + 1)});
  }
  JsonRecord record = std::move(listed_.front());
  listed_.pop_front();
  return record;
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

std::string record_id(const Json& record, const std::string& fallback) {
  const Json* id = find_member(record, "id");
  if (id == nullptr) return fallback;
  if (id->is_structured()) throw bad_input("\"id\" must be a string or a number");
  return id->is_string() ? id->get<std::string>() : id->dump();
}

}  // namespace argmine::formats
