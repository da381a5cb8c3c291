#pragma once

#include <array>
#include <string>
#include <vector>

#include "reviews/training/example.h"

namespace argmine::reviews {

// A labelled document in a form that is easy to rewrite: each sentence carries its own label and layout.
struct Script {
  static constexpr int outside = -1;

  struct Row {
    std::u32string text;
    int breaks = 0;          // line breaks before it
    int argument = outside;  // rows of one argument are adjacent
    int kind = -1;
  };

  Script() = default;
  explicit Script(const formats::PairRecord& record);

  std::array<std::vector<Row>, 2> rows;
  std::vector<std::pair<int, int>> links;  // by the rows' `argument`
  formats::Labelling labelling = formats::Labelling::standard;
  // Whether an argument may start later in its first row, and end sooner in its last, once rows are split.
  bool open_bounds = false;
};

enum class Layout {
  given,    // the rows are the sentences
  running,  // plain text with its line breaks, split by our own splitter
  wrapped,  // the same, hard-wrapped at 72 columns
  flat,     // the same, with no line breaks at all
};

// Writes the script out, and carries the labels over to the sentences that result.
Example render(const Script& script, Layout layout);

// The example as gold for scoring.
ArgumentPairs to_document(const Example& example);

}  // namespace argmine::reviews
