#pragma once

#include <vector>

#include "reviews/outline/table.h"
#include "reviews/outline/token_states.h"
#include "reviews/span_grid/reading.h"

namespace argmine::reviews {

constexpr std::size_t meaning_channel_count = 4;
constexpr std::size_t paragraph_channel_count = 3;
constexpr std::size_t meaning_cue_count = 3;

// What an encoder, or a table of words, adds to a document's features.
struct Meaning {
  // For each sentence: its mean token state, then its cosines to the two sentences before it and to the
  // document as a whole.
  Table vectors;
  // The sentences' cosine; how well each token of one is matched in the other, both ways; close token pairs.
  // With `paragraphs`, also the cosines of their paragraphs, to each other and to the other sentence.
  std::vector<Table> channels;
};

// It reads the first of the layers.
Meaning read_meaning(const Reading& reading, TokenStates encoded, bool paragraphs);

}  // namespace argmine::reviews
