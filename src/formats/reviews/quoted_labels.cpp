#include "formats/reviews/quoted_labels.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_set>

#include "support/random.h"
#include "text/arguments.h"
#include "text/paragraphs.h"
#include "text/unicode.h"
#include "text/words.h"

namespace argmine::formats {
namespace {

using Triples = std::vector<std::uint64_t>;

Triples triples_of(std::u32string_view words) {
  Triples triples;
  std::array<std::uint64_t, 3> last{};
  for (const text::Word& word : text::split_words(words)) {
    if (word.punctuation) continue;
    last = {last[1], last[2], stable_hash(word.folded)};
    if (last[0] != 0) triples.push_back(Random({last[0], last[1], last[2]}).next());
  }
  return triples;
}

// Runs of quoted paragraphs. Italics break around links and names, so most of a paragraph is enough.
std::vector<Span> find_quotations(const Document& response, std::u32string_view wide) {
  const bool marked = std::ranges::count(response.styles, jats_quotation, &StyledSpan::style) > 0;
  std::vector<bool> styled(wide.size());
  for (const auto& [span, style] : response.styles) {
    if (style == (marked ? jats_quotation : "italics"))
      std::fill_n(styled.begin() + static_cast<std::ptrdiff_t>(span.start), span.size(), true);
  }
  std::vector<Span> runs;
  bool open = false;
  for (const Span paragraph : text::split_paragraphs(wide)) {
    const auto first = styled.begin() + static_cast<std::ptrdiff_t>(paragraph.start);
    const std::size_t inside = std::count(first, first + static_cast<std::ptrdiff_t>(paragraph.size()), true);
    const bool quoted = 10 * inside > 6 * paragraph.size();
    if (quoted && !open) runs.push_back(paragraph);
    if (quoted) runs.back().end = paragraph.end;
    open = quoted;
  }
  return runs;
}

// The stretch of free sentences that has most of the quotation and little else.
std::optional<Argument> locate_quotation(const Triples& quotation, const std::vector<Triples>& sentences,
                                         const std::vector<bool>& taken) {
  const std::unordered_set<std::uint64_t> wanted(quotation.begin(), quotation.end());
  Argument best;
  double best_sum = 0;
  double sum = 0;
  for (std::size_t i = 0, first = 0; i < sentences.size(); ++i) {
    if (sum <= 0) first = i;
    sum = std::max(sum, 0.0);
    for (const std::uint64_t triple : sentences[i]) sum += wanted.contains(triple) ? 1 : -0.4;
    if (taken[i]) sum = 0;
    if (sum <= best_sum) continue;
    best = {.first = first, .last = i};
    best_sum = sum;
  }
  return best_sum >= std::max(2.0, 0.5 * static_cast<double>(quotation.size())) ? std::optional(best)
                                                                                : std::nullopt;
}

}  // namespace

PairRecord label_by_quotations(const PublishedReview& review) {
  PairRecord record{{review.doi,
                     "",
                     {Passage::from_text(review.decision.text)},
                     {Passage::from_text(review.response.text)}},
                    Labelling::quotations};
  ArgumentPairs& document = record.document;
  text::check_passage(document.review, "review");
  text::check_passage(document.rebuttal, "rebuttal");
  const std::u32string decision = text::to_utf32(document.review.text);
  const std::u32string response = text::to_utf32(document.rebuttal.text);
  std::vector<Triples> sentences;
  sentences.reserve(document.review.sentences.size());
  for (const Span sentence : document.review.sentences)
    sentences.push_back(triples_of(text::slice(decision, sentence)));
  const auto sentence_at = [&](std::size_t offset) -> std::size_t {
    return std::ranges::lower_bound(document.rebuttal.sentences, offset, {}, &Span::start) -
           document.rebuttal.sentences.begin();
  };

  const std::vector<Span> quotations = find_quotations(review.response, response);
  std::vector<bool> taken(sentences.size());
  std::map<std::size_t, std::pair<Argument, std::optional<std::size_t>>>
      points;  // by first sentence, with the reply
  for (std::size_t k = 0; k < quotations.size(); ++k) {
    const std::size_t first = sentence_at(quotations[k].end);
    const std::size_t end =
        sentence_at(k + 1 < quotations.size() ? quotations[k + 1].start : response.size());
    const auto reply = first < end ? std::optional(document.rebuttal.arguments.size()) : std::nullopt;
    if (reply) document.rebuttal.arguments.push_back({.first = first, .last = end - 1});
    const auto point = locate_quotation(triples_of(text::slice(response, quotations[k])), sentences, taken);
    if (!point) continue;
    for (std::size_t i = point->first; i <= point->last; ++i) taken[i] = true;
    points[point->first] = {*point, reply};
  }
  for (const auto& [point, reply] : std::views::values(points)) {
    if (reply) document.pairs.push_back({document.review.arguments.size(), *reply});
    document.review.arguments.push_back(point);
  }
  text::locate_arguments(document.review);
  text::locate_arguments(document.rebuttal);
  text::derive_statuses(document);
  return record;
}

}  // namespace argmine::formats
