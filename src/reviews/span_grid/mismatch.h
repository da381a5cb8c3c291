#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace argmine::reviews {

// How a review and a rebuttal stand to each other. Stored models depend on the order.
enum class Mismatch : std::uint8_t { none, unrelated, swapped, same };
// As ArgumentPairs::mismatch has them.
constexpr std::array<std::string_view, 4> mismatch_names = {"", "unrelated", "swapped", "same"};

}  // namespace argmine::reviews
