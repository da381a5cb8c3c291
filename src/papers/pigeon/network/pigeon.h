#pragma once

#include "papers/pigeon/tagging/kinds.h"

namespace argmine::reviews::pigeon {

// PIGEON (Sun et al. 2023).
std::shared_ptr<Network> make_pigeon(const Parts& parts);

}  // namespace argmine::reviews::pigeon
