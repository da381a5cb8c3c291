#pragma once

#include <array>
#include <vector>

#include "reviews/labels/input.h"
#include "reviews/outline/quotations.h"
#include "reviews/outline/token_states.h"

namespace argmine::reviews {

// What a label model reads. `tokens` has the layers that labels::Model::layers() names, or none.
labels::Input label_input(const std::array<Outline, 2>& outlines, const std::vector<Role>& roles,
                          const TokenStates& tokens, bool vectors_from_last);

}  // namespace argmine::reviews
