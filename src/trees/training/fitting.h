#pragma once

#include <optional>
#include <vector>

#include "learning/job.h"
#include "trees/crf/model.h"
#include "trees/reader.h"
#include "trees/training/corpus.h"

namespace argmine::trees {

// A labelled text, prepared once for all the models that learn from it or are scored on it.
struct Lesson {
  const Sample* sample = nullptr;
  Prepared with_units;
  std::optional<Prepared> running;  // paraphrases have none: their units were translated one by one
};

// The reader for a recipe that is yet to be trained.
Reader reader_for(const learning::Job& job);

std::vector<Lesson> prepare_lessons(const Corpus& corpus, const Reader& reader, const Options& options);

std::vector<const Lesson*> all_of(const std::vector<Lesson>& lessons);

// With `start`, the new model keeps that one's features, and is drawn towards its weights and not towards
// zero.
Model fit_model(const learning::Recipe& recipe, const std::vector<const Lesson*>& lessons,
                const Model* start = nullptr);

}  // namespace argmine::trees
