// A gutter is a strip that some rows leave white. Columns, a table and a hanging list all have one. Most
// programs draw text in the order of reading, so a jump back up the page tells them apart; where a page is
// drawn row by row, sentences must run down both sides.
#include "formats/documents/pdf/columns.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace argmine::formats::pdf {
namespace {

using Rows = std::span<const Row>;

constexpr int most_gutters = 4;  // one inside the other
constexpr std::size_t most_tries = 8;

// A gutter is given by the place at which the text to its right starts.
bool is_right_of(const Fragment& fragment, double gutter) {
  return fragment.left > gutter - 0.2 * fragment.size;
}

bool crosses(const Row& row, double gutter) {
  return std::ranges::any_of(row.fragments, [&](const Fragment& fragment) {
    return !is_right_of(fragment, gutter) && fragment.right > gutter - 0.55 * fragment.size;
  });
}

std::vector<Row> side_of(Rows rows, double gutter, bool right) {
  std::vector<Fragment> fragments;
  for (const Row& row : rows) {
    for (const Fragment& fragment : row.fragments) {
      if (is_right_of(fragment, gutter) == right) fragments.push_back(fragment);
    }
  }
  return group_rows(std::move(fragments));
}

// Where many fragments start after white space.
std::vector<double> likely_gutters(Rows rows) {
  double edge = rows[0].fragments[0].left;
  for (const Row& row : rows) edge = std::min(edge, row.fragments[0].left);
  std::map<double, int> starts;
  for (const Row& row : rows) {
    double right = edge;
    for (const Fragment& fragment : row.fragments) {
      if (fragment.left - right > 0.55 * fragment.size && fragment.left - edge > 4 * fragment.size)
        ++starts[std::round(fragment.left)];
      right = std::max(right, fragment.right);
    }
  }
  std::vector<double> gutters;
  gutters.reserve(starts.size());
  for (const auto& [place, count] : starts) gutters.push_back(place);
  std::ranges::stable_sort(gutters, std::greater(), [&](double place) { return starts[place]; });
  gutters.resize(std::min(gutters.size(), most_tries));
  // The marks of a list, and first lines that hang, start left of most lines of their column.
  const auto crossed = [&](double gutter) {
    return std::ranges::count_if(rows, [&](const Row& row) { return crosses(row, gutter); });
  };
  for (double& gutter : gutters) {
    auto start = starts.lower_bound(gutter - 4 * rows[rows.size() / 2].size);
    for (std::size_t tries = 0; start->first < gutter && tries < most_tries; ++start, ++tries) {
      if (crossed(start->first) <= crossed(gutter)) gutter = start->first;
      if (gutter == start->first) break;
    }
  }
  return gutters;
}

struct Prose {
  std::size_t lines = 0;
  std::size_t long_lines = 0;
  std::size_t wrapped = 0;

  explicit Prose(const std::vector<Row>& rows) : lines(rows.size()) {
    Line above;
    for (const Row& row : rows) {
      Line line = line_of(row);
      const bool is_long = !line.spread && line.right - line.left > 7 * line.size;
      long_lines += is_long ? 1 : 0;
      // Chinese has no lower case to show that a sentence goes on.
      const bool goes_on = runs_on(above, line) || (!ends_sentence(above.words) && line.words[0] > 0x590);
      wrapped += above.right - above.left > 7 * above.size && !above.spread && goes_on ? 1 : 0;
      above = std::move(line);
    }
  }

  bool mostly() const { return long_lines > 0 && 2 * long_lines >= lines; }
};

// Rows that leave a gutter white.
class Band {
 public:
  Band(Rows rows, double gutter) : rows_(rows), gutter_(gutter) {}

  // The rows before which both sides end, and then the count of rows. Empty if the band is to be read row by
  // row.
  std::vector<std::size_t> cuts(bool more_follows) const {
    if (rows_.size() < 2) return {};
    const Prose right(side_of(rows_, gutter_, true));
    if (right.lines == 0) return {};
    const Prose left(side_of(rows_, gutter_, false));
    std::vector<std::size_t> cuts;
    if (drawn_in_blocks(cuts)) {
      const bool columns = left.mostly() && (right.long_lines > 0 || (right.lines < 3 && left.wrapped > 0));
      if (!columns && (cuts.empty() || left.wrapped + right.wrapped == 0)) return {};
    } else {
      if (!left.mostly() || !right.mostly() || left.wrapped == 0 || right.wrapped == 0 || left.lines < 3)
        return {};
      cuts = cuts_at_white_space(more_follows);
    }
    cuts.push_back(rows_.size());
    return cuts;
  }

 private:
  bool has_left(std::size_t row) const { return !is_right_of(rows_[row].fragments.front(), gutter_); }
  bool has_right(std::size_t row) const { return is_right_of(rows_[row].fragments.back(), gutter_); }

  // Whether the drawing jumps up as it changes sides. It cuts where it returns to the left with all above
  // done.
  bool drawn_in_blocks(std::vector<std::size_t>& cuts) const {
    struct Stroke {
      std::size_t order;
      std::size_t row;
      bool right;
    };
    std::vector<Stroke> strokes;
    for (std::size_t r = 0; r < rows_.size(); ++r) {
      for (const Fragment& fragment : rows_[r].fragments)
        strokes.push_back({fragment.order, r, is_right_of(fragment, gutter_)});
    }
    std::ranges::stable_sort(strokes, {}, &Stroke::order);
    std::vector<std::size_t> highest_undrawn(strokes.size() + 1, rows_.size());
    for (std::size_t k = strokes.size(); k-- > 0;)
      highest_undrawn[k] = std::min(highest_undrawn[k + 1], strokes[k].row);
    bool jumps = false;
    std::size_t lowest = 0;
    for (std::size_t k = 1; k < strokes.size(); ++k) {
      const Stroke& last = strokes[k - 1];
      lowest = std::max(lowest, last.row);
      if (last.right == strokes[k].right) continue;
      jumps = jumps || rows_[last.row].baseline - rows_[strokes[k].row].baseline > 0.9 * rows_[last.row].size;
      if (last.right && highest_undrawn[k] > lowest) cuts.push_back(lowest + 1);
    }
    return jumps;
  }

  // A table's cells start level after ending unevenly, and a heading has white space beside it.
  std::vector<std::size_t> cuts_at_white_space(bool more_follows) const {
    std::vector<double> steps;
    const std::vector<Row> left = side_of(rows_, gutter_, false);
    for (std::size_t r = 1; r < left.size(); ++r) steps.push_back(left[r].baseline - left[r - 1].baseline);
    std::ranges::sort(steps);
    const double pitch = steps[steps.size() / 4];
    std::vector<std::size_t> level;
    std::vector<std::size_t> headings;
    bool uneven = false;
    for (std::size_t r = 1; r < rows_.size(); ++r) {
      const Row& row = rows_[r];
      if (row.baseline - rows_[r - 1].baseline < 1.25 * pitch || !has_left(r)) continue;
      if (has_right(r)) {
        if (std::abs(row.fragments.front().baseline - row.fragments.back().baseline) > 0.15 * row.size)
          continue;
        level.push_back(r);
        uneven =
            uneven || (has_left(r - 1) != has_right(r - 1) && (headings.empty() || headings.back() != r - 1));
      } else if (r + 1 == rows_.size() ? more_follows
                                       : has_left(r + 1) && has_right(r + 1) &&
                                             rows_[r + 1].baseline - row.baseline > 0.9 * pitch) {
        headings.push_back(r);
      }
    }
    if (uneven) headings.insert(headings.end(), level.begin(), level.end());
    std::ranges::sort(headings);
    return headings;
  }

  Rows rows_;
  double gutter_;
};

// Rows that are read as one, or, with cuts, as two sides.
struct Stretch {
  Rows rows;
  std::vector<std::size_t> cuts;
};

std::vector<Stretch> stretches_at(Rows rows, double gutter) {
  std::vector<Stretch> stretches;
  std::size_t done = 0;
  for (std::size_t start = 0, end = 0; start < rows.size(); start = end + 1) {
    for (end = start; end < rows.size() && !crosses(rows[end], gutter);) ++end;
    const Rows band = rows.subspan(start, end - start);
    std::vector<std::size_t> cuts = Band(band, gutter).cuts(end < rows.size());
    if (cuts.empty()) continue;
    stretches.push_back({rows.subspan(done, start - done)});
    stretches.push_back({band, std::move(cuts)});
    done = end;
  }
  stretches.push_back({rows.subspan(done)});
  return stretches;
}

class ColumnReader {
 public:
  explicit ColumnReader(double width) : width_(width) {}

  std::vector<Line> finish() { return std::move(lines_); }

  void read(Rows rows, double left, double right, int depth) {
    std::vector<Stretch> best;
    double best_gutter = 0;
    std::size_t best_count = 0;
    for (const double gutter :
         rows.size() < 2 || depth == most_gutters ? std::vector<double>() : likely_gutters(rows)) {
      std::vector<Stretch> stretches = stretches_at(rows, gutter);
      std::size_t count = 0;
      for (const Stretch& stretch : stretches) count += stretch.cuts.empty() ? 0 : stretch.rows.size();
      // Of three columns, the last is split off first.
      if (count == 0 || std::pair(count, gutter) <= std::pair(best_count, best_gutter)) continue;
      best = std::move(stretches);
      best_gutter = gutter;
      best_count = count;
    }
    for (const Stretch& stretch : best) {
      if (stretch.cuts.empty()) {
        read(stretch.rows, left, right, depth + 1);
      } else {
        read_sides(stretch, left, best_gutter, right, depth + 1);
      }
    }
    for (const Row& row : best.empty() ? rows : Rows()) {
      lines_.push_back(line_of(row));
      lines_.back().column_left = left;
      lines_.back().column_right = right;
    }
  }

 private:
  void read_sides(const Stretch& band, double left, double gutter, double right, int depth) {
    std::vector<std::pair<std::size_t, std::size_t>> cells;  // the lines of each part on the right
    bool flows = false;
    std::size_t start = 0;
    for (const std::size_t end : band.cuts) {
      const Rows rows = band.rows.subspan(start, end - start);
      const std::size_t first = lines_.size();
      const std::vector<Row> right_side = side_of(rows, gutter, true);
      read(side_of(rows, gutter, false), left, right_side.empty() && rows.size() < 3 ? right : gutter, depth);
      const std::size_t middle = lines_.size();
      read(right_side, gutter, right, depth);
      if (first < middle && middle < lines_.size()) {
        cells.emplace_back(middle, lines_.size());
        flows = flows || runs_on(lines_[middle - 1], lines_[middle]);
      }
      start = end;
    }
    if (cells.size() < 2 || flows) return;
    for (const auto& [first, end] : cells) {
      for (std::size_t k = first; k < end; ++k) lines_[k].last_column = lines_[k].column_right == width_;
    }
  }

  double width_;
  std::vector<Line> lines_;
};

}  // namespace

std::vector<Line> lines_in_order(const Page& page) {
  ColumnReader reader(page.width);
  reader.read(page.rows, 0, page.width, 0);
  return reader.finish();
}

}  // namespace argmine::formats::pdf
