#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "argmine/thread.h"

namespace argmine::python {

// What a Python result holds: a thread, which may be of one review; an argument tree with the discourse tree
// under it; or a discourse tree.
struct Result {
  std::optional<Thread> thread;
  std::optional<ArgumentTree> argument;
  std::optional<DiscourseTree> discourse;

  std::vector<std::string> formats() const;
  // What the command line writes.
  std::string write(const std::string& format, std::size_t limit) const;
  // The same for several results in one file, which may be binary.
  static std::string file_of(const std::vector<Result>& results, const std::string& format,
                             std::size_t limit);

  // One review of the thread, alone.
  Result review(std::size_t index) const;

  // For pickles. Unlike the JSON format, this loses nothing.
  std::string save() const;
  static Result load(std::string_view saved);

  bool operator==(const Result&) const = default;
};

}  // namespace argmine::python
