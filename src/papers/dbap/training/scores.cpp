#include "papers/dbap/training/scores.h"

#include "trees/training/evaluation.h"

namespace argmine::trees::dbap {

void Scores::add(const Example& example, const std::vector<Arc>& predicted) {
  arcs_.add(tree_of(example.text, example.units, example.gold),
            tree_of(example.text, example.units, predicted));
  if (!end_to_end_) return;
  merged_.add(example.sample->tree, merged_tree_of(example.text, example.units, predicted));
  for (std::size_t i = 0; i < predicted.size(); ++i) {
    const Arc& gold = example.gold[i];
    const std::size_t same_label = predicted[i].label == gold.label ? 1 : 0;
    labels_[static_cast<int>(gold.label)] += {same_label, 0, 1};
    labels_[static_cast<int>(predicted[i].label)] += {0, 1, 0};
    if (gold.label != Label::same_arg) labelled_ += {predicted[i].head == gold.head ? same_label : 0, 1, 1};
  }
}

Json Scores::to_json() const {
  Json scores = Json::object();
  add_scores(arcs_, end_to_end_ ? "same_arg_" : "", scores);
  if (!end_to_end_) return scores;
  // The paper leaves "same-arg" out wherever functions are scored.
  scores["same_arg_fu"] = metrics::rounded(metrics::macro_f1(std::span(labels_).first(label_count - 1)));
  scores["same_arg_las"] = metrics::rounded(labelled_.recall());
  scores["end_to_end_unit_f1"] = metrics::rounded(merged_.unit_f1());
  add_scores(merged_, "end_to_end_", scores);
  return scores;
}

}  // namespace argmine::trees::dbap
