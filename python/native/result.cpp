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
    if (argument ? format.argument != nullptr : format.discourse != nullptr) names.push_back(format.name);
  }
  return names;
}

std::string Result::write(const std::string& format) const {
  if (const std::vector<std::string> known = formats(); std::ranges::count(known, format) == 0)
    throw bad_input("the format '{}' is not one of: {}", format, fmt::join(known, ", "));
  return thread ? report::thread_format(format).write(*thread, true)
                : report::tree_format(format).write({argument, discourse}, true);
}

Result Result::review(std::size_t index) const {
  const Thread& whole = thread.value();
  return {Thread{.kind = whole.kind == Thread::Kind::reviews ? whole.kind : Thread::Kind::pair,
                 .reviews = {whole.reviews.at(index)}}};
}

}  // namespace argmine::python
