#pragma once

#include <optional>
#include <string>

#include "papers/dbap/model.h"
#include "papers/dbap/unit_encoder.h"
#include "trees/parser.h"
#include "trees/reader.h"

namespace argmine::trees::dbap {

// A biaffine model with all that it needs for raw text. Our parser makes the discourse tree. A model that was
// trained on gold units cannot find units, so the shipped `lite` tree model does that for it.
class Pipeline final : public Parser {
 public:
  Pipeline(const learning::StoredModel& stored, const Options& options, encoder::Cache cache);

  std::vector<TextTrees> parse(std::span<const TextInput> inputs) const override;

 private:
  TextTrees parse_one(const TextInput& input) const;

  UnitEncoder encoder_;
  Model model_;
  Reader reader_;
  std::optional<TreeParser> segmenter_;
};

}  // namespace argmine::trees::dbap
