#include "formats/documents/pdf/line_numbers.h"

#include <algorithm>
#include <limits>
#include <map>

namespace argmine::formats::pdf {
namespace {

constexpr std::size_t most_strips = 8;
// In place of a fragment's order.
constexpr std::size_t taken_out = std::numeric_limits<std::size_t>::max();

struct Numeral {
  std::size_t row = 0;
  std::size_t place = 0;
  int value = 0;
};

// Whole numbers that stand under each other.
struct Strip {
  double left = 0;
  double right = 0;
  std::vector<Numeral> numerals;

  bool overlaps(double from, double to) const { return from < right && left < to; }
};

// Poppler joins a number to its line if they are close and in one font. That shows as a count at the start of
// nearly every row, with sentences that run through it.
void detach_numbers(Page& page) {
  const auto leading = [](const Row& row) {
    const std::u32string_view words = row.fragments[0].words;
    return whole_number(words.substr(0, words.find(U' ')));
  };
  const auto rest_of = [](Fragment fragment) {
    const std::size_t start = fragment.words.find_first_not_of(U' ', fragment.words.find(U' '));
    if (start == std::u32string::npos) return fragment;
    fragment.words.erase(0, start);
    fragment.looks.erase(fragment.looks.begin(), fragment.looks.begin() + start);
    return fragment;
  };
  std::size_t counted = 0;
  std::size_t wrapped = 0;
  for (std::size_t r = 1; r < page.rows.size(); ++r) {
    const auto before = leading(page.rows[r - 1]);
    if (!before || leading(page.rows[r]) != *before + 1) continue;
    ++counted;
    const Fragment& above = page.rows[r - 1].fragments.back();
    wrapped += above.words.size() > 30 && runs_on(above, rest_of(page.rows[r].fragments[0])) ? 1 : 0;
  }
  if (counted < 3 || wrapped == 0 || 4 * (counted + 1) < 3 * page.rows.size()) return;

  double edge = 0;
  std::vector<Row*> joined;
  for (Row& row : page.rows) {
    const Fragment& first = row.fragments[0];
    if (!leading(row)) continue;
    const std::size_t digits = std::min(first.words.find(U' '), first.words.size());
    edge = std::max(edge, first.left + first.size * (0.55 * static_cast<double>(digits) + 0.5));
    if (digits < first.words.size()) joined.push_back(&row);
  }
  for (Row* row : joined) {
    Fragment rest = rest_of(row->fragments[0]);
    Fragment& number = row->fragments[0];
    number.words.resize(number.words.find(U' '));
    number.looks.resize(number.words.size());
    number.right = number.left + 0.5 * number.size * static_cast<double>(number.words.size());
    rest.left = edge;
    rest.right = std::max(rest.right, edge);
    row->fragments.insert(row->fragments.begin() + 1, std::move(rest));
  }
}

// The fullest strips of numbers that touch no word.
std::vector<Strip> find_strips(const Page& page) {
  std::multimap<double, Numeral> by_left;
  for (std::size_t r = 0; r < page.rows.size(); ++r) {
    const std::vector<Fragment>& all = page.rows[r].fragments;
    for (std::size_t k = 0; k < all.size(); ++k) {
      const double room = 0.25 * all[k].size;
      const bool free = (k == 0 || all[k].left - all[k - 1].right > room) &&
                        (k + 1 == all.size() || all[k + 1].left - all[k].right > room);
      if (const auto value = whole_number(all[k].words); value && free)
        by_left.emplace(all[k].left, Numeral{r, k, *value});
    }
  }
  std::vector<Strip> strips;
  for (const auto& [left, numeral] : by_left) {
    if (strips.empty() || left >= strips.back().right) strips.push_back({left, left});
    strips.back().right =
        std::max(strips.back().right, page.rows[numeral.row].fragments[numeral.place].right);
    strips.back().numerals.push_back(numeral);
  }
  std::ranges::stable_sort(strips, std::greater(), [](const Strip& strip) { return strip.numerals.size(); });
  strips.resize(std::min(strips.size(), most_strips));
  for (Strip& strip : strips) std::ranges::stable_sort(strip.numerals, {}, &Numeral::row);
  return strips;
}

// The rows in which other text reaches into the strip.
std::vector<std::size_t> crossings(const Page& page, const Strip& strip) {
  std::vector<std::size_t> rows;
  for (std::size_t r = 0; r < page.rows.size(); ++r) {
    if (std::ranges::any_of(page.rows[r].fragments, [&](const Fragment& fragment) {
          return strip.overlaps(fragment.left, fragment.right) && !whole_number(fragment.words);
        }))
      rows.push_back(r);
  }
  return rows;
}

bool counts_lines(const Page& page, const Strip& strip) {
  const std::vector<Numeral>& all = strip.numerals;
  if (all.size() < 2) return false;
  const int step = all[all.size() / 2].value - all[all.size() / 2 - 1].value;
  if ((step != 1 && step != 2 && step != 5 && step != 10) || (all.size() == 2 && step < 5)) return false;
  std::size_t tight = 0;  // pairs that are as far apart in lines as in number
  std::size_t signs = 0;  // numbers that no item of a list or a table would have
  for (std::size_t k = 0; k < all.size(); ++k) {
    const Row& row = page.rows[all[k].row];
    const Fragment& number = row.fragments[all[k].place];
    const std::size_t beside = all[k].place + 1 < row.fragments.size() ? all[k].place + 1 : all[k].place - 1;
    if (row.fragments.size() == 1 || number.size < 0.9 * row.fragments[beside].size) {
      ++signs;
    } else if (all[k].row > 0) {
      const std::vector<Fragment>& above = page.rows[all[k].row - 1].fragments;
      const Fragment& longest =
          *std::ranges::max_element(above.begin(), above.begin() + std::min<std::size_t>(above.size(), 20),
                                    {}, [](const Fragment& one) { return one.words.size(); });
      signs += longest.words.size() > 30 && runs_on(longest, row.fragments[beside]) ? 1 : 0;
    }
    if (k == 0 || all[k].value - all[k - 1].value != step) continue;
    const double distance = row.baseline - page.rows[all[k - 1].row].baseline;
    const auto rows = static_cast<int>(all[k].row - all[k - 1].row);
    tight += (rows <= step && 2 * rows >= step) ||
                     (rows >= step && distance < 1.9 * step * std::max(row.size, number.size))
                 ? 1
                 : 0;
  }
  if (5 * tight < 3 * (all.size() - 1)) return false;
  const std::vector<std::size_t> crossed = crossings(page, strip);
  const bool outer = strip.right < 0.11 * page.width || strip.left > 0.89 * page.width;
  if (crossed.empty()) return signs > 0 || (outer && all.size() >= 5);
  // A title may cross the numbers between two columns, and a head that stayed those in the margin.
  const bool within = std::ranges::any_of(
      crossed, [&](std::size_t row) { return row >= all.front().row && row <= all.back().row; });
  return !within && all.size() * step >= 15 && 4 * signs >= all.size();
}

void mark_strip(Page& page, const Strip& strip) {
  for (const Numeral& numeral : strip.numerals)
    page.rows[numeral.row].fragments[numeral.place].order = taken_out;
}

}  // namespace

bool take_line_numbers(std::vector<Page>& pages) {
  std::vector<Strip> known;
  for (Page& page : pages) {
    detach_numbers(page);
    for (const Strip& strip : find_strips(page)) {
      if (!counts_lines(page, strip)) continue;
      mark_strip(page, strip);
      const auto same = [&](const Strip& other) { return other.overlaps(strip.left, strip.right); };
      if (known.size() < most_strips && std::ranges::none_of(known, same))
        known.push_back({strip.left, strip.right});
    }
  }
  if (known.empty()) return false;
  for (Page& page : pages) {
    // A page with few lines shows too little by itself.
    for (const Strip& strip : find_strips(page)) {
      const auto same = [&](const Strip& other) { return other.overlaps(strip.left, strip.right); };
      if (std::ranges::any_of(known, same) && crossings(page, strip).empty()) mark_strip(page, strip);
    }
    std::vector<Fragment> fragments = fragments_of(std::move(page.rows));
    std::erase_if(fragments, [](const Fragment& fragment) { return fragment.order == taken_out; });
    page.rows = group_rows(std::move(fragments));
  }
  return true;
}

}  // namespace argmine::formats::pdf
