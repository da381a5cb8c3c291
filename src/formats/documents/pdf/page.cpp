#include "formats/documents/pdf/page.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "text/unicode.h"

namespace argmine::formats::pdf {
namespace {

double middle_of(double baseline, double size) { return baseline - 0.27 * size; }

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
