#pragma once

#include <functional>
#include <span>

#include "learning/job.h"
#include "trees/training/corpus.h"

namespace argmine::trees {

// The ids of the texts that a fold leaves out of training, in every language and version.
using Fold = std::set<std::string>;

// The cross-validation that every model of argument trees shares. Make it before the costly steps, since it
// checks the job's language and folds.
class CrossValidation {
 public:
  CrossValidation(const learning::Job& job, const Corpus& corpus);

  // Scores a trained model on the samples at these places in the corpus.
  using Score = std::function<Json(std::span<const std::size_t> samples)>;
  using Train = std::function<Score(std::size_t fold, const Fold& held_out)>;

  // Each score's mean over the folds, in the job's language, and its deviation under "KEY_std". "per_fold"
  // keeps the scores themselves, with a checksum of the folds, for a paired test. The same models' scores in
  // the corpus's other languages come under "other_languages". `train` runs on up to `threads` folds at once.
  Json run(const Train& train, int threads) const;
  std::size_t size() const { return folds_.size(); }

 private:
  std::string recipe_;
  const Corpus& corpus_;
  std::string language_;
  std::vector<Fold> folds_;
};

}  // namespace argmine::trees
