#include "text/headings.h"

#include <algorithm>

#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::text {

HeadingForm heading_form(const LineShape& line) {
  const ListMark& mark = line.mark;
  if (mark.heading) return HeadingForm::marked;
  if (line.words <= 8 && line.last == U':') return HeadingForm::lead_in;
  if (!line.alone || line.closed) return HeadingForm::none;
  if ((!mark.present() && line.words <= 4 && !is_lower(line.first)) || (mark.emphasis && line.words <= 12))
    return HeadingForm::title;
  // A numbered line of some length is an item of a list, and one that ends in a colon leads into a list.
  const bool listing = mark.present() || line.last == U':' || line.last == U';';
  return line.words <= (listing ? 4 : 14) ? HeadingForm::line : HeadingForm::none;
}

bool names_a_part(const std::vector<std::string>& words) {
  static const WordList names(
      "summary strengths strength weaknesses weakness pros cons questions comments concerns minor major "
      "issues typos "
      "remarks suggestions references detailed general specific other additional main points further "
      "technical and "
      "revision revisions corrections");
  return !words.empty() && words.size() <= 4 &&
         std::ranges::all_of(words, [](const std::string& word) { return names.contains(word); });
}

}  // namespace argmine::text
