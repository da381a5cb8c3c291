#pragma once

#include <functional>

#include "learning/recipe.h"
#include "papers/pigeon/tagging/frozen_encoder.h"

namespace argmine::reviews::pigeon {

// Gives a document its relation matrix R.
using GraphSource = std::function<Table(const Document&)>;

// The one that a recipe's [graph] table names. `encoder` must outlast it.
GraphSource open_graph_source(const learning::Recipe& recipe, const FrozenEncoder& encoder,
                              const Options& options, encoder::Cache cache);

}  // namespace argmine::reviews::pigeon
