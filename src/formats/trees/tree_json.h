#pragma once

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "argmine/text_input.h"
#include "support/json.h"

// argmine's own JSON for trees. What it writes it reads back, also after a person has corrected it: roles,
// and the heads of discourse units, are worked out afresh.
namespace argmine::formats {

Json to_json(const ArgumentTree& tree);
Json to_json(const DiscourseTree& tree);

ArgumentTree argument_tree_from(const Json& record);
DiscourseTree discourse_tree_from(const Json& record);

// {"id", "text"}, {"id", "units": ["...", ...]}, or a tree, whose units are kept. "language" is optional.
TextInput text_input_from(const Json& record);

}  // namespace argmine::formats
