#pragma once

#include <filesystem>
#include <string>

#include "support/json.h"

// What can be read off the JSON that `argmine crossval` writes for a tree model.
namespace argmine::trees {

// For each score that both runs have, the paired t-test over their folds, which must be the same.
Json compare_runs(const std::filesystem::path& first, const std::filesystem::path& second);

// The picture of a DBAP run's coefficients, or of those of a trained model's folder.
std::string draw_coefficients(const std::filesystem::path& path);

}  // namespace argmine::trees
