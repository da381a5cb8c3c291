#pragma once

#include "learning/job.h"
#include "support/json.h"
#include "trees/corpus.h"

namespace argmine::trees {

// The lines of a model card that count the training texts.
std::vector<std::string> describe(const Corpus& corpus);

// What a job's recipe asks for of a corpus.
CorpusChoice corpus_choice(const learning::Job& job);

// Trains a tree model and writes its folder. Returns its scores on the job's dev files.
Json train(const learning::Job& job);

}  // namespace argmine::trees
