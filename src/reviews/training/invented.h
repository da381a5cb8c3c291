#pragma once

#include "formats/reviews/pair_record.h"
#include "reviews/training/phrases.h"

// Short points and replies from model-written phrases, of kinds that people write and the corpora lack.
namespace argmine::reviews {

struct InventedSentence {
  std::u32string text;
  SentenceLabels labels;  // an empty one is unknown
};

struct InventedItem {
  InventedSentence point;
  std::vector<InventedSentence> reply;
};

InventedItem invent_item(Random& random);
// A few of them as a review and its rebuttal, with sentence labels.
formats::PairRecord invent_labelled(Random random);

}  // namespace argmine::reviews
