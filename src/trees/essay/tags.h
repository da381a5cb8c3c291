#pragma once

#include <array>
#include <vector>

#include "argmine/argument_tree.h"

namespace argmine::trees {

// From `none` to `conclusion`. Stored models depend on their order.
constexpr std::size_t kind_count = 8;
constexpr std::size_t index_of(UnitKind kind) { return static_cast<std::size_t>(kind) - 1; }
constexpr UnitKind kind_at(std::size_t index) { return static_cast<UnitKind>(index + 1); }

// A phrase starts a span of some kind, or goes on with one. What has no kind only ever starts.
constexpr std::size_t essay_tag_count = 2 * kind_count - 1;
constexpr int tag_of(UnitKind kind, bool starts) {
  return kind == UnitKind::none ? 0 : 2 * static_cast<int>(index_of(kind)) - (starts ? 1 : 0);
}

using KindOdds = std::array<double, kind_count>;

// What the essay model says of a phrase. All are probabilities.
struct PhraseOdds {
  KindOdds kinds{};
  KindOdds starts{};  // that a span of that kind starts here
  double thesis = 0;  // these sum to 1 over a text
  double ineffective = 0;
};

struct Tagging {
  std::vector<PhraseOdds> phrases;
  double argues = 0;  // that the text has a thesis
};

}  // namespace argmine::trees
