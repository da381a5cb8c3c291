#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace argmine::decoding {

// Each row's column in a one-to-one matching of least total cost, by the Hungarian method. `costs` is
// size x size.
std::vector<std::size_t> cheapest_assignment(std::span<const int> costs, std::size_t size);

}  // namespace argmine::decoding
