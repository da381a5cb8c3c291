#pragma once

#include <string>
#include <vector>

#include "argmine/thread.h"

namespace argmine::report {

// One of the formats in which the command line and the server write pairs.
struct ThreadFormat {
  std::string name;
  std::string extension;
  // `first` is true for the first thread of a file. An HTML file of several needs html/page.h instead.
  std::string (*write)(const Thread&, bool first) = nullptr;
};

const std::vector<ThreadFormat>& thread_formats();
// An unknown name is bad input.
const ThreadFormat& thread_format(const std::string& name);

}  // namespace argmine::report
