#pragma once

#include <string>
#include <vector>

#include "learning/job.h"
#include "trees/training/corpus.h"

// The labelled texts that `argmine train` and `argmine crossval` read for a tree model.
namespace argmine::trees {

// Of the Microtexts it takes the folders that `data.languages` names.
CorpusChoice recipe_choice(const learning::Job& job);

// The same, but the job's language, if it has one, takes their place.
CorpusChoice corpus_choice(const learning::Job& job);

// The files of --dev, without paraphrases. Empty where the job has none.
Corpus read_dev_corpus(const learning::Job& job, CorpusChoice choice);

// The lines of a model card that count the training texts.
std::vector<std::string> describe(const Corpus& corpus);

}  // namespace argmine::trees
