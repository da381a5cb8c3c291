#pragma once

#include "argmine/argument_tree.h"
#include "trees/model.h"
#include "trees/reader.h"

namespace argmine::trees {

// Joins discourse units into argument units, unless the units were given, and builds the tree over them.
// The tree's id and model are left for the caller to fill in.
ArgumentTree parse(const Model& model, const Reader& reader, const Prepared& text);

}  // namespace argmine::trees
