#pragma once

#include <string>
#include <vector>

#include "report/shown_text.h"

namespace argmine::report {

// One of the formats in which the command line and the server write trees.
struct TreeFormat {
  std::string name;
  std::string extension;
  bool holds_many = false;
  // Null where the format cannot hold that kind of tree. `first` is true for the first tree of a file.
  std::string (*argument)(const ArgumentTree&, bool first) = nullptr;
  std::string (*discourse)(const DiscourseTree&, bool first) = nullptr;

  // The argument tree if the text has one, else the discourse tree; HTML shows both.
  std::string write(const ShownText& text, bool first) const;
};

const std::vector<TreeFormat>& tree_formats();
// An unknown name is bad input.
const TreeFormat& tree_format(const std::string& name);

}  // namespace argmine::report
