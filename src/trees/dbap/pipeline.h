#pragma once

#include <optional>
#include <string>

#include "argmine/tree_parser.h"
#include "trees/dbap/model.h"
#include "trees/dbap/unit_encoder.h"
#include "trees/reader.h"

namespace argmine::trees::dbap {

// A biaffine model with all that it needs for raw text. Our parser makes the discourse tree. A model that was
// trained on gold units cannot find units, so the shipped `lite` tree model does that for it.
struct Pipeline {
  TextTrees parse(const TextInput& input) const;

  std::string name;
  UnitEncoder encoder;
  Model model;
  Reader reader;
  std::optional<TreeParser> segmenter;
  Options options;
};

}  // namespace argmine::trees::dbap
