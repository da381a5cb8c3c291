#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// A PDF has no paragraphs or columns, only text at places. Places count from a page's top left corner, and
// distances are judged in ems: multiples of a font's size.
namespace argmine::formats::pdf {

struct Look {
  std::uint32_t colour : 24 = 0;
  bool bold : 1 = false;
  bool italics : 1 = false;

  bool operator==(const Look&) const = default;
};

// Text in one font without a wide gap. It is not empty, and has no spaces at its ends.
struct Fragment {
  std::u32string words;
  std::vector<Look> looks;  // one for each character
  double left = 0;
  double right = 0;
  double baseline = 0;
  double size = 1;
  std::size_t order = 0;  // in which the page draws it
};

// The fragments at one height, from the left. There is at least one.
struct Row {
  std::vector<Fragment> fragments;
  double baseline = 0;
  double size = 1;
};

struct Page {
  double width = 0;
  double height = 0;
  std::vector<Row> rows;  // from the top
  std::vector<Fragment> sideways;
};

std::vector<Row> group_rows(std::vector<Fragment> fragments);
std::vector<Fragment> fragments_of(std::vector<Row> rows);

// The size of most of the text.
double body_size(const std::vector<Page>& pages);

std::optional<int> whole_number(std::u32string_view words);
bool ends_sentence(std::u32string_view words);
// Whether one line stops in a sentence that the next, in lower case, goes on with.
bool runs_on(const Fragment& line, const Fragment& next);

}  // namespace argmine::formats::pdf
