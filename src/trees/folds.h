#pragma once

#include <set>
#include <string>
#include <vector>

#include "learning/recipe.h"
#include "support/json.h"
#include "trees/corpus.h"

// The cross-validation protocol that every model of argument trees shares.
namespace argmine::trees {

// The ids of the texts that a fold tests.
using Fold = std::set<std::string>;

// The published folds, or else a seeded partition. For tuning, the partition is of the texts that no
// published fold tests, so that choosing settings by it never looks at a test text's score.
std::vector<Fold> choose_folds(const Corpus& corpus, const learning::Recipe& recipe);

// The one asked for, or else the commonest, and English on a tie.
std::string test_language(const Corpus& corpus, const std::string& asked);

// The places of the samples that a fold scores: its texts in the language, without their paraphrases.
std::vector<std::size_t> tested_samples(const Corpus& corpus, const Fold& fold, const std::string& language);

// Each score's mean over the folds and its deviation under "KEY_std". "per_fold" keeps the scores themselves,
// with a checksum of the folds, for a paired test.
Json summarise(const std::vector<Json>& scores, const std::vector<Fold>& folds);

}  // namespace argmine::trees
