#include "formats/documents/pdf/hyphens.h"

#include <algorithm>

#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::formats::pdf {
namespace {

std::u32string_view letters_at_start(std::u32string_view words) {
  return words.substr(0, std::ranges::find_if_not(words, text::is_letter) - words.begin());
}

std::u32string_view letters_at_end(std::u32string_view words) {
  return words.substr(words.rend() - std::find_if_not(words.rbegin(), words.rend(), text::is_letter));
}

// Chinese and Japanese, with their punctuation.
bool needs_no_spaces(char32_t c) { return (c >= 0x3000 && c <= 0x9FFF) || (c >= 0xFF00 && c <= 0xFF9F); }

}  // namespace

Hyphens::Hyphens(const std::vector<Line>& lines) {
  bool after_hyphen = false;
  for (const Line& line : lines) {
    const std::u32string_view words = line.words;
    std::string previous;
    for (std::size_t start = 0; start < words.size();) {
      const std::size_t end = start + letters_at_start(words.substr(start)).size();
      const bool broken = (start == 0 && after_hyphen) || (end + 1 == words.size() && words[end] == U'-');
      const std::string word = broken || end == start ? "" : text::fold(words.substr(start, end - start));
      if (!word.empty()) words_.insert(word);
      if (!word.empty() && !previous.empty() && words[start - 1] == U'-')
        words_.insert(previous + "-" + word);
      previous = word;
      start = end + 1;
    }
    after_hyphen = words.back() == U'-';
  }
  std::size_t hyphens = 0;
  for (std::size_t k = 0; k + 1 < lines.size(); ++k) {
    const std::u32string_view words = lines[k].words;
    const std::u32string_view head = letters_at_end(words.substr(0, words.size() - 1));
    const std::u32string_view tail = letters_at_start(lines[k + 1].words);
    if (words.back() != U'-' || head.empty() || tail.empty()) continue;
    ++hyphens;
    sure_of_breaks_ = sure_of_breaks_ || words_.contains(text::fold(head) + text::fold(tail));
  }
  rare_ = 40 * hyphens < lines.size();
}

Hyphens::Joint Hyphens::joint(std::u32string_view line, std::u32string_view next) const {
  static const text::WordList conjunctions("and or to und oder");
  static const text::WordList first_parts(
      "well self non cross long short high low large small fine follow two three four five one half "
      "second third open real state peer ill wild");
  static const text::WordList last_parts(
      "based specific dependent related free level scale known driven like term up");
  const char32_t last = line.back();
  if (needs_no_spaces(last) && needs_no_spaces(next[0])) return Joint::close;
  if (line.size() < 2 || line[line.size() - 2] == U' ') return Joint::space;
  if (last == U'–' || last == U'—' || last == U'/') return Joint::close;
  if (last != U'-') return Joint::space;

  line.remove_suffix(1);
  const std::u32string_view head = letters_at_end(line);
  const std::string first = text::fold(head);
  const std::string second = text::fold(letters_at_start(next));
  if (head.empty() || second.empty() || words_.contains(first + "-" + second)) return Joint::close;
  if (words_.contains(first + second)) return Joint::drop_hyphen;
  if (conjunctions.contains(second)) return Joint::space;  // "pre- and post-test"
  if (rare_ && !sure_of_breaks_) return Joint::close;
  // Typesetters break neither a compound nor an abbreviation, and leave more than one letter.
  const bool compound = line.substr(0, line.size() - head.size()).ends_with(U'-') ||
                        next.substr(letters_at_start(next).size()).starts_with(U'-');
  if (compound || head.size() < 2 || text::is_upper(head.back()) || !text::is_lower(next[0]))
    return Joint::close;
  const bool two_words = !sure_of_breaks_ && first.size() > 3 && second.size() > 3 &&
                         words_.contains(first) && words_.contains(second);
  return two_words || (first_parts.contains(first) && second.size() > 3) ||
                 (first.size() > 2 && last_parts.contains(second))
             ? Joint::close
             : Joint::drop_hyphen;
}

}  // namespace argmine::formats::pdf
