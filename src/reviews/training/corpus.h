#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/reviews/pair_record.h"
#include "learning/job.h"

namespace argmine::reviews {

using Records = std::vector<formats::PairRecord>;

// Whether its bounds are those that a model should predict.
inline bool is_standard(formats::Labelling labelling) {
  return labelling == formats::Labelling::standard || labelling == formats::Labelling::quotations;
}

// Where a response retells the decision, many of its points were not found.
inline bool is_well_labelled(const formats::PairRecord& record) {
  const ArgumentPairs& document = record.document;
  return record.labelling != formats::Labelling::quotations ||
         5 * document.pairs.size() >= 4 * document.rebuttal.arguments.size();
}

struct Corpus {
  Records train;
  Records dev;

  // Changes with any training text or label.
  std::uint64_t fingerprint() const;
};

// Reads a job's data. In a folder, what is named `train...` is for training, `dev...` is held out, and
// `test...` is never read; a folder with no such names is all for training.
Corpus read_corpus(const learning::Job& job);

// The fold of each record. The reviews of one submission share a fold.
std::vector<std::size_t> assign_folds(const Records& records, std::size_t folds, std::uint64_t seed);

// Drops from `train` every review that `held_out` has too, in any corpus's spelling, and the other reviews
// of the same submissions.
void drop_overlap(Records& train, const Records& held_out);

}  // namespace argmine::reviews
