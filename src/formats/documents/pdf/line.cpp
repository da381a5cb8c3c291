#include "formats/documents/pdf/line.h"

#include <algorithm>
#include <cmath>

#include "formats/documents/scripts.h"
#include "text/unicode.h"

namespace argmine::formats::pdf {
namespace {

// 1 for a power of `base`, -1 for its index, and 0 for neither.
int script_side(const Fragment& script, const Fragment& base) {
  if (script.size > 0.87 * base.size || script.size < 0.4 * base.size || script.words.size() > 30) return 0;
  const double rise = (base.baseline - script.baseline) / base.size;
  // An index may sink very little, but then it is much smaller than small capitals are.
  const double sunk = script.size < 0.72 * base.size ? -0.04 : -0.07;
  return rise > 0.18 ? 1 : rise < sunk ? -1 : 0;
}

// Two small numbers, one centred over the other. Before an element's letter they are an isotope's.
bool starts_fraction(const std::vector<Fragment>& all, std::size_t i, const Fragment& base) {
  if (i + 1 == all.size() || !whole_number(all[i].words) || !whole_number(all[i + 1].words)) return false;
  if (i + 2 < all.size() && text::is_upper(all[i + 2].words[0]) &&
      all[i + 2].left - all[i + 1].right < 0.1 * base.size)
    return false;
  return script_side(all[i], base) * script_side(all[i + 1], base) < 0 &&
         std::abs(all[i].left + all[i].right - all[i + 1].left - all[i + 1].right) < 0.2 * base.size;
}

// TeX draws an accent first, and then its letter under it.
void join_accents(Line& line) {
  constexpr std::u32string_view accents = U"¨´ˆ˜ˇ˘˚";
  constexpr std::u32string_view combining = U"\u0308\u0301\u0302\u0303\u030c\u0306\u030a";
  constexpr auto none = std::u32string_view::npos;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < line.words.size(); ++i, ++kept) {
    char32_t c = line.words[i];
    const char32_t letter = line.words[i + 1] == U'ı' ? U'i' : line.words[i + 1];
    // Before a consonant, an acute is someone's apostrophe.
    if (const std::size_t accent = accents.find(c);
        accent != none && (c != U'´' || std::u32string_view(U"aeiouyAEIOU").find(letter) != none)) {
      const std::u32string joined =
          text::to_utf32(text::compose(text::to_utf8(std::u32string{letter, combining[accent]})));
      if (joined.size() == 1) {
        c = joined[0];
        ++i;
      }
    }
    line.words[kept] = c;
    line.looks[kept] = line.looks[i];
  }
  line.words.resize(kept);
  line.looks.resize(kept);
}

}  // namespace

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
    // Italics leave a little room after them, and a script before it.
    const bool clings =
        side != 0 || std::u32string_view(U".,;:?!)").find(first.words[0]) != std::u32string_view::npos;
    const bool fraction = side != 0 && starts_fraction(all, i, *base) &&
                          (gap > 0.2 || i == 0 || text::is_digit(line.words.back()));
    if (i > 0 && (fraction || gap > (clings ? 0.2 : 0.13))) {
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
    if (fraction) {
      line.words += side > 0 ? words + U"/" + all[i + 1].words : all[i + 1].words + U"/" + words;
      line.looks.resize(line.words.size(), first.looks[0]);
      line.right = std::max(line.right, all[i + 1].right);
      i += 2;
      continue;
    }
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
  join_accents(line);
  line.baseline = longest->baseline;
  line.size = longest->size;
  return line;
}

}  // namespace argmine::formats::pdf
