#include "papers/pigeon/tagging/bioes.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace argmine::reviews::pigeon {

std::vector<int> tags_of(std::span<const Range> spans, std::size_t sentences) {
  std::vector<int> tags(sentences, outside_tag);
  for (const Range span : spans) {
    std::fill_n(&tags[span.first], span.size(), inside_tag);
    tags[span.first] = begin_tag;
    tags[span.last] = span.size() == 1 ? single_tag : end_tag;
  }
  return tags;
}

std::vector<Range> spans_of(std::span<const int> tags) {
  std::vector<Range> spans;
  std::optional<std::size_t> begun;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (tags[i] == single_tag) spans.push_back({i, i});
    if (tags[i] == end_tag && begun) spans.push_back({*begun, i});
    if (tags[i] != inside_tag) begun = tags[i] == begin_tag ? std::optional(i) : std::nullopt;
  }
  return spans;
}

std::vector<float> transition_limits() {
  std::vector<float> limits;
  for (int from = 0; from <= tag_count; ++from) {
    for (int to = 0; to <= tag_count; ++to) {
      const bool open = from == begin_tag || from == inside_tag, goes_on = to == inside_tag || to == end_tag;
      limits.push_back(open == goes_on ? 0 : -INFINITY);
    }
  }
  return limits;
}

Tagging Tagging::of(const decoding::Chain& chain) {
  Tagging tagging;
  if (chain.steps() == 0) return tagging;
  const decoding::ChainPosterior posterior(chain);
  const auto probability = [&](std::size_t first, std::span<const int> tags) {
    return static_cast<float>(std::min(1.0, posterior.probability(first, tags)));
  };
  const std::vector<int> best = decoding::viterbi(chain), none(chain.steps(), outside_tag);
  for (const Range span : spans_of(best))
    tagging.spans[span] = probability(span.first, std::span(best).subspan(span.first, span.size()));
  for (std::size_t i = 0; i < best.size(); ++i)
    tagging.inside.push_back(1 - probability(i, {none.data(), 1}));
  tagging.any = 1 - probability(0, none);
  return tagging;
}

}  // namespace argmine::reviews::pigeon
