#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string>

#include "text/decode.h"

namespace argmine::formats {

// Streams a file of any length as UTF-8, whatever its line ends.
class LineReader {
 public:
  // `encoding` is as for text::decode.
  explicit LineReader(const std::filesystem::path& path, const std::string& encoding = "");
  // `name` stands for the file in messages.
  LineReader(std::unique_ptr<std::istream> stream, std::string name, const std::string& encoding = "");

  // The next line without its line end, or nothing at the end of the file. A line that has a bad byte or is
  // past the document limit throws an Error that names it, and the next call goes on after it.
  std::optional<std::string> next();

  // For records that are not lines: the next byte, with '\n' for any line end. The caller checks what it
  // gathers.
  std::optional<char> next_byte();
  void check(std::string_view gathered) const { decoder_->check(gathered); }

  // The start of the file, to tell its format by. Reading is not affected.
  const std::string& preview() const { return preview_; }

  const std::string& name() const { return name_; }
  // "FILE:LINE" of the line last read.
  std::string place() const;
  std::size_t line_number() const { return line_; }

 private:
  std::string read_block();
  // Whether there is a byte so many places past the read position.
  bool has(std::size_t ahead);

  std::unique_ptr<std::istream> stream_;
  std::string name_;
  std::optional<text::Decoder> decoder_;
  std::string preview_;
  std::string buffer_;
  std::size_t position_ = 0;
  bool ended_ = false;
  char previous_ = '\n';
  std::size_t line_ = 0;
};

}  // namespace argmine::formats
