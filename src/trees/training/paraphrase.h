#pragma once

#include <string>
#include <vector>

#include "argmine/argument_tree.h"

namespace argmine::trees {

// Sends every unit, one to a line, through the shell commands in turn, and returns the trees over the new
// units. Ids, arcs and paragraph breaks are kept; text outside the units is not. A command that fails, or
// gives another number of lines or a blank one, is bad input.
std::vector<ArgumentTree> paraphrase(std::vector<ArgumentTree> trees,
                                     const std::vector<std::string>& commands);

// Corpus BLEU, unit by unit. Each tree needs a reference with its id and its number of units.
double bleu(const std::vector<ArgumentTree>& trees, const std::vector<ArgumentTree>& references);

}  // namespace argmine::trees
