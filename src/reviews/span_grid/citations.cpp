#include "reviews/span_grid/citations.h"

#include <algorithm>

#include "reviews/span_grid/channels.h"
#include "text/arguments.h"

namespace argmine::reviews {
namespace {

constexpr double rule_probability = 0.8;
// A longer stretch under one name may well have gone on to other matters, and gives the network enough to
// read.
constexpr std::size_t longest_reply = 3;

// The rebuttal's sentences that say something under the name of the review sentence's item.
std::vector<std::size_t> cited_by(const Features& features, std::size_t sentence) {
  std::vector<std::size_t> found;
  for (std::size_t j = 0; j < features.rebuttal; ++j) {
    const std::size_t cell = sentence * features.rebuttal + j;
    if (features.cells(cell, named_channel) == 1 && features.cells(cell, written_channel) == 1 &&
        features.substantial[features.review + j]) {
      found.push_back(j);
    }
  }
  return found;
}

// The index of the reply that holds the sentence, which becomes a reply if none does.
std::size_t reply_at(ArgumentPairs& document, std::size_t sentence) {
  std::vector<Argument>& replies = document.rebuttal.arguments;
  const auto next = std::ranges::lower_bound(replies, sentence, {}, &Argument::last);
  const std::size_t index = next - replies.begin();
  if (next != replies.end() && next->first <= sentence) return index;
  replies.insert(next, {.first = sentence, .last = sentence, .probability = rule_probability});
  for (ArgumentPair& pair : document.pairs) pair.rebuttal += pair.rebuttal >= index ? 1 : 0;
  text::locate_arguments(document.rebuttal);
  return index;
}

}  // namespace

void follow_citations(ArgumentPairs& document, const Features& features) {
  std::vector<Argument>& points = document.review.arguments;
  std::vector<std::vector<std::size_t>> cited(points.size());
  for (std::size_t p = 0; p < points.size(); ++p) cited[p] = cited_by(features, points[p].last);
  for (std::size_t p = 0; p < points.size(); ++p) {
    if (points[p].status == Status::answered || cited[p].empty() || cited[p].size() > longest_reply) continue;
    // Of an item with several points, the name does not say which is answered.
    if (std::ranges::count(cited, cited[p]) > 1) continue;
    const std::size_t reply = reply_at(document, cited[p].front());
    if (std::ranges::none_of(document.pairs, [&](const ArgumentPair& pair) {
          return pair.review == p && pair.rebuttal == reply;
        })) {
      document.pairs.push_back(
          {p, reply, points[p].probability * document.rebuttal.arguments[reply].probability});
    }
    points[p].answered = std::max(points[p].answered, rule_probability);
    points[p].status = Status::answered;
  }
  std::ranges::sort(document.pairs, {},
                    [](const ArgumentPair& pair) { return std::pair(pair.review, pair.rebuttal); });
}

}  // namespace argmine::reviews
