#include "formats/documents/pdf/page.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "formats/documents/scripts.h"
#include "text/unicode.h"

namespace argmine::formats::pdf {
namespace {

double middle_of(double baseline, double size) { return baseline - 0.27 * size; }

// 1 for a power of `base`, -1 for its index, and 0 for neither.
int script_side(const Fragment& script, const Fragment& base) {
  if (script.size > 0.87 * base.size || script.size < 0.4 * base.size || script.words.size() > 30) return 0;
  const double rise = (base.baseline - script.baseline) / base.size;
  return rise > 0.18 ? 1 : rise < -0.07 ? -1 : 0;
}

// Some programs make bold by drawing the words twice.
bool overprints(const Fragment& first, const Fragment& second) {
  return first.words == second.words && second.left - first.left < 0.12 * first.size &&
         std::abs(second.baseline - first.baseline) < 0.12 * first.size;
}

}  // namespace

std::vector<Row> group_rows(std::vector<Fragment> fragments) {
  std::ranges::stable_sort(fragments, {},
                           [](const Fragment& one) { return middle_of(one.baseline, one.size); });
  std::vector<Row> rows;
  for (Fragment& fragment : fragments) {
    const auto fits = [&](const Row& row) {
      const auto [small, large] = std::minmax(row.size, fragment.size);
      return middle_of(fragment.baseline, fragment.size) - middle_of(row.baseline, row.size) <
             0.5 * std::min(large, 1.5 * small);
    };
    if (rows.empty() || !fits(rows.back())) rows.push_back({{}, fragment.baseline, fragment.size});
    Row& row = rows.back();
    // A power comes first from the top, but the row stands where its base does.
    if (fragment.size > 1.1 * row.size && fragment.size < 1.8 * row.size) {
      row.baseline = fragment.baseline;
      row.size = fragment.size;
    }
    row.fragments.push_back(std::move(fragment));
  }
  for (Row& row : rows) {
    std::ranges::stable_sort(row.fragments, {}, &Fragment::left);
    row.fragments.erase(std::unique(row.fragments.begin(), row.fragments.end(), overprints),
                        row.fragments.end());
  }
  return rows;
}

std::vector<Fragment> fragments_of(std::vector<Row> rows) {
  std::vector<Fragment> fragments;
  for (Row& row : rows) std::ranges::move(row.fragments, std::back_inserter(fragments));
  return fragments;
}

Line line_of(const Row& row) {
  const std::vector<Fragment>& all = row.fragments;
  Line line;
  line.left = line.right = all[0].left;
  // A mark before the first word is measured against that word.
  const Fragment* base = &all[all.size() > 1 && script_side(all[0], all[1]) > 0 ? 1 : 0];
  const Fragment* longest = base;
  for (std::size_t i = 0; i < all.size();) {
    const Fragment& first = all[i];
    const double gap = (first.left - line.right) / base->size;
    const int side = gap < 0.8 ? script_side(first, *base) : 0;
    if (i > 0 && gap > (side == 0 ? 0.13 : 0.2)) {
      if (gap > 0.6 && line.words.size() < 12 && line.words.find(U' ') == std::u32string::npos) {
        line.tabbed = true;
      } else if (gap > 2.5) {
        line.spread = true;
        line.last_cell = first.left;
      }
      line.words += U' ';
      line.looks.push_back(line.looks.back());
    }
    std::u32string words = first.words;
    line.right = std::max(line.right, first.right);
    for (++i; side != 0 && i < all.size() && script_side(all[i], *base) == side &&
              all[i].left - line.right < 0.5 * base->size;
         ++i) {
      words += all[i].words;
      line.right = std::max(line.right, all[i].right);
    }
    if (side == 0) {
      base = &first;
      if (first.words.size() > longest->words.size()) longest = base;
      line.words += words;
      line.looks.insert(line.looks.end(), first.looks.begin(), first.looks.end());
    } else {
      line.words += side > 0 ? raised(words) : lowered(words);
      line.looks.resize(line.words.size(), first.looks[0]);
    }
  }
  line.baseline = longest->baseline;
  line.size = longest->size;
  return line;
}

double body_size(const std::vector<Page>& pages) {
  std::map<double, std::size_t> characters = {{1, 0}};
  for (const Page& page : pages) {
    for (const Row& row : page.rows) {
      for (const Fragment& fragment : row.fragments) characters[fragment.size] += fragment.words.size();
    }
  }
  return std::ranges::max_element(characters, {}, [](const auto& entry) { return entry.second; })->first;
}

std::optional<int> whole_number(std::u32string_view words) {
  if (words.empty() || words.size() > 5 || !std::ranges::all_of(words, text::is_digit)) return std::nullopt;
  return std::stoi(text::to_utf8(words));
}

bool ends_sentence(std::u32string_view words) {
  const std::size_t last = words.find_last_not_of(U"\"'”’»)]⁰¹²³⁴⁵⁶⁷⁸⁹⁻");
  return last != std::u32string_view::npos &&
         std::u32string_view(U".?!:…。？！").find(words[last]) != std::u32string_view::npos;
}

bool runs_on(const Fragment& line, const Fragment& next) {
  // "a)" and "b." are marks of a list.
  const bool lettered =
      next.words.size() > 2 && (next.words[1] == U')' || next.words[1] == U'.') && next.words[2] == U' ';
  return !ends_sentence(line.words) && text::is_lower(next.words[0]) && !lettered;
}

}  // namespace argmine::formats::pdf
