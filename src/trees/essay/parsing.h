#pragma once

#include "argmine/argument_tree.h"
#include "trees/crf/model.h"
#include "trees/reader.h"

namespace argmine::trees {

// The least probability of being a claim at which the root counts as one.
double clear_claim_threshold(const learning::Recipe& recipe);

// Finds the units, unless they were given, and builds the tree over them. The CRF alone parses one short
// paragraph, and the essay model guides it in any other text.
// The tree's id and model are left for the caller to fill in.
ArgumentTree parse(const Model& model, const Reader& reader, const Prepared& text);

}  // namespace argmine::trees
