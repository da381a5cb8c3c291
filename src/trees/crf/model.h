#pragma once

#include <vector>

#include "learning/recipe.h"
#include "trees/crf/crf.h"

namespace argmine::trees {

// The learned part of a tree model. The two classifiers read the CRF's unit features.
struct Model {
  static Model load(const learning::StoredModel& stored);
  // Adds its arrays to `stored`.
  void store(learning::StoredModel& stored) const;

  learning::Recipe recipe;
  Projections projections;
  Crf crf;
  Classifier starts;  // whether a discourse unit starts an argument unit, or joins the one before it
  Classifier claims;  // whether a unit reads as a central claim, wherever it stands
  learning::KeyIndex training_texts;  // see fingerprint()
};

// Stands for a text whatever its spaces and punctuation.
Key fingerprint(const std::string& text);

}  // namespace argmine::trees
