#pragma once

#include "learning/job.h"
#include "reviews/letters/model.h"
#include "reviews/training/corpus.h"

// Training and scoring the model that splits letters. Both set labelled pairs as letters themselves.
namespace argmine::letters {

// Writes the model's folder, and returns its dev scores.
Json train(const learning::Job& job);

// For each form in which the documents are set, the F1 of comments with their replies.
Json evaluate(const Model& model, const reviews::Records& gold, const Options& options);

}  // namespace argmine::letters
