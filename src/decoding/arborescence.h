#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace argmine::decoding {

// The heads of the best tree that has one root, by Chu-Liu-Edmonds in Tarjan's quadratic form. `scores` is
// units x units and finite: row i holds unit i's score for each head, and on the diagonal for being the root.
std::vector<std::optional<std::size_t>> best_arborescence(std::span<const float> scores, std::size_t units);

}  // namespace argmine::decoding
