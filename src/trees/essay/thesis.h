#pragma once

#include <utility>
#include <vector>

#include "trees/crf/features.h"

// Finds the thesis of a text of several paragraphs. No corpus here has such texts, so this weighs what the
// model learned of short texts against what marks a thesis in an essay, by weights that are set, not trained.
namespace argmine::trees {

struct ThesisClues {
  std::vector<Piece> paragraphs;
  std::vector<double> claim_log_odds;      // for each unit
  std::vector<double> root_probabilities;  // for each unit, within its paragraph
  std::vector<std::uint64_t> title;        // its topic; empty without one
};

struct Thesis {
  std::size_t unit = 0;
  double probability = 0;
  // Later units that say it again, one for a paragraph at most, each with how far its words match.
  std::vector<std::pair<std::size_t, double>> restatements;
};

Thesis find_thesis(const Evidence& evidence, const ThesisClues& clues);

}  // namespace argmine::trees
