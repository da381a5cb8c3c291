#pragma once

#include <array>
#include <vector>

#include "labels/input.h"
#include "pairs/quotations.h"
#include "pairs/token_states.h"

namespace argmine::pairs {

// What a label model reads. `tokens` has the layers that labels::Model::layers() names, or none.
labels::Input label_input(const std::array<Outline, 2>& outlines, const std::vector<Role>& roles,
                          const TokenStates& tokens);

}  // namespace argmine::pairs
