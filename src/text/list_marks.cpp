#include "text/list_marks.h"

#include <algorithm>
#include <array>
#include <optional>

#include "text/unicode.h"
#include "text/word_list.h"
#include "text/words.h"

namespace argmine::text {
namespace {

using Style = ListMark::Style;

char kind_of(std::string_view word) {
  static const std::array<std::pair<char, WordList>, 6> kinds = {{
      {'w', WordList("w weakness weaknesses con cons major limitation limitations")},
      {'q', WordList("q question questions que")},
      {'s', WordList("s strength strengths pro pros")},
      {'m', WordList("m minor typos nits nitpicks")},
      {'c',
       WordList("c p d comment comments point points concern concerns issue issues remark remarks item")},
      {'a', WordList("a r answer ans response reply re")},
  }};
  const auto found =
      std::ranges::find_if(kinds, [&](const auto& kind) { return kind.second.contains(word); });
  return found == kinds.end() ? char{0} : found->first;
}

int position_in(std::initializer_list<std::string_view> words, std::string_view word) {
  const auto* found = std::ranges::find(words, word);
  return found == words.end() ? 0 : static_cast<int>(found - words.begin()) + 1;
}

// A place in a text. Parsers take a copy and hand it back only if they match.
class Cursor {
 public:
  explicit Cursor(std::u32string_view text, std::size_t position = 0) : text_(text), position_(position) {}

  std::size_t position() const { return position_; }
  char32_t peek(std::size_t ahead = 0) const {
    return position_ + ahead < text_.size() ? text_[position_ + ahead] : U' ';
  }
  bool at_end() const { return position_ >= text_.size(); }

  bool take_one_of(std::u32string_view characters) {
    // Programs that write Markdown escape a typed list mark, as in "1\." and "\-".
    const std::size_t escape =
        peek() == U'\\' && std::u32string_view(U".)-").find(peek(1)) != std::u32string_view::npos ? 1 : 0;
    const bool found = !at_end() && characters.find(peek(escape)) != std::u32string_view::npos;
    position_ += found ? escape + 1 : 0;
    return found;
  }
  bool take(std::u32string_view literal) {
    const bool found = text_.substr(position_).starts_with(literal);
    position_ += found ? literal.size() : 0;
    return found;
  }
  int take_all_of(std::u32string_view characters) {
    int count = 0;
    while (take_one_of(characters)) ++count;
    return count;
  }
  void skip_spaces() {
    while (!at_end() && is_space(peek())) ++position_;
  }
  std::string take_word() {
    const std::size_t start = position_;
    while (is_letter(peek()) && position_ < start + 16) ++position_;
    return fold(slice(text_, {start, position_}));
  }
  // One or two digits: a year or a measurement is no item number.
  std::optional<int> take_number() {
    if (!is_digit(peek()) || (is_digit(peek(1)) && is_digit(peek(2)))) return std::nullopt;
    int number = 0;
    while (is_digit(peek())) number = 10 * number + static_cast<int>(text_[position_++] - U'0');
    return number;
  }
  int take_part_letter() {
    if (peek() < U'a' || peek() > U'h' || is_letter_or_digit(peek(1))) return 0;
    return static_cast<int>(text_[position_++] - U'a') + 1;
  }

 private:
  std::u32string_view text_;
  std::size_t position_;
};

// "2", "2.3", "2-3" or "2c".
std::optional<ItemNumber> take_item(Cursor& cursor, char kind) {
  const auto number = cursor.take_number();
  if (!number) return std::nullopt;
  ItemNumber item{kind, *number, cursor.take_part_letter()};
  Cursor dotted = cursor;
  if (item.part == 0 && dotted.take_one_of(U".-")) {
    const int letter = dotted.take_part_letter();
    item.part = letter > 0 ? letter : dotted.take_number().value_or(0);
    if (item.part > 0) cursor = dotted;
  }
  if (is_letter_or_digit(cursor.peek())) return std::nullopt;
  return item;
}

// "W1", "Question #2", "Re: 3", "Response to Q4".
std::optional<ItemNumber> take_labelled_item(Cursor& cursor) {
  Cursor next = cursor;
  char kind = 0;
  for (int words = 0; words < 4 && is_letter(next.peek()); ++words) {
    const bool capital = is_upper(next.peek());
    const std::string word = next.take_word();
    const char named = kind_of(word);
    const bool link = kind != 0 ? word == "to" || word == "for" : word == "regarding" || word == "reviewer";
    if (named == 0 && !link) return std::nullopt;
    // "A 3-layer net" and "p. 4" are not labels, so a lone letter other than Q or W must touch its number.
    if (word.size() == 1 && named != 'q' && named != 'w' && (!capital || !is_digit(next.peek())))
      return std::nullopt;
    if (kind == 0 || kind == 'a' || named == 'q') kind = named == 0 ? kind : named;
    // "Re: 3" cites an item, while "Questions: 1." is a heading and then an item.
    next.take_all_of(named == 'a' ? U" \u00a0#.:(" : U" \u00a0#.(");
  }
  if (kind == 0) return std::nullopt;
  const auto item = take_item(next, kind);
  if (item) cursor = next;
  return item;
}

// The rest of "W1 & Q2" or "1, 2 and 4".
void take_more_items(Cursor& cursor, std::vector<ItemNumber>& items) {
  while (items.size() < 8) {
    Cursor next = cursor;
    next.take_all_of(U" ");
    if (!next.take_one_of(U"&,/+") && !next.take(U"and ")) return;
    next.take_all_of(U" ");
    auto item = take_labelled_item(next);
    if (!item) item = take_item(next, items.back().kind);
    if (!item) return;
    items.push_back(*item);
    cursor = next;
  }
}

bool take_numbering(Cursor& cursor, ListMark& mark) {
  Cursor next = cursor;
  const bool opened = next.take_one_of(U"([#");
  Style style = Style::label;
  std::vector<ItemNumber> items;
  if (auto labelled = take_labelled_item(next)) {
    items.push_back(*labelled);
  } else if (is_digit(next.peek())) {
    const auto item = take_item(next, 0);
    if (!item) return false;
    style = Style::number;
    items.push_back(*item);
  } else {
    const bool capital = is_upper(next.peek());
    const std::string word = next.take_word();
    const int roman = position_in({"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"}, word);
    const bool letter = word.size() == 1 && word[0] >= 'a' && word[0] <= 'h';
    // "A: We agree" is an answer, and "B. Smith" more often a name than an item.
    if ((roman == 0 && !letter) || next.peek() == U':' ||
        (capital && letter && word[0] > 'd' && next.peek() == U'.'))
      return false;
    style = letter ? Style::letter : Style::roman;
    items.push_back({0, letter ? word[0] - 'a' + 1 : roman});
  }
  if (style == Style::label || style == Style::number) take_more_items(next, items);

  next.take_all_of(U"*_");
  Cursor spaced = next;
  spaced.take_all_of(U" ");
  if (spaced.take_one_of(U"-–—:") && is_space(spaced.peek()) && style != Style::letter &&
      style != Style::roman) {
    next = spaced;
  } else if (next.take_all_of(U".):]") == 0) {
    // Without a closing sign, only a label or "2.1" before a capital is a mark.
    spaced.skip_spaces();
    const bool bare = style == Style::label || (style == Style::number && (opened || items[0].part > 0));
    if (!bare || !is_space(next.peek()) || is_lower(spaced.peek()) || (items[0].number == 0 && !opened))
      return false;
  }
  next.take_all_of(U"*_}");
  const bool touches_words = style != Style::letter && style != Style::roman && is_upper(next.peek());
  if (!is_space(next.peek()) && !touches_words) return false;
  mark.style = style;
  mark.numbers = std::move(items);
  cursor = next;
  return true;
}

bool take_bullet(Cursor& cursor) {
  Cursor next = cursor;
  if (next.take(U"\\item") || next.take_one_of(U"•◦▪■●○‣·➢\uf0b7")) {
    cursor = next;
    return true;
  }
  const bool star = next.peek() == U'*';
  const int signs = next.take_all_of(U"-–—+*");
  if (signs == 0 || signs > 3) return false;
  next.take(U">");
  if (!is_space(next.peek()) && (star || !is_upper(next.peek()))) return false;
  cursor = next;
  return true;
}

}  // namespace

ListMark read_list_mark(std::u32string_view text) {
  ListMark mark;
  Cursor cursor(text);
  for (cursor.skip_spaces(); cursor.peek(1) != U'=' && (cursor.take(U">") || cursor.take(U"&gt;"));
       cursor.skip_spaces())
    ++mark.quote_depth;

  Cursor hashes = cursor;
  const int level = hashes.take_all_of(U"#");
  mark.heading = level > 1 || (level == 1 && !is_digit(hashes.peek()));
  if (mark.heading) cursor = hashes;
  for (const auto* command : {U"\\section", U"\\subsection", U"\\subsubsection", U"\\paragraph"}) {
    if (cursor.take(command)) mark.heading = cursor.take_all_of(U"*{") > 0;
  }
  cursor.skip_spaces();
  if (take_bullet(cursor)) mark.style = Style::bullet;
  cursor.skip_spaces();
  mark.emphasis = cursor.take_all_of(U"*_") > 0 || cursor.take(U"\\textbf{") || cursor.take(U"\\textit{") ||
                  cursor.take(U"\\emph{");
  Cursor quoted = cursor;
  quoted.take_all_of(U"\"“");
  if (take_numbering(quoted, mark)) cursor = quoted;
  cursor.skip_spaces();
  mark.length = cursor.position();
  return mark;
}

std::vector<ItemNumber> cited_items(std::u32string_view text) {
  std::vector<ItemNumber> items;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!is_letter(text[i]) || (i > 0 && is_letter_or_digit(text[i - 1]))) continue;
    Cursor cursor(text, i);
    if (const auto item = take_labelled_item(cursor)) {
      std::vector<ItemNumber> group = {*item};
      take_more_items(cursor, group);
      items.insert(items.end(), group.begin(), group.end());
      i = cursor.position();
      continue;
    }
    const int ordinal =
        position_in({"first", "second", "third", "fourth", "fifth", "sixth", "seventh"}, cursor.take_word());
    if (ordinal == 0) continue;
    cursor.skip_spaces();
    const std::string noun = cursor.take_word();
    if (noun.size() > 2 && kind_of(noun) != 0) items.push_back({kind_of(noun), ordinal});
  }
  return items;
}

char heading_kind(std::u32string_view text) {
  char kind = 0;
  for (const Word& word : split_words(text)) {
    const char named = word.folded.size() > 2 ? kind_of(word.folded) : char{0};
    if (named != 0 && named != 'a' && (kind == 0 || kind == 'c' || kind == 's')) kind = named;
  }
  return kind;
}

}  // namespace argmine::text
