#include "decoding/linear_chain.h"

#include <algorithm>
#include <cmath>

namespace argmine::decoding {

double Chain::score(std::span<const int> tagging) const {
  double sum = 0;
  std::size_t previous = tags;
  for (std::size_t step = 0; step < tagging.size(); previous = tagging[step++])
    sum += static_cast<double>(transition(previous, tagging[step])) + emission(step, tagging[step]);
  return sum + transition(previous, tags);
}

std::vector<int> viterbi(const Chain& chain) {
  const std::size_t tags = chain.tags, steps = chain.steps();
  if (steps == 0) return {};
  std::vector<double> best(steps * tags);
  // The best tag to leave `step` by, towards `to`.
  const auto before = [&](std::size_t step, std::size_t to) {
    std::pair<double, int> chosen{-INFINITY, 0};
    for (std::size_t from = 0; from < tags; ++from) {
      const double score = best[step * tags + from] + chain.transition(from, to);
      if (score > chosen.first) chosen = {score, static_cast<int>(from)};
    }
    return chosen;
  };
  for (std::size_t step = 0; step < steps; ++step) {
    for (std::size_t tag = 0; tag < tags; ++tag) {
      best[step * tags + tag] =
          chain.emission(step, tag) + (step == 0 ? chain.transition(tags, tag) : before(step - 1, tag).first);
    }
  }
  std::vector<int> tagging(steps);
  for (std::size_t step = steps, next = tags; step-- > 0; next = tagging[step])
    tagging[step] = before(step, next).second;
  return tagging;
}

ChainPosterior::ChainPosterior(const Chain& chain)
    : tags_(chain.tags),
      steps_(chain.steps()),
      weights_(steps_ * tags_),
      forward_(weights_),
      backward_(weights_) {
  for (const double score : chain.transitions) moves_.push_back(std::exp(score));
  for (std::size_t step = 0; step < steps_; ++step) {
    const std::size_t row = step * tags_;
    const double largest = std::ranges::max(chain.emissions.subspan(row, tags_));
    double sum = 0;
    for (std::size_t tag = 0; tag < tags_; ++tag) {
      double reaching = step == 0 ? move(tags_, tag) : 0;
      for (std::size_t from = 0; step > 0 && from < tags_; ++from)
        reaching += forward_[row - tags_ + from] * move(from, tag);
      weights_[row + tag] = std::exp(chain.emission(step, tag) - largest);
      sum += forward_[row + tag] = reaching * weights_[row + tag];
    }
    for (std::size_t tag = 0; tag < tags_; ++tag) {
      forward_[row + tag] /= sum;
      weights_[row + tag] /= sum;
    }
    log_partition_ += largest + std::log(sum);
  }

  const std::size_t last = (steps_ - 1) * tags_;
  double ending = 0;
  for (std::size_t tag = 0; tag < tags_; ++tag) ending += forward_[last + tag] * move(tag, tags_);
  log_partition_ += std::log(ending);
  for (std::size_t tag = 0; tag < tags_; ++tag) backward_[last + tag] = move(tag, tags_) / ending;
  for (std::size_t row = last; row > 0; row -= tags_) {
    for (std::size_t from = 0; from < tags_; ++from) {
      for (std::size_t to = 0; to < tags_; ++to)
        backward_[row - tags_ + from] += move(from, to) * weights_[row + to] * backward_[row + to];
    }
  }
}

double ChainPosterior::probability(std::size_t first, std::span<const int> tags) const {
  double product = forward_[first * tags_ + tags.front()];
  for (std::size_t k = 1; k < tags.size(); ++k)
    product *= move(tags[k - 1], tags[k]) * weights_[(first + k) * tags_ + tags[k]];
  return product * backward_[(first + tags.size() - 1) * tags_ + tags.back()];
}

std::vector<float> ChainPosterior::emission_marginals() const {
  std::vector<float> marginals(forward_.size());
  for (std::size_t k = 0; k < marginals.size(); ++k)
    marginals[k] = static_cast<float>(forward_[k] * backward_[k]);
  return marginals;
}

std::vector<float> ChainPosterior::transition_marginals() const {
  std::vector<double> counts(moves_.size());
  const auto tags = static_cast<int>(tags_);
  for (int from = 0; from < tags; ++from) {
    counts[tags * (tags + 1) + from] = probability(0, {&from, 1});
    counts[from * (tags + 1) + tags] = probability(steps_ - 1, {&from, 1});
    for (int to = 0; to < tags; ++to) {
      const int both[] = {from, to};
      for (std::size_t step = 0; step + 1 < steps_; ++step)
        counts[from * (tags + 1) + to] += probability(step, both);
    }
  }
  return {counts.begin(), counts.end()};
}

}  // namespace argmine::decoding
