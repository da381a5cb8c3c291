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

// Streams JSON records in any layout: one a line, spread over lines, or as the items of a list.
class JsonLinesReader {
 public:
  explicit JsonLinesReader(LineReader lines) : lines_(std::move(lines)) {}

  // A broken record throws an Error with its place, and the next call goes on after it.
  std::optional<JsonRecord> next();

 private:
  std::optional<char> take();
  void put_back(std::string_view text);
  std::optional<char> skip_to_record();
  std::string gather(char first);

  LineReader lines_;
  std::deque<char> returned_;  // read too early; they come before the rest of the file
  std::size_t line_ = 1;       // of the next byte
  std::size_t column_ = 0;
  bool in_list_ = false;
  std::size_t items_ = 0;        // of the list, so far
  std::size_t shared_line_ = 0;  // the last on which a list opened or a record ended
};

// One line of JSON Lines, with its line break.
std::string json_line(const Json& value);

}  // namespace argmine::formats
