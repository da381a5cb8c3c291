#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "argmine/pairs.h"

namespace argmine::labels {

// One of the five questions that DISAPERE (Kennard et al. 2022) asks of a sentence.
struct Head {
  std::string_view name;  // in scores and recipes
  std::size_t side;       // 0 for the review, 1 for the rebuttal
  std::string SentenceLabels::* field;
  std::vector<std::string_view> classes;  // stored models depend on their order

  // The count of classes for an unknown name.
  std::size_t index_of(std::string_view label) const {
    return std::ranges::find(classes, label) - classes.begin();
  }
};

enum HeadIndex : std::size_t { review_action, aspect, polarity, stance, rebuttal_action, head_count };

inline const std::array<Head, head_count> heads = {{
    {"review_action",
     0,
     &SentenceLabels::action,
     {"none", "evaluative", "request", "fact", "structuring", "social", "other"}},
    {"aspect",
     0,
     &SentenceLabels::aspect,
     {"none", "substance", "clarity", "soundness-correctness", "originality", "motivation-impact",
      "meaningful-comparison", "replicability", "other"}},
    {"polarity", 0, &SentenceLabels::polarity, {"none", "negative", "positive"}},
    {"stance", 1, &SentenceLabels::stance, {"nonarg", "concur", "dispute", "other"}},
    {"rebuttal_action",
     1,
     &SentenceLabels::action,
     {"none", "answer", "done", "by-cr", "future", "concede-criticism", "accept-praise", "reject-criticism",
      "mitigate-criticism", "reject-request", "refute-question", "contradict-assertion", "structuring",
      "summary", "social", "followup", "other"}},
}};

// In DISAPERE, a rebuttal sentence's action settles its stance.
inline std::string_view stance_of(std::string_view action) {
  const auto& actions = heads[rebuttal_action];
  const std::size_t index = actions.index_of(action);
  if (action == "none") return "other";
  if (index < actions.index_of("reject-criticism")) return "concur";
  return index < actions.index_of("structuring") ? "dispute" : "nonarg";
}

// What a model says of a document.
struct Prediction {
  std::array<std::vector<SentenceLabels>, 2> labels;
  // For each head: sentences x classes. The labels favour rare classes, and these do not.
  std::array<std::vector<float>, head_count> probabilities;
  float explained_weight = 1;  // the recipe's decoding.explained

  float probability(HeadIndex head, std::size_t sentence, std::string_view label) const {
    return probabilities[head].at(sentence * heads[head].classes.size() + heads[head].index_of(label));
  }
};

}  // namespace argmine::labels
