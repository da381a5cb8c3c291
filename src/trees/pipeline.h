#pragma once

#include <string>

#include "trees/crf/model.h"
#include "trees/parser.h"
#include "trees/reader.h"

namespace argmine::trees {

// A tree model with the discourse model, the essay model and the encoder that it reads.
class Pipeline final : public Parser {
 public:
  Pipeline(std::string name, Model model, Reader reader, Options options)
      : Parser(std::move(name), std::move(options)), model(std::move(model)), reader(std::move(reader)) {}
  static std::unique_ptr<Parser> open(const learning::StoredModel& stored, const Options& options,
                                      encoder::Cache cache);
  // An essay model, with the tree model that its recipe names.
  static std::unique_ptr<Parser> open_essay_model(const learning::StoredModel& stored, const Options& options,
                                                  encoder::Cache cache);

  std::vector<TextTrees> parse(std::span<const TextInput> inputs) const override;
  bool learned_from(const std::string& text) const override {
    const Key own = fingerprint(text);
    return model.training_texts.find(own) || reader.tagger().training_texts.find(own);
  }
  void save(const std::filesystem::path& folder, const std::string& card) const;

  Model model;
  Reader reader;
};

learning::StoredModel tree_model_for(const learning::Recipe& essay_recipe);

// With the path in its setting `TASK.model` made absolute, so that a stored model finds that one from any
// folder. One that does not open is bad input.
learning::Recipe anchored(learning::Recipe recipe, const std::string& task);

}  // namespace argmine::trees
