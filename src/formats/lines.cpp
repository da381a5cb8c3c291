#include "formats/lines.h"

#include <array>
#include <utility>

#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"

namespace argmine::formats {

LineReader::LineReader(const std::filesystem::path& path, const std::string& encoding)
    : LineReader(open_input(path), display_name(path), encoding) {}

LineReader::LineReader(std::unique_ptr<std::istream> stream, std::string name, const std::string& encoding)
    : stream_(std::move(stream)), name_(std::move(name)) {
  constexpr std::size_t preview_bytes = 8192;
  std::string start;
  while (!ended_ && start.find('\n') == std::string::npos && start.size() < preview_bytes)
    start += read_block();
  at_place(name_, [&] {
    text::refuse_other_files(start);
    buffer_ = decoder_.emplace(start, encoding).convert(start, ended_);
    // A binary file gets one error, not one for each stretch between two bytes that look like line ends.
    const std::string_view first_line = std::string_view(buffer_).substr(0, buffer_.find('\n'));
    if (first_line.find('\0') != std::string_view::npos || !first_line.starts_with('{')) check(first_line);
  });
  preview_ = text::showable(std::string_view(buffer_).substr(0, preview_bytes));
}

// Takes what has arrived and waits for no more, so that a pipe's records are handled as they come.
std::string LineReader::read_block() {
  std::array<char, 1 << 16> block{};
  if (stream_->read(block.data(), 1))
    return {block.data(), block.data() + 1 + stream_->readsome(block.data() + 1, block.size() - 1)};
  if (stream_->bad()) throw failure("{}: cannot read", place());
  ended_ = true;
  return "";
}

bool LineReader::has(std::size_t ahead) {
  while (position_ + ahead >= buffer_.size() && !ended_) {
    buffer_.erase(0, std::exchange(position_, 0));
    const std::string block = read_block();
    buffer_ += decoder_->convert(block, ended_);
  }
  return position_ + ahead < buffer_.size();
}

std::optional<char> LineReader::next_byte() {
  while (has(0)) {
    const char c = buffer_[position_++];
    const char before = std::exchange(previous_, c);
    // CR CR LF is what Windows makes of a CR LF that is written as text.
    if (before == '\r' && (c == '\n' || (c == '\r' && has(0) && buffer_[position_] == '\n'))) continue;
    if (before == '\n' || before == '\r') ++line_;
    return c == '\r' ? '\n' : c;
  }
  return std::nullopt;
}

std::optional<std::string> LineReader::next() {
  std::optional<char> c = next_byte();
  if (!c) return std::nullopt;
  std::string line;
  for (; c && *c != '\n'; c = next_byte()) {
    if (line.size() <= limits::document_bytes) line += *c;
  }
  try {
    check_document_size(line.size());
    check(line);
  } catch (const Error& error) {
    throw bad_input("{}: {}", place(), error.what());
  }
  return line;
}

std::string LineReader::place() const { return fmt::format("{}:{}", name_, line_); }

}  // namespace argmine::formats
