#pragma once

#include <string>

#include "argmine/tree_parser.h"
#include "learning/job.h"
#include "trees/model.h"
#include "trees/reader.h"

namespace argmine::trees {

// A tree model with the discourse model and the encoder that it reads.
struct Pipeline {
  TextTrees parse(const TextInput& input) const;
  std::vector<TextTrees> parse(std::span<const TextInput> inputs) const;
  void save(const std::filesystem::path& folder, const std::string& card) const;

  // The encoder in use, if there is one.
  std::optional<encoder::EncoderName> encoder() const;

  std::string name;
  Model model;
  Reader reader;
  Options options;
};

// The encoder that a job's recipe or options name, if any.
std::optional<encoder::EncoderName> encoder_named_by(const learning::Job& job);

// With the path of its discourse model made absolute, so that a stored model finds it from any folder. A
// discourse model that does not open is bad input.
learning::Recipe with_discourse_anchored(learning::Recipe recipe);

// The reader for a recipe that is yet to be trained.
Reader reader_for(const learning::Job& job);

}  // namespace argmine::trees
