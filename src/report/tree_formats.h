#pragma once

#include <string>
#include <vector>

#include "report/format.h"
#include "report/shown_text.h"

namespace argmine::report {

// A format takes a text's argument tree if it can, and else its discourse tree. HTML shows both.
struct TreeFormat : Format<ShownText> {
  bool holds_many = false;
  bool holds_arguments = false;
  bool holds_discourse = false;

  bool holds(const ShownText& text) const { return text.argument ? holds_arguments : holds_discourse; }
  // Throws where it does not.
  void require_fit(const ShownText& text) const;
};

const std::vector<TreeFormat>& tree_formats();
// An unknown name is bad input.
const TreeFormat& tree_format(const std::string& name);

}  // namespace argmine::report
