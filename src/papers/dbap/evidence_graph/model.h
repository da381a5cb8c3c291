#pragma once

#include <array>
#include <vector>

#include "argmine/argument_tree.h"
#include "learning/recipe.h"
#include "papers/dbap/evidence_graph/features.h"

namespace argmine::trees::evidence_graph {

struct Example {
  const ArgumentTree* tree = nullptr;
  TextFeatures features;
};

// The Evidence Graph of Peldszus and Stede 2015: classifiers of the central claim, roles, functions and
// attachment, whose mean probability scores each labelled arc.
class Model {
 public:
  Model(const learning::Recipe& recipe, const std::vector<const Example*>& examples);

  // The example's text and units with the best tree.
  ArgumentTree parse(const Example& example) const;

 private:
  FeatureSpace unit_space_;
  FeatureSpace pair_space_;
  Classifier opponent_;
  std::array<Classifier, 3> functions_;  // each against the rest; the first also tells the central claim
  Classifier attached_;
};

}  // namespace argmine::trees::evidence_graph
