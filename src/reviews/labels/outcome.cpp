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
constexpr std::string_view explained = "explained";

}  // namespace

std::vector<std::size_t> reply_sentences(const ArgumentPairs& document, std::size_t point) {
  std::vector<std::size_t> sentences;
  for (const ArgumentPair& pair : document.pairs) {
    const Argument& reply = document.rebuttal.arguments[pair.rebuttal];
    for (std::size_t j = reply.first; j <= reply.last && pair.review == point; ++j) sentences.push_back(j);
  }
  return sentences;
}

std::string_view outcome_of(const std::vector<SentenceLabels>& labels,
                            const std::vector<std::size_t>& sentences) {
  for (const Outcome& outcome : telling_outcomes) {
    for (const std::size_t j : sentences) {
      if (std::ranges::count(outcome.actions, labels.at(j).action) > 0) return outcome.name;
    }
  }
  return sentences.empty() ? "" : explained;
}

// A reply's sentences are far from independent, so an outcome is as likely as its likeliest sentence.
std::string_view likeliest_outcome(const Prediction& prediction, const std::vector<std::size_t>& sentences) {
  if (sentences.empty()) return "";
  std::pair<float, std::string_view> best;
  float undecided = 1;
  for (const Outcome& outcome : telling_outcomes) {
    float chance = 0;
    for (const std::size_t j : sentences) {
      float own = 0;
      for (const std::string_view action : outcome.actions)
        own += prediction.probability(rebuttal_action, j, action);
      chance = std::max(chance, own);
    }
    best = std::max(best, {undecided * chance, outcome.name});
    undecided *= 1 - chance;
  }
  return undecided > best.first ? explained : best.second;
}

}  // namespace argmine::labels
