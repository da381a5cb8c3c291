#pragma once

#include <cstddef>
#include <vector>

#include "argmine/passage.h"

namespace argmine::encoder {

// A stretch of a text's tokens that the model reads at once, and the part of it whose states are used.
struct Window {
  Span read;
  Span kept;
};

// The fewest windows of at most `capacity` tokens that overlap by a quarter of that, all of nearly one size.
// Each token is kept once, from the window in which it has more context.
inline std::vector<Window> plan_windows(std::size_t tokens, std::size_t capacity) {
  if (tokens == 0) return {};
  if (tokens <= capacity) return {{{0, tokens}, {0, tokens}}};
  const std::size_t overlap = capacity / 4, step = capacity - overlap, rest = tokens - overlap;
  const std::size_t count = (rest + step - 1) / step;
  std::vector<Window> windows;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t start = rest * i / count, next = rest * (i + 1) / count;
    windows.push_back({{start, next + overlap},
                       {i == 0 ? 0 : start + overlap / 2, i + 1 == count ? tokens : next + overlap / 2}});
  }
  return windows;
}

}  // namespace argmine::encoder
