#pragma once

#include <array>
#include <string_view>

#include "metrics/counts.h"

namespace argmine::metrics {

// Corpus BLEU with one reference, over words and punctuation marks as they are written, without smoothing.
class Bleu {
 public:
  void add(std::string_view reference, std::string_view translation);
  // As a percentage.
  double score() const;

 private:
  std::array<Counts, 4> grams_;
};

}  // namespace argmine::metrics
