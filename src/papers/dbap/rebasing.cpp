#include "papers/dbap/rebasing.h"

#include <algorithm>
#include <unordered_map>

#include "text/letter_offsets.h"
#include "text/unicode.h"

namespace argmine::trees::dbap {
namespace {

std::u32string letters_of(std::u32string text) {
  std::erase_if(text, [](char32_t c) { return !text::is_letter_or_digit(c); });
  return text;
}

// The fewest letters to skip in each text after which the two agree again for a while, or else all of them.
std::pair<std::size_t, std::size_t> next_agreement(std::u32string_view a, std::u32string_view b) {
  constexpr std::size_t anchor = 10;
  std::unordered_map<std::u32string_view, std::size_t> in_a;
  std::unordered_map<std::u32string_view, std::size_t> in_b;
  for (std::size_t skip = 0; skip < std::max(a.size(), b.size()); ++skip) {
    const auto from_a = a.substr(std::min(skip, a.size()), anchor);
    const auto from_b = b.substr(std::min(skip, b.size()), anchor);
    if (!from_a.empty()) in_a.emplace(from_a, skip);
    if (!from_b.empty()) in_b.emplace(from_b, skip);
    if (const auto found = in_b.find(from_a); found != in_b.end()) return {skip, found->second};
    if (const auto found = in_a.find(from_b); found != in_a.end()) return {found->second, skip};
  }
  return {a.size(), b.size()};
}

}  // namespace

Rebased rebase(DiscourseTree tree, const std::string& utf8) {
  const std::u32string target = text::to_utf32(utf8);
  const std::u32string from = letters_of(text::to_utf32(tree.text));
  const std::u32string to = letters_of(target);

  // For each letter of the old text, how many of the new come before it.
  std::vector<std::size_t> places;
  std::size_t shared = 0;
  for (std::size_t at = 0; places.size() < from.size();) {
    if (at < to.size() && from[places.size()] == to[at]) {
      places.push_back(at++);
      ++shared;
      continue;
    }
    const auto [old_skip, new_skip] =
        next_agreement(std::u32string_view(from).substr(places.size()), std::u32string_view(to).substr(at));
    for (std::size_t i = 0; i < old_skip; ++i) places.push_back(at + std::min(i, new_skip));
    at += new_skip;
  }
  places.push_back(to.size());

  // A unit starts at its first letter, or at the quotes and brackets that lean on it.
  const std::vector<std::size_t> old_letters = text::letter_offsets(tree.text);
  const std::vector<std::size_t> new_letters = text::letter_offsets(utf8);
  const auto start_of = [&](std::size_t old_offset) {
    const auto gap = std::ranges::equal_range(new_letters, places[old_letters[old_offset]]);
    const std::size_t letter = gap.end() - new_letters.begin() - 1;
    if (letter == target.size()) return letter;
    const std::size_t first = gap.begin() - new_letters.begin();
    std::size_t start = letter;
    while (start > first && !text::is_space(target[start - 1])) --start;
    return start == first && first > 0 ? letter : start;
  };
  for (DiscourseUnit& unit : tree.units) {
    const Span whole{start_of(unit.span.start), start_of(unit.span.end)};
    unit.span = whole.size() == 0 ? whole : text::trim(target, whole);
  }
  tree.text = utf8;
  return {std::move(tree),
          static_cast<double>(shared) / static_cast<double>(std::max<std::size_t>(to.size(), 1))};
}

}  // namespace argmine::trees::dbap
