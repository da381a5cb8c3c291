#include "reviews/span_grid/alignment.h"

#include <cmath>
#include <numeric>

namespace argmine::reviews {
namespace {

using Belief = std::vector<double>;

void normalise(Belief& belief) {
  const double sum = std::accumulate(belief.begin(), belief.end(), 0.0);
  for (double& value : belief) value /= sum;
}

// The chance that the subject changes at a rebuttal sentence.
double chance_of_moving(const ReadSide& rebuttal, std::size_t j) {
  if (rebuttal.roles[j - 1] == Role::placeholder) return 0.95;
  const bool quotes = rebuttal.quoted[j] > 0.7;
  if (rebuttal.roles[j - 1] == Role::lead_in || rebuttal.quoted[j - 1] > 0.7)
    return quotes && rebuttal.starts_paragraph(j) ? 0.4 : 0.05;
  if (quotes || rebuttal.outline[j].mark.present()) return 0.8;
  if (rebuttal.starts_paragraph(j)) return 0.6;
  return rebuttal.paragraphs.size() * 8 < rebuttal.size() ? 0.2 : 0.05;
}

// One step of the chain; `backward` applies its transpose.
Belief step(const Belief& belief, const ReadSide& review, double moving, bool backward) {
  constexpr double onward_decay = 0.75;
  constexpr double onward_share = 0.75;
  constexpr double drift = 0.15;
  const std::size_t count = belief.size();
  const double anywhere = std::accumulate(belief.begin(), belief.end(), 0.0) / static_cast<double>(count);
  Belief next(count);
  double onward = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t i = backward ? count - 1 - k : k;
    const double above = review.starts_paragraph(i) ? belief[i] : belief[i - 1];
    const double below = i + 1 == count || review.starts_paragraph(i + 1) ? belief[i] : belief[i + 1];
    const double staying = (1 - 2 * drift) * belief[i] + drift * (above + below);
    next[i] = (1 - moving) * staying + moving * (onward_share * onward + (1 - onward_share) * anywhere);
    onward = onward_decay * onward + (1 - onward_decay) * belief[i];
  }
  return next;
}

}  // namespace

Table align(const Table& evidence, const Reading& reading) {
  const auto& [review, rebuttal] = reading;
  Table posterior{evidence.rows, evidence.columns};
  const auto observe = [&](Belief& belief, std::size_t j) {
    for (std::size_t i = 0; i < belief.size(); ++i) belief[i] *= std::exp(evidence(i, j));
    normalise(belief);
  };

  Belief belief(evidence.rows, 1);
  for (std::size_t j = 0; j < evidence.columns; ++j) {
    if (j > 0) belief = step(belief, review, chance_of_moving(rebuttal, j), false);
    observe(belief, j);
    for (std::size_t i = 0; i < belief.size(); ++i) posterior(i, j) = static_cast<float>(belief[i]);
  }
  belief.assign(evidence.rows, 1);
  for (std::size_t j = evidence.columns; j-- > 0;) {
    Belief both = belief;
    for (std::size_t i = 0; i < both.size(); ++i) both[i] *= posterior(i, j);
    normalise(both);
    for (std::size_t i = 0; i < both.size(); ++i) posterior(i, j) = static_cast<float>(both[i]);
    observe(belief, j);
    if (j > 0) belief = step(belief, review, chance_of_moving(rebuttal, j), true);
  }
  return posterior;
}

}  // namespace argmine::reviews
