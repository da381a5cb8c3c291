#include "reviews/span_grid/decoder.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "text/arguments.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

// The candidates of one side that are taken.
class Selection {
 public:
  Selection(const Candidates& candidates, std::size_t side)
      : ranges_(candidates.ranges[side]), probabilities_(candidates.probabilities[side]) {}

  bool allows(std::size_t candidate) const {
    const auto before = taken_.upper_bound(ranges_[candidate].last);
    if (before == taken_.begin()) return true;
    const std::size_t other = std::prev(before)->second;
    return other == candidate || !ranges_[other].touches(ranges_[candidate]);
  }

  void take(std::size_t candidate) { taken_.emplace(ranges_[candidate].first, candidate); }

  void take_likely(double least) {
    std::vector<std::size_t> order(ranges_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t k) { return probabilities_[k]; });
    for (const std::size_t k : order) {
      if (probabilities_[k] >= least && allows(k)) take(k);
    }
  }

  std::vector<std::size_t> in_order() const {
    std::vector<std::size_t> candidates;
    candidates.reserve(taken_.size());
    for (const auto& [first, candidate] : taken_) candidates.push_back(candidate);
    return candidates;
  }

  // Returns each candidate's index among the arguments.
  std::map<std::size_t, std::size_t> write(ArgumentPassage& passage) const {
    std::map<std::size_t, std::size_t> indexes;
    for (const std::size_t k : in_order()) {
      indexes[k] = passage.arguments.size();
      passage.arguments.push_back({.first = ranges_[k].first,
                                   .last = ranges_[k].last,
                                   .probability = std::min(1.0F, probabilities_[k])});
    }
    text::locate_arguments(passage);
    return indexes;
  }

 private:
  const std::vector<Range>& ranges_;
  const std::vector<float>& probabilities_;
  std::map<std::size_t, std::size_t> taken_;  // by first sentence
};

// Whether a passage of some length has lost its line breaks.
bool is_unbroken(const Passage& passage) {
  const std::u32string text = text::to_utf32(passage.text);
  return passage.sentences.size() > 6 &&
         text::count_line_breaks(text::slice(text, text::trim(text, {0, text.size()}))) == 0;
}

double pair_probability(const Candidates& candidates, std::size_t point, std::size_t reply) {
  return std::min(1.0F, candidates.probabilities[review_side][point] *
                            candidates.probabilities[rebuttal_side][reply] * candidates.links(point, reply));
}

// For each span, the probability of an argument with about its bounds: sharing half of their union.
std::vector<double> rough_probabilities(const std::vector<Range>& ranges,
                                        const std::vector<float>& probabilities) {
  std::vector<double> rough;
  for (const Range range : ranges) {
    double sum = 0;
    for (std::size_t k = 0; k < ranges.size() && ranges[k].first <= range.last; ++k) {
      if (!range.touches(ranges[k])) continue;
      const std::size_t shared =
          std::min(range.last, ranges[k].last) + 1 - std::max(range.first, ranges[k].first);
      if (3 * shared >= range.size() + ranges[k].size()) sum += probabilities[k];
    }
    rough.push_back(std::min(sum, 1.0));
  }
  return rough;
}

// The pairs whose score is `least` or more, best first.
template <typename Score>
std::vector<ArgumentPair> rank_pairs(const Table& links, double least, const Score& score) {
  std::vector<ArgumentPair> ranked;
  for (std::size_t point = 0; point < links.rows; ++point) {
    for (std::size_t reply = 0; reply < links.columns; ++reply) {
      if (score(point, reply) >= least) ranked.push_back({point, reply, score(point, reply)});
    }
  }
  std::ranges::stable_sort(ranked, std::greater(), &ArgumentPair::probability);
  return ranked;
}

Evidence evidence_for(const Candidates& candidates, const std::vector<ArgumentPair>& pairs,
                      std::size_t point) {
  double expected_replies = 0;
  for (std::size_t reply = 0; reply < candidates.links.columns; ++reply) {
    expected_replies += candidates.probabilities[rebuttal_side][reply] * candidates.links(point, reply);
  }
  Evidence evidence = {1, candidates.answered[point], std::log(0.02 + std::min(expected_replies, 1.0))};
  const auto own = std::ranges::find(pairs, point, &ArgumentPair::review);
  if (own == pairs.end()) return evidence;
  evidence[3] = 1;
  evidence[4] = std::log(0.02 + candidates.links(point, own->rebuttal));
  for (const ArgumentPair& other : pairs) {
    if (other.rebuttal == own->rebuttal && other.review != point)
      evidence[5] = std::max<double>(evidence[5], candidates.links(other.review, other.rebuttal));
  }
  return evidence;
}

}  // namespace

Thresholds Thresholds::from(const learning::Recipe& recipe) {
  const auto read = [&](const std::string& key) { return recipe.number("decoding." + key, 0.001, 1); };
  return {read("candidate"),        read("pair"),     read("lone"),       read("rough"),
          read("rough_unbroken"),   read("answered"), read("unanswered"), read("mismatch"),
          read("numbered_request"), read("guess")};
}

Decoded decode(const Passage& review, const Passage& rebuttal, const Candidates& candidates,
               const Thresholds& thresholds, const Calibration& calibration) {
  Selection points(candidates, review_side);
  Selection replies(candidates, rebuttal_side);
  std::vector<ArgumentPair> pairs;
  std::vector<bool> paired(candidates.links.rows);
  const auto exact = [&](std::size_t point, std::size_t reply) {
    return pair_probability(candidates, point, reply);
  };
  const auto take = [&](const ArgumentPair& pair) {
    if (!points.allows(pair.review) || !replies.allows(pair.rebuttal)) return;
    points.take(pair.review);
    replies.take(pair.rebuttal);
    pairs.push_back({pair.review, pair.rebuttal, exact(pair.review, pair.rebuttal)});
    paired[pair.review] = true;
  };
  for (const ArgumentPair& pair : rank_pairs(candidates.links, thresholds.pair, exact)) take(pair);

  // Often a point is plainly answered and only the bounds are in doubt, above all in a text with no line
  // breaks. Its reader still wants the reply, so such pairs are taken too, with their likeliest bounds.
  const auto rough_points =
      rough_probabilities(candidates.ranges[review_side], candidates.probabilities[review_side]);
  const auto rough_replies =
      rough_probabilities(candidates.ranges[rebuttal_side], candidates.probabilities[rebuttal_side]);
  const double least_rough =
      is_unbroken(review) || is_unbroken(rebuttal) ? thresholds.rough_unbroken : thresholds.rough;
  const auto if_roughly_right = [&](std::size_t point, std::size_t reply) {
    const double rough = rough_points[point] * rough_replies[reply] * candidates.links(point, reply);
    return rough >= least_rough ? rough * rough * exact(point, reply) : -1;
  };
  for (const ArgumentPair& pair : rank_pairs(candidates.links, 0, if_roughly_right)) {
    if (!paired[pair.review]) take(pair);
  }
  points.take_likely(thresholds.lone);
  for (const std::size_t point : candidates.required) {
    if (points.allows(point)) points.take(point);
  }
  replies.take_likely(thresholds.lone);
  // A point that is likely answered, and still has no pair, is shown with its likeliest reply.
  for (const std::size_t point : points.in_order()) {
    std::pair<double, std::size_t> best;
    for (std::size_t reply = 0;
         reply < candidates.links.columns && !paired[point] && candidates.answered[point] > 0; ++reply) {
      if (replies.allows(reply))
        best = std::max(best, {rough_replies[reply] * candidates.links(point, reply), reply});
    }
    if (best.first > thresholds.guess) take({point, best.second});
  }

  Decoded decoded{{"", "", {review}, {rebuttal}}};
  ArgumentPairs& document = decoded.document;
  const auto point_indexes = points.write(document.review);
  const auto reply_indexes = replies.write(document.rebuttal);
  for (const ArgumentPair& pair : pairs)
    document.pairs.push_back(
        {point_indexes.at(pair.review), reply_indexes.at(pair.rebuttal), pair.probability});
  std::ranges::sort(document.pairs, {},
                    [](const ArgumentPair& pair) { return std::pair(pair.review, pair.rebuttal); });
  for (const std::size_t candidate : points.in_order()) {
    Argument& point = document.review.arguments[point_indexes.at(candidate)];
    decoded.evidence.push_back(evidence_for(candidates, pairs, candidate));
    point.answered = candidates.links.columns == 0 ? 0 : calibration.probability(decoded.evidence.back());
    point.status = Status::unsure;
    if (paired[candidate] && point.answered >= thresholds.answered) point.status = Status::answered;
    if (!paired[candidate] && point.answered < thresholds.unanswered) point.status = Status::unanswered;
  }
  return decoded;
}

}  // namespace argmine::reviews
