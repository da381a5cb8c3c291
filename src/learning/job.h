#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "argmine/options.h"
#include "learning/recipe.h"

namespace argmine::learning {

// What `argmine train` or `argmine crossval` asks of a task.
struct Job {
  Recipe recipe;
  std::vector<std::filesystem::path> data;  // files, or a corpus's root
  std::vector<std::filesystem::path> dev;   // held-out files, where the data has no dev part of its own
  std::filesystem::path output;             // the model's folder; empty in cross-validation
  std::string start_from;                   // "lite", "base" or a folder; empty to start afresh
  std::string language;                     // "en", "ru" or empty
  Options options;
  std::string encoding;  // of the data, as for text::decode
  bool force = false;    // whether the model may replace files that training did not write
};

}  // namespace argmine::learning
