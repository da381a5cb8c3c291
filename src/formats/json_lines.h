#pragma once

#include <deque>
#include <optional>
#include <string>

#include "formats/lines.h"
#include "support/json.h"

namespace argmine::formats {

struct JsonRecord {
  Json value;
  std::string place;  // "FILE:LINE"
};

// Streams JSON Lines. It also takes what people save in their place: objects indented over several lines,
// and one list of objects.
class JsonLinesReader {
 public:
  explicit JsonLinesReader(const std::filesystem::path& path) : lines_(path) {}
  explicit JsonLinesReader(LineReader lines) : lines_(std::move(lines)) {}

  // A broken record throws an Error with its place, and the next call goes on after it.
  std::optional<JsonRecord> next();

 private:
  std::string read_indented(std::string first_line);

  LineReader lines_;
  std::deque<JsonRecord> listed_;
};

// One line of JSON Lines, with its line break.
std::string json_line(const Json& value);

// A record's "id" as text, whether a string or a number; `fallback` where it has none.
std::string record_id(const Json& record, const std::string& fallback);

}  // namespace argmine::formats
