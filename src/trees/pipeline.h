#pragma once

#include <string>

#include "learning/job.h"
#include "trees/model.h"
#include "trees/reader.h"

namespace argmine::trees {

// A tree model with the discourse model and the encoder that it reads.
struct Pipeline {
  // `name` is "lite", "base", a folder, or empty for the default.
  static Pipeline open(const std::string& name, const Options& options, discourse::WordEncoder::Cache cache);
  void save(const std::filesystem::path& folder, const std::string& card) const;

  // The encoder in use, if there is one.
  std::optional<encoder::EncoderName> encoder() const;

  std::string name;
  Model model;
  Reader reader;
  Options options;
};

// The reader for a recipe that is yet to be trained.
Reader reader_for(const learning::Job& job);

}  // namespace argmine::trees
