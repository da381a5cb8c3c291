#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "argmine/discourse_tree.h"
#include "trees/reader.h"
#include "trees/training/corpus.h"

namespace argmine::trees::dbap {

struct DiscourseSource {
  // "predicted" or "gold" for those of the Microtexts, a folder of the user's, "own" for our parser's, or
  // "auto" for "predicted" where the data has them and "own" elsewhere.
  std::string trees;
  std::string model;  // our parser's: "lite", "base" or a folder
  std::vector<std::filesystem::path> data;
  encoder::Cache cache = encoder::Cache::off;
};

// A discourse tree for each sample, whose units point into the sample's text. A file serves the sample whose
// id and text it has. Our parser reads the samples that are left, with a notice.
std::vector<DiscourseTree> discourse_trees(const std::vector<Sample>& samples, const DiscourseSource& source,
                                           const Options& options);

// Our discourse parser, on its own encoder whichever one the options name.
Reader discourse_reader(const std::string& model, Options options, encoder::Cache cache);

}  // namespace argmine::trees::dbap
