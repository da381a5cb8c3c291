#include "reviews/letters/stretches.h"

#include <algorithm>
#include <map>

#include "reviews/letters/typed_styles.h"
#include "reviews/outline/quotations.h"
#include "support/errors.h"
#include "text/lost_breaks.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::letters {
namespace {

constexpr std::size_t label_room = 48;
constexpr std::size_t most_stretches = 20'000;

// The length of whatever may be a label: a list mark, an arrow, or a few words and a colon. What it means is
// for the model to say.
std::size_t label_length(std::u32string_view words) {
  static const text::Pattern label(
      R"(\A[\s>#*_\[(]*+(?:(?-i:[A-Z])[\w'’]*+(?:[ .#-]{1,2}[\w'’]++){0,3}[*_]*+ ?[:—]|[→⇒]|[=-]+>))");
  words = words.substr(0, label_room);
  const auto match =
      words.find_first_of(U":—→⇒>") == std::u32string_view::npos ? std::nullopt : label.find(words);
  const text::ListMark mark = text::read_list_mark(words);
  return std::max(match ? match->span.end : 0, mark.present() ? mark.length : 0);
}

// Where a role may change within a sentence: a comment often lacks its full stop.
std::set<std::size_t> inner_cuts(std::u32string_view letter, const std::vector<StyledSpan>& styles,
                                 const std::vector<Span>& sentences) {
  static const text::Pattern reply(
      R"((?<=\s)[*_]*(?-i:(?:Authors?'?s? |Our )?(?:[Rr]esponse|[Rr]eply)|Answer|RESPONSE|A|AR)[*_]*:\z)");
  std::set<std::size_t> cuts;
  for (std::size_t i = 1; i < letter.size(); ++i) {
    if (text::is_line_break(letter[i - 1]) && !text::is_space(letter[i]) &&
        label_length(letter.substr(i)) > 0)
      cuts.insert(i);
    if (letter[i] == U'→' || letter[i] == U'⇒') cuts.insert(i);
    if (letter[i] != U':') continue;
    const std::size_t from = i - std::min<std::size_t>(i, 24);
    if (const auto match = reply.find(text::slice(letter, {from, i + 1})))
      cuts.insert(from + match->span.start);
  }
  const auto sentence_at = [&](std::size_t offset) {
    return std::ranges::upper_bound(sentences, offset, {}, &Span::end);
  };
  const auto opens = [&](std::size_t offset) {
    const std::size_t first = letter.substr(offset, 4).find_first_not_of(U" *_");
    return first != std::u32string_view::npos && text::is_upper(letter[offset + first]);
  };
  for (const auto& [span, style] : styles) {
    const auto first = sentence_at(span.start);
    if (first == sentences.end() || style == "quotation marks") continue;
    if (span.start > first->start + 12 && span.end >= first->end && text::is_space(letter[span.start - 1]) &&
        opens(span.start))
      cuts.insert(span.start);
    if (span.start <= first->start + 12 && span.size() > 24 && span.end < letter.size() &&
        text::is_space(letter[span.end]) && opens(span.end))
      cuts.insert(span.end);
  }
  return cuts;
}

std::vector<Span> cut_stretches(std::u32string_view letter, const std::vector<StyledSpan>& styles,
                                std::span<const threads::AddressedSection> sections) {
  const std::vector<Span> sentences = text::split_passage(letter);
  std::set<std::size_t> cuts = inner_cuts(letter, styles, sentences);
  for (const auto& part : sections) cuts.insert({part.section.span.start, part.section.span.end});
  std::vector<Span> stretches;
  for (const Span sentence : sentences) {
    for (std::size_t from = sentence.start; from < sentence.end;) {
      const auto cut = cuts.upper_bound(from);
      const std::size_t to = cut == cuts.end() ? sentence.end : std::min(*cut, sentence.end);
      if (const Span span = text::trim(letter, {from, to}); span.size() > 0) stretches.push_back(span);
      from = to;
    }
  }
  if (stretches.size() > most_stretches)
    throw bad_input("the letter has more than the limit of {} sentences", most_stretches);
  return stretches;
}

void read_opening(std::u32string_view words, Stretch& stretch) {
  constexpr std::size_t opening_words = 5;
  const std::size_t length = label_length(words);
  for (const text::Word& word : text::split_words(words.substr(0, label_room))) {
    if (word.folded == "*" || word.folded == "_") continue;
    const std::size_t digit = word.folded.find_first_of("0123456789");
    const std::string shape = digit == std::string::npos ? word.folded : word.folded.substr(0, digit) + "0";
    if (stretch.opening.size() < opening_words) stretch.opening.push_back(shape);
    if (word.span.start >= length) continue;
    stretch.label += shape + " ";
    if (digit != std::string::npos)
      stretch.numbers.push_back(
          static_cast<int>(std::strtol(word.folded.substr(digit, 4).c_str(), nullptr, 10)));
  }
}

// A style counts for a stretch where it covers most of it.
void add_styles(std::u32string_view letter, const std::vector<StyledSpan>& styles,
                std::vector<Stretch>& stretches) {
  std::vector<std::map<std::string_view, std::size_t>> covered(stretches.size());
  std::vector<Span> bodies;
  for (const Stretch& stretch : stretches) {
    const std::size_t label = stretch.label.empty() ? 0 : label_length(text::slice(letter, stretch.span));
    bodies.push_back({stretch.span.start + (label + 3 < stretch.span.size() ? label : 0), stretch.span.end});
  }
  for (const auto& [span, style] : styles) {
    for (auto body = std::ranges::upper_bound(bodies, span.start, {}, &Span::end);
         body != bodies.end() && body->start < span.end; ++body)
      covered[body - bodies.begin()][style] +=
          std::min(span.end, body->end) - std::max(span.start, body->start);
  }
  for (std::size_t k = 0; k < stretches.size(); ++k) {
    for (const auto& [style, size] : covered[k]) {
      if (10 * size >= 6 * bodies[k].size()) stretches[k].signs.emplace(style);
    }
  }
}

}  // namespace

Letter::Letter(const Document& document, std::span<const threads::AddressedSection> sections,
               const std::string& originals)
    : text(text::to_utf32(document.text)) {
  std::vector<StyledSpan> styles = typed_styles(text);
  for (const StyledSpan& style : document.styles) {
    if (style.span.start > style.span.end || style.span.end > text.size())
      throw bad_input("the style '{}' lies outside the text", style.style);
    styles.push_back(style);
  }
  const Passage passage{document.text, cut_stretches(text, styles, sections)};
  outline = reviews::read_outline(passage);
  if (!originals.empty())
    quoted = reviews::quoted_shares(outline, reviews::read_outline(Passage::from_text(originals)));
  std::size_t section = 0;
  std::string label;
  for (std::size_t k = 0; k < outline.size(); ++k) {
    Stretch stretch{passage.sentences[k]};
    while (section + 1 < sections.size() && sections[section].section.span.end <= stretch.span.start)
      ++section;
    stretch.section = section;
    stretch.heads = stretch.span.start < sections[section].section.span.start;
    read_opening(text::slice(text, stretch.span), stretch);
    if (outline[k].breaks > 0 || !stretch.label.empty()) label = stretch.label;
    if (!label.empty()) stretch.signs.insert(label_sign + label);
    if (!quoted.empty() && quoted[k] >= 0.7F) stretch.signs.insert(reviews_sign);
    stretches.push_back(std::move(stretch));
  }
  add_styles(text, styles, stretches);
}

}  // namespace argmine::letters
