#include "formats/lines.h"

#include <array>

#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"

namespace argmine::formats {

LineReader::LineReader(const std::filesystem::path& path)
    : LineReader(open_input(path), display_name(path)) {}

LineReader::LineReader(std::unique_ptr<std::istream> stream, std::string name)
    : stream_(std::move(stream)), name_(std::move(name)) {
  while (buffer_.find('\n') == std::string::npos && buffer_.size() < 8192 && fill()) {
  }
  encoding_ = text::wide_encoding(buffer_);
  if (!encoding_.name.empty()) unit_ = encoding_.name.starts_with("UTF-32") ? 4 : 2;
  // A binary file gets one error, not one for each stretch between two bytes that look like line ends.
  const std::string_view start = std::string_view(buffer_).substr(0, 8192);
  try {
    preview_ = at_place(name_, [&] { return text::decode(start); });
  } catch (const Error&) {
    // After a sound first record, it is one bad line.
    if (!start.starts_with('{') || start.find('\n') == std::string_view::npos) throw;
    preview_ = at_place(name_, [&] { return text::decode(start.substr(0, start.find('\n'))); });
  }
  remember_code_page(start, preview_);
}

// Only text in a code page grows on its way to UTF-8, by a byte or two for each byte outside ASCII.
void LineReader::remember_code_page(std::string_view bytes, std::string_view utf8) {
  if (unit_ == 1 && utf8.size() >= bytes.size() + text::telling_bytes) telling_piece_ = bytes.substr(0, 8192);
}

bool LineReader::fill() {
  buffer_.erase(0, position_);
  position_ = 0;
  // Takes what has arrived and waits for no more, so that a pipe's records are handled as they come.
  std::array<char, 1 << 16> block{};
  if (!stream_->read(block.data(), 1)) {
    if (stream_->bad()) throw failure("{}: cannot read", place());
    return false;
  }
  buffer_.append(block.data(), 1 + stream_->readsome(block.data() + 1, block.size() - 1));
  return true;
}

char LineReader::peek(std::size_t ahead) {
  while (position_ + (ahead + 1) * unit_ > buffer_.size()) {
    if (!fill()) return 0;
  }
  const std::size_t start = position_ + ahead * unit_;
  if (unit_ == 1) return buffer_[start];
  const std::size_t low = encoding_.name.ends_with("BE") ? unit_ - 1 : 0;
  for (std::size_t i = 0; i < unit_; ++i) {
    if (i != low && buffer_[start + i] != 0) return 0;
  }
  return buffer_[start + low];
}

std::optional<std::string> LineReader::next() {
  std::string bytes;
  bool ended = false;
  const std::size_t limit = limits::document_bytes * unit_;
  while (!ended) {
    if (position_ + unit_ > buffer_.size()) {
      if (fill()) continue;
      break;
    }
    const char c = peek(0);
    // CR CR LF is what Windows makes of a CR LF that is written as text.
    const bool rest_of_line_end = after_carriage_return_ && (c == '\n' || (c == '\r' && peek(1) == '\n'));
    after_carriage_return_ = c == '\r';
    ended = !rest_of_line_end && (c == '\n' || c == '\r');
    if (!ended && !rest_of_line_end && bytes.size() <= limit) bytes.append(buffer_, position_, unit_);
    position_ += unit_;
  }
  if (!ended && bytes.empty()) return std::nullopt;
  ++line_;
  try {
    check_document_size(bytes.size() / unit_);
    std::string line = text::decode(bytes, encoding_, telling_piece_);
    remember_code_page(bytes, line);
    return line;
  } catch (const Error& error) {
    throw bad_input("{}: {}", place(), error.what());
  }
}

std::string LineReader::place() const { return fmt::format("{}:{}", name_, line_); }

}  // namespace argmine::formats
