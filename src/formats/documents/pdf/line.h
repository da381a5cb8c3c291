#pragma once

#include "formats/documents/pdf/page.h"

namespace argmine::formats::pdf {

// A row as text, with its powers and indices.
struct Line : Fragment {
  std::size_t page = 0;
  double column_left = 0;  // the gutters or the page's edges on each side of it
  double column_right = 0;
  bool tabbed = false;       // a wide gap follows its first word, as after a list's mark
  bool spread = false;       // a wide gap stands later in it, as in a table
  double last_cell = 0;      // where the text after that gap starts
  bool last_column = false;  // of a table
};

Line line_of(const Row& row);

}  // namespace argmine::formats::pdf
