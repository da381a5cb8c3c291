#pragma once

#include "discourse/model.h"

namespace argmine::discourse {

// A model with its encoder, ready for text.
struct Pipeline {
  // `name` is "lite", "base", a folder, or empty for the default.
  static Pipeline open(const std::string& name, const Options& options);

  Model model;
  encoder::SpanEncoder encoder;
  Options options;
};

}  // namespace argmine::discourse
