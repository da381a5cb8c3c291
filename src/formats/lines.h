#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string>

#include "text/decode.h"

namespace argmine::formats {

// Streams a file of any length a line at a time, as UTF-8, whatever its encoding and line ends.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path);
  // `name` stands for the file in messages.
  LineReader(std::unique_ptr<std::istream> stream, std::string name);

  // The next line without its line end, or nothing at the end of the file. A line that is binary or past
  // the document limit throws an Error that names it, and the next call goes on after it.
  std::optional<std::string> next();

  // The start of the file as UTF-8, to tell its format by. Reading is not affected.
  const std::string& preview() const { return preview_; }

  // "FILE:LINE" of the line last read.
  std::string place() const;
  std::size_t line_number() const { return line_; }

 private:
  bool fill();
  void remember_code_page(std::string_view bytes, std::string_view utf8);
  // The ASCII character so many places past the read position, or 0 for any other.
  char peek(std::size_t ahead);

  std::unique_ptr<std::istream> stream_;
  std::string name_;
  std::string preview_;
  std::string buffer_;
  std::size_t position_ = 0;
  text::WideEncoding encoding_;
  std::string telling_piece_;  // see text::telling_bytes
  std::size_t unit_ = 1;       // bytes in a code unit
  bool after_carriage_return_ = false;
  std::size_t line_ = 0;
};

}  // namespace argmine::formats
