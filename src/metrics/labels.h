#pragma once

#include <map>
#include <string>

#include "metrics/counts.h"

namespace argmine::metrics {

// Scores one label for each item, as percentages.
class LabelScores {
 public:
  void add(const std::string& gold, const std::string& predicted) {
    ++classes_[gold].gold;
    ++classes_[predicted].predicted;
    if (gold == predicted) ++classes_[gold].correct;
  }

  // The mean F1 of every class that is in the gold labels or the predictions, however rare.
  double macro_f1() const {
    double sum = 0;
    for (const auto& [name, counts] : classes_) sum += counts.f1();
    return classes_.empty() ? 0 : sum / static_cast<double>(classes_.size());
  }

  double accuracy() const {
    Counts all;
    for (const auto& [name, counts] : classes_) all += counts;
    return all.recall();
  }

  const std::map<std::string, Counts>& classes() const { return classes_; }

 private:
  std::map<std::string, Counts> classes_;
};

}  // namespace argmine::metrics
