#include "result.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "report/thread_formats.h"
#include "report/tree_formats.h"
#include "support/errors.h"

namespace argmine::python {

std::vector<std::string> Result::formats() const {
  std::vector<std::string> names;
  if (thread) {
    for (const report::ThreadFormat& format : report::thread_formats()) names.push_back(format.name);
    return names;
  }
  for (const report::TreeFormat& format : report::tree_formats()) {
    if (argument ? format.holds_arguments : format.holds_discourse) names.push_back(format.name);
  }
  return names;
}

std::string Result::write(const std::string& format, std::size_t limit) const {
  if (format == "docx" || format == "xlsx")
    throw bad_input("{} is no text; write it with argmine.save", format);
  return file_of({*this}, format, limit);
}

std::string Result::file_of(const std::vector<Result>& results, const std::string& format,
                            std::size_t limit) {
  std::vector<Thread> threads;
  std::vector<report::ShownText> texts;
  for (const Result& result : results) {
    if (const std::vector<std::string> known = result.formats(); std::ranges::count(known, format) == 0)
      throw bad_input("the format '{}' is not one of: {}", format, fmt::join(known, ", "));
    if (!result.thread) {
      texts.push_back({result.argument, result.discourse});
    } else if (Thread& thread = threads.emplace_back(*result.thread); limit > 0) {
      thread.limit = limit;
    }
  }
  if (threads.empty() == texts.empty())
    throw bad_input("give one or more results, either all of pairs or all of trees");
  if (texts.empty()) return report::thread_format(format).write(threads);
  if (texts.size() > 1 && !report::tree_format(format).holds_many)
    throw bad_input("{} holds one text", format);
  return report::tree_format(format).write(texts);
}

Result Result::review(std::size_t index) const {
  const Thread& whole = thread.value();
  return {Thread{.kind = whole.kind == Thread::Kind::reviews ? whole.kind : Thread::Kind::pair,
                 .reviews = {whole.reviews.at(index)}}};
}

}  // namespace argmine::python
