#pragma once

#include "encoder/span_encoder.h"
#include "learning/job.h"
#include "reviews/labels/model.h"
#include "reviews/training/corpus.h"

namespace argmine::labels {

// Writes the model's folder, and returns its dev scores.
Json train(const learning::Job& job);

}  // namespace argmine::labels

// Scoring the models of sentence labels.
namespace argmine::reviews {

using SideLabels = std::array<std::vector<SentenceLabels>, 2>;

// A record with no sentence labels is bad input.
SideLabels gold_labels(const formats::PairRecord& record);
labels::Input label_input(const ArgumentPairs& document, const encoder::SpanEncoder& encoder,
                          std::size_t window_words, bool vectors_from_last);

Json evaluate_labels(const labels::Model& model, const encoder::SpanEncoder& encoder, const Options& options,
                     const Records& gold);
// `model` is "lite", "base" or a folder. Empty means `base`, or `lite` with a notice where its encoder is
// missing.
Json evaluate_labels(const std::string& model, const Options& options, const Records& gold);

// Predictions are matched to the gold records by id, and must have their sentences.
Json evaluate_label_predictions(const Records& predictions, const Records& gold);

}  // namespace argmine::reviews
