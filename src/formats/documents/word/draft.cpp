#include "formats/documents/word/draft.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "formats/documents/scripts.h"

namespace argmine::formats::word {
namespace {

// Far more than a text of the greatest length has, and few enough to bound the memory.
constexpr std::size_t most_pieces = 500'000;
constexpr std::size_t most_looks = 50'000;

std::u32string spell_script(const std::u32string& words, Script script) {
  const Span core = text::trim(words, {0, words.size()});
  const bool brief = core.size() <= 8 && std::ranges::none_of(text::slice(words, core), text::is_space);
  if (script == Script::raised || (script == Script::nudged_up && brief)) return raised(words);
  if (script == Script::lowered || (script == Script::nudged_down && brief)) return lowered(words);
  return words;
}

template <typename From, typename To>
void move_pieces(From& from, To& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

}  // namespace

const Styles* Draft::share(const Styles& styles) { return &*shared_.insert(styles).first; }

void Draft::count(std::size_t characters, std::size_t pieces) {
  check_document_size(size_ += characters, "its text");
  pieces_ += pieces;
  if (pieces_ > most_pieces || shared_.size() > most_looks) {
    throw bad_input("it is past the limit of {} paragraphs and changes of format, or {} formats; split it",
                    most_pieces, most_looks);
  }
}

void Draft::add(std::u32string_view words, const Styles& styles, Script script) {
  Flow& flow = flows_.back();
  flow.has_words = flow.has_words || !std::ranges::all_of(words, text::is_space);
  if (words.empty() || !flow.has_words) return;
  const Styles* shared = share(styles);
  // A script is spelled whole, so it keeps the styles that it starts with.
  const bool goes_on =
      !flow.open.empty() && flow.open.back().kind == Kind::words && flow.open.back().script == script &&
      (flow.open.back().styles == shared || script == Script::raised || script == Script::lowered);
  count(words.size(), goes_on ? 0 : 1);
  if (!goes_on) flow.open.push_back({Kind::words, script, shared});
  flow.open.back().words += words;
}

void Draft::add_formula(std::u32string_view words, const Styles& styles) {
  if (std::ranges::all_of(words, text::is_space)) return;
  count(words.size(), 1);
  flows_.back().open.push_back({Kind::formula, Script::none, share(styles), std::u32string(words)});
  flows_.back().has_words = true;
}

void Draft::end_line() {
  Flow& flow = flows_.back();
  if (!flow.has_words || flow.open.back().kind == Kind::paragraph_end) return;
  // Two breaks make a blank line.
  if (flow.open.back().kind == Kind::line_end) {
    flow.open.back().kind = Kind::paragraph_end;
  } else {
    count(0, 1);
    flow.open.push_back({Kind::line_end});
  }
}

void Draft::end_paragraph(std::u32string_view mark, const Styles& styles) {
  Flow& flow = flows_.back();
  if (!std::exchange(flow.has_words, false)) return;
  count(mark.size(), 1);
  if (!mark.empty()) flow.done.push_back({Kind::mark, Script::none, share(styles), std::u32string(mark)});
  move_pieces(flow.open, flow.done);
  flow.done.push_back({Kind::paragraph_end});
  move_pieces(flow.boxes, flow.done);
}

void Draft::close_box() {
  end_paragraph(U"", {});
  Flow& outer = flows_[flows_.size() - 2];
  if (outer.has_words) {
    move_pieces(flows_.back().done, outer.boxes);
  } else {
    move_pieces(flows_.back().done, outer.done);
  }
  flows_.pop_back();
}

void Draft::style_since(std::size_t place, const std::string& style) {
  for (std::deque<Piece>& done = flows_.back().done; place < done.size(); ++place) {
    if (done[place].styles == nullptr || done[place].styles->contains(style)) continue;
    Styles more = *done[place].styles;
    more.insert(style);
    done[place].styles = share(more);
  }
}

Document Draft::finish() {
  end_paragraph(U"", {});
  StyledText out;
  bool after_digit = false;
  bool after_formula = false;
  for (std::deque<Piece>& done = flows_.back().done; !done.empty(); done.pop_front()) {
    const Piece& piece = done.front();
    const std::u32string words = spell_script(piece.words, piece.script);
    const bool formula = piece.kind == Kind::formula;
    if (words.empty()) {
      out.end_line(piece.kind == Kind::line_end ? 1 : 2);
    } else if (piece.kind == Kind::mark) {
      out.add_mark(words, *piece.styles);
    } else {
      if ((formula || after_formula) && after_digit && text::is_digit(words.front())) out.add(U" ", {});
      out.add(words, *piece.styles);
    }
    after_digit = !words.empty() && text::is_digit(words.back());
    after_formula = formula;
  }
  return out.finish();
}

}  // namespace argmine::formats::word
