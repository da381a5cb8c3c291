#include "reviews/training/script.h"

#include <algorithm>
#include <map>

#include "text/arguments.h"
#include "text/lost_breaks.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

using Rows = std::vector<Script::Row>;

constexpr std::size_t wrap_columns = 72;

Rows to_rows(const ArgumentPassage& passage, const std::vector<int>& kinds) {
  const std::u32string text = text::to_utf32(passage.text);
  Rows rows;
  std::size_t end = 0;
  for (const Span given : passage.sentences) {
    const Span span = text::trim(text, given);
    rows.push_back({std::u32string(text::slice(text, span)),
                    text::count_line_breaks(text::slice(text, {end, span.start})), Script::outside,
                    kinds.empty() ? -1 : kinds[rows.size()]});
    end = span.end;
  }
  for (std::size_t a = 0; a < passage.arguments.size(); ++a) {
    for (std::size_t i = passage.arguments[a].first; i <= passage.arguments[a].last; ++i)
      rows[i].argument = static_cast<int>(a);
  }
  return rows;
}

// Turns spaces into line breaks, so that no offset moves.
void hard_wrap(std::u32string& text) {
  std::size_t line = 0;
  std::size_t space = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text::is_line_break(text[i])) {
      line = i + 1;
    } else if (text[i] == U' ') {
      space = i;
    } else if (i - line >= wrap_columns && space > line) {
      text[space] = U'\n';
      line = space + 1;
    }
  }
}

std::size_t overlap(Span a, Span b) {
  return std::max(std::min(a.end, b.end), std::max(a.start, b.start)) - std::max(a.start, b.start);
}

// Returns where each argument of the script went in `example.spans[side]`.
std::map<int, std::size_t> render_side(const Script& script, std::size_t side, Layout layout,
                                       Example& example) {
  const Rows& rows = script.rows[side];
  std::u32string text;
  std::vector<Span> places;
  for (const Script::Row& row : rows) {
    if (!text.empty()) text += row.breaks > 0 ? std::u32string(row.breaks, U'\n') : U" ";
    places.push_back({text.size(), text.size() + row.text.size()});
    text += row.text;
  }
  if (layout == Layout::flat) std::ranges::replace_if(text, text::is_line_break, U' ');
  if (layout == Layout::wrapped) hard_wrap(text);
  Passage& passage = example.passages[side];
  passage = {text::to_utf8(text), layout == Layout::given ? places : text::split_passage(text)};

  std::vector<GoldSpan>& spans = example.spans[side];
  std::map<int, std::size_t> indexes;
  std::size_t first_row = 0;
  std::size_t previous_row = 0;
  for (std::size_t i = 0; i < passage.sentences.size(); ++i) {
    // A sentence takes the label of the row that holds most of it.
    const std::size_t row =
        layout == Layout::given ? i : std::ranges::max_element(places, {}, [&](Span place) {
                                        return overlap(place, passage.sentences[i]);
                                      }) - places.begin();
    example.kinds[side].push_back(rows[row].kind);
    if (rows[row].argument == Script::outside) continue;
    if (indexes.emplace(rows[row].argument, spans.size()).second) {
      spans.push_back({{i, i}, i, i});
      first_row = previous_row = row;
    }
    spans.back().range.last = i;
    if (script.open_bounds && row == first_row) spans.back().latest_first = i;
    if (!script.open_bounds || row != previous_row) spans.back().earliest_last = i;
    previous_row = row;
  }
  return indexes;
}

}  // namespace

Script::Script(const formats::PairRecord& record)
    : rows{to_rows(record.document.review, record.kinds[review_side]),
           to_rows(record.document.rebuttal, record.kinds[rebuttal_side])},
      labelling(record.labelling) {
  for (const ArgumentPair& pair : record.document.pairs) links.emplace_back(pair.review, pair.rebuttal);
}

Example render(const Script& script, Layout layout) {
  Example example{.labelling = script.labelling};
  const auto points = render_side(script, review_side, layout, example);
  const auto replies = render_side(script, rebuttal_side, layout, example);
  for (const auto& [point, reply] : script.links) {
    if (points.contains(point) && replies.contains(reply))
      example.links.emplace_back(points.at(point), replies.at(reply));
  }
  return example;
}

ArgumentPairs to_document(const Example& example) {
  ArgumentPairs document{"", "", {example.passages[review_side]}, {example.passages[rebuttal_side]}};
  for (const std::size_t side : {review_side, rebuttal_side}) {
    ArgumentPassage& passage = side == review_side ? document.review : document.rebuttal;
    for (const GoldSpan& span : example.spans[side])
      passage.arguments.push_back({.first = span.range.first, .last = span.range.last});
    text::locate_arguments(passage);
  }
  for (const auto& [point, reply] : example.links) document.pairs.push_back({point, reply});
  text::derive_statuses(document);
  return document;
}

}  // namespace argmine::reviews
