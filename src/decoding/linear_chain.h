#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace argmine::decoding {

// A linear-chain CRF. A tagging scores the sum of its emissions and transitions.
struct Chain {
  std::size_t tags = 0;
  std::span<const float> emissions;  // steps x tags
  // (tags + 1) x (tags + 1), from row to column. The last row starts a sequence and the last column ends it.
  // Minus infinity forbids a transition; some tagging must remain.
  std::span<const float> transitions;

  std::size_t steps() const { return emissions.size() / tags; }
  float emission(std::size_t step, std::size_t tag) const { return emissions[step * tags + tag]; }
  float transition(std::size_t from, std::size_t to) const { return transitions[from * (tags + 1) + to]; }
  double score(std::span<const int> tagging) const;
};

// The best tagging.
std::vector<int> viterbi(const Chain& chain);

// The distribution over the taggings of a chain of at least one step, by the forward-backward algorithm.
class ChainPosterior {
 public:
  explicit ChainPosterior(const Chain& chain);

  double log_partition() const { return log_partition_; }
  // That the steps from `first` on have these tags.
  double probability(std::size_t first, std::span<const int> tags) const;
  // How often each emission and each transition is expected, which is the log partition's gradient.
  std::vector<float> emission_marginals() const;
  std::vector<float> transition_marginals() const;

 private:
  double move(std::size_t from, std::size_t to) const { return moves_[from * (tags_ + 1) + to]; }

  std::size_t tags_;
  std::size_t steps_;
  // Exponentials, not logarithms, with each step scaled so that its forward values sum to 1.
  std::vector<double> moves_, weights_, forward_, backward_;
  double log_partition_ = 0;
};

}  // namespace argmine::decoding
