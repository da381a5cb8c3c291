#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "report/terminal.h"

namespace argmine::report {

// What a format knows of the file so far.
struct Stream {
  Terminal terminal;
  bool first = true;
  std::vector<std::string> user_columns;  // those that a table's header has
};

// One of the formats in which the command line, the server and Python write results.
template <typename Item>
struct Format {
  std::string name;
  std::string extension;
  std::string label;  // on the page
  // A format has one of the two: it streams, or it needs all the documents at once.
  std::string (*next)(const Item&, Stream&) = nullptr;
  std::string (*whole)(std::span<const Item>) = nullptr;

  bool is_binary() const { return extension == ".docx" || extension == ".xlsx"; }

  std::string write(std::span<const Item> items) const {
    if (whole != nullptr) return whole(items);
    std::string bytes;
    for (Stream stream; const Item& item : items) {
      bytes += next(item, stream);
      stream.first = false;
    }
    return bytes;
  }
  std::string write(const Item& item) const { return write(std::span(&item, 1)); }
};

// One file, a document at a time. Each call returns the bytes that come next.
template <typename Item>
class FileWriter {
 public:
  FileWriter(const Format<Item>& format, Terminal terminal) : format_(&format), stream_{terminal} {}

  std::string add(Item item) {
    std::string bytes;
    if (format_->whole != nullptr) {
      held_.push_back(std::move(item));
    } else {
      bytes = format_->next(item, stream_);
    }
    stream_.first = false;
    return bytes;
  }
  std::string finish() const { return held_.empty() ? "" : format_->whole(held_); }
  bool empty() const { return stream_.first; }

 private:
  const Format<Item>* format_;
  Stream stream_;
  std::vector<Item> held_;
};

}  // namespace argmine::report
