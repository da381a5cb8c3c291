#pragma once

#include "trees/essay/tagger.h"

// From the odds of an essay's phrases to its units.
namespace argmine::trees {

struct MarkedUnit {
  Span span;
  UnitKind kind = UnitKind::none;  // the likeliest, once the recipe's favours are applied
  KindOdds odds{};
  bool needs_work = false;
};

struct Marking {
  std::vector<MarkedUnit> units;
  std::size_t thesis = 0;  // the best of them, even in a text that has none
  double thesis_probability = 0;
  std::vector<LeftOut> left_out;
};

// A span of evidence gives a unit for each sentence, and any other span one unit for each paragraph.
Marking mark_units(std::span<const Phrase> phrases, const Tagging& tagging, const EssaySettings& settings);

// The same for units that the user gave, all of which are kept.
Marking mark_given_units(const std::vector<UnitEvidence>& units, std::span<const Phrase> phrases,
                         const Tagging& tagging, const EssaySettings& settings);

}  // namespace argmine::trees
