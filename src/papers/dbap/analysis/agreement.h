#pragma once

#include <vector>

#include "papers/dbap/discourse_source.h"
#include "support/json.h"

// How far two versions of each text's discourse tree agree (the DBAP paper's Table 2). The results hold each
// kappa's mean over the texts and its deviation; a text of one unit has no relation, and is left out.
namespace argmine::trees {

// Between each text of a corpus and its paraphrase, with both trees reduced to the argument units.
Json paraphrase_agreement(const Corpus& corpus, const dbap::DiscourseSource& source, const Options& options);

// Between the trees that share an id, or between two single trees. They must have as many units.
Json tree_agreement(const std::vector<DiscourseTree>& first, const std::vector<DiscourseTree>& second);

// Each tree over the units of the argument tree that has its id and its text.
std::vector<DiscourseTree> reduce_to_arguments(std::vector<DiscourseTree> trees, const Corpus& corpus);

}  // namespace argmine::trees
