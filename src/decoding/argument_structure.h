#pragma once

#include <string_view>
#include <vector>

#include "argmine/argument_tree.h"

// What follows from an argument tree's heads and functions.
namespace argmine::decoding {

std::string_view name_of(Function function);
std::string_view name_of(Role role);
std::string_view name_of(UnitKind kind);
std::string_view name_of(Finding::Kind kind);

// Each unit's dependents, in the order of the text.
std::vector<std::vector<std::size_t>> dependents_of(const ArgumentTree& tree);

struct Visit {
  std::size_t unit = 0;
  std::size_t depth = 0;
};

// The units as an outline lists them: the central claim, then each dependent with all that is under it.
// Heads that do not form one tree are bad input.
std::vector<Visit> outline_of(const ArgumentTree& tree);

// Gives the root the function `claim`, and every unit the role that its path to the root implies. A unit
// keeps its kind if that fits its place in the tree, and otherwise gets the usual one for that place.
// Heads that do not form one tree, and a claim that has a head, are bad input.
void complete(ArgumentTree& tree);

}  // namespace argmine::decoding
