#pragma once

#include <functional>
#include "reviews/span_grid/word_table.h"
#include "reviews/training/corpus.h"

namespace argmine::reviews {

// Each stem's mean state in the encoder, in fewer dimensions, and the longer the rarer the stem is. It reads
// a recipe's [table].
WordTable distil_words(const Records& records, const encoder::SpanEncoder& encoder, const learning::Job& job);

// How often a reply lies nearer to its own point than to the document's others, in percent.
double match_accuracy(const Records& records,
                      const std::function<TokenStates(const Outline&, const Outline&)>& read, int threads);

}  // namespace argmine::reviews
