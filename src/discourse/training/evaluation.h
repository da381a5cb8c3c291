#pragma once

#include <filesystem>
#include <vector>

#include "discourse/pipeline.h"
#include "support/json.h"

namespace argmine::discourse {

// The trees to score on: a treebank's test/ part, or whatever the path holds.
std::vector<DiscourseTree> read_test_trees(const std::filesystem::path& path,
                                           const formats::ReadSettings& settings);

// Parseval from running text, and from the gold units under keys that start with "given_units_".
Json evaluate(const Pipeline& pipeline, const std::vector<DiscourseTree>& gold);

// Parseval of trees that were parsed before, paired by id.
Json evaluate(const std::vector<DiscourseTree>& predicted, const std::vector<DiscourseTree>& gold);

}  // namespace argmine::discourse
