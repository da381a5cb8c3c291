#pragma once

#include <variant>

#include "trees/dbap/pipeline.h"
#include "trees/pipeline.h"

namespace argmine::trees {

using AnyPipeline = std::variant<Pipeline, dbap::Pipeline>;

// `name` is "lite", "base", a folder of either kind of model, or empty for the default. It is defined in
// pipeline.cpp, since one more file that includes libtorch would slow the build.
AnyPipeline open_pipeline(const std::string& name, const Options& options,
                          discourse::WordEncoder::Cache cache);

}  // namespace argmine::trees
