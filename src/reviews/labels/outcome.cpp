#include "reviews/labels/outcome.h"

namespace argmine::labels {
namespace {

struct Outcome {
  std::string_view name;
  std::vector<std::string_view> actions;
};

const std::array<Outcome, 4> telling_outcomes = {
    {{"done", {"done"}},
     {"promised", {"by-cr"}},
     {"declined", {"reject-request", "future"}},
     {"disputed", {"reject-criticism", "refute-question", "contradict-assertion"}}}};

}  // namespace

std::string_view outcome_of(const std::vector<std::string_view>& actions) {
  for (const Outcome& outcome : telling_outcomes) {
    if (std::ranges::find_first_of(actions, outcome.actions) != actions.end()) return outcome.name;
  }
  return actions.empty() ? "" : "explained";
}

// A reply's sentences are far from independent, so an outcome is as likely as its likeliest sentence.
std::string_view telling_action(const Prediction& prediction, const std::vector<std::size_t>& sentences) {
  std::pair<float, std::string_view> best;
  float undecided = 1;
  for (const Outcome& outcome : telling_outcomes) {
    std::pair<float, std::string_view> own;
    for (const std::size_t j : sentences) {
      const auto chance = [&](std::string_view action) {
        return prediction.probability(rebuttal_action, j, action);
      };
      float sum = 0;
      for (const std::string_view action : outcome.actions) sum += chance(action);
      own = std::max(own, {sum, std::ranges::max(outcome.actions, {}, chance)});
    }
    best = std::max(best, {undecided * own.first, own.second});
    undecided *= 1 - own.first;
  }
  if (best.first > prediction.explained_weight * undecided) return best.second;
  for (const std::string_view action : {"mitigate-criticism", "concede-criticism", "followup"}) {
    if (std::ranges::any_of(sentences,
                            [&](std::size_t j) { return prediction.labels[1][j].action == action; }))
      return action;
  }
  return "answer";
}

}  // namespace argmine::labels
