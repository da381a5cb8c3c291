#pragma once

#include "formats/trees/labelled_essay.h"
#include "trees/parser.h"

// Scores trees against essays whose spans have kinds. docs/results.md defines each score.
namespace argmine::trees {

// A shipped model is not scored on its own training texts, and any other only with a notice.
Json evaluate(const Parser& parser, std::vector<formats::LabelledEssay> gold);
// Scores trees that were parsed before, paired by id.
Json evaluate(const std::vector<ArgumentTree>& predicted, const std::vector<formats::LabelledEssay>& gold);

}  // namespace argmine::trees
