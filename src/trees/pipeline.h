#pragma once

#include <string>

#include "trees/crf/model.h"
#include "trees/parser.h"
#include "trees/reader.h"

namespace argmine::trees {

// A tree model with the discourse model and the encoder that it reads.
class Pipeline final : public Parser {
 public:
  Pipeline(std::string name, Model model, Reader reader, Options options)
      : Parser(std::move(name), std::move(options)), model(std::move(model)), reader(std::move(reader)) {}
  static std::unique_ptr<Parser> open(const learning::StoredModel& stored, const Options& options,
                                      encoder::Cache cache);

  std::vector<TextTrees> parse(std::span<const TextInput> inputs) const override;
  bool learned_from(const std::string& text) const override {
    return model.training_texts.find(fingerprint(text)).has_value();
  }
  void save(const std::filesystem::path& folder, const std::string& card) const;

  Model model;
  Reader reader;
};

// With the path of its discourse model made absolute, so that a stored model finds it from any folder. A
// discourse model that does not open is bad input.
learning::Recipe with_discourse_anchored(learning::Recipe recipe);

}  // namespace argmine::trees
