#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/lines.h"
#include "formats/reviews/pair_record.h"

namespace argmine::formats {

// Streams the RR corpus's files of either release: a sentence a line in five tab-separated columns, and an
// empty line after each document. The text comes out as its writers typed it, with real line breaks.
class RrReader {
 public:
  explicit RrReader(LineReader lines) : lines_(std::move(lines)) {}

  // A broken document throws an Error with its line, and the next call goes on after it.
  std::optional<PairRecord> next();

  struct Row {
    std::string text;
    char tag = 'O';
    std::string number;
    bool reply = false;
    std::string submission;
  };

 private:
  LineReader lines_;
  std::optional<Row> early_row_;  // the next document's first, where no empty line came before it
  std::size_t documents_ = 0;
  Labelling labelling_ = Labelling::standard;
};

bool looks_like_rr(std::string_view line);

}  // namespace argmine::formats
