#pragma once

#include <array>
#include <memory>
#include <vector>

#include "encoder/encoder.h"
#include "formats/reviews/pair_record.h"
#include "reviews/outline/range.h"
#include "reviews/outline/table.h"
#include "reviews/outline/token_states.h"
#include "reviews/span_grid/reading.h"
#include "reviews/span_grid/vocabulary.h"
#include "reviews/span_grid/word_table.h"

namespace argmine::reviews {

// All that the network reads of a document. Sentences are numbered through both sides, the review's first.
struct Features {
  std::size_t review = 0;  // counts of sentences
  std::size_t rebuttal = 0;
  Table cues;     // a row for each sentence, with its channels' maxima and means
  Table vectors;  // the encoder's, a row for each sentence; empty without one
  Table cells;    // a row for each cell of the grid, review sentence by review sentence
  // For each bag: the embedding rows of all sentences, and where each sentence's start.
  std::array<std::vector<std::int64_t>, bag_count> bags;
  std::array<std::vector<std::int64_t>, bag_count> bag_starts;
  // A span needs one sentence that has words.
  std::vector<bool> substantial;

  std::size_t size() const { return review + rebuttal; }
};

struct FeatureReader {
  Vocabulary vocabulary;
  encoder::SpanEncoder encoder;
  WordTable words;  // in place of an encoder
  std::size_t window_words = 0;
  bool paragraphs = false;    // the recipe's network.paragraphs
  bool only_content = false;  // and network.only_content

  Features read(const Passage& review, const Passage& rebuttal, formats::Labelling labelling) const;
  // `encoded` is the encoder's pass over the document, if the caller has made it already.
  Features read(const Reading& reading, formats::Labelling labelling, TokenStates encoded) const;

  // The widths of the tables that `read` gives.
  std::size_t cue_width() const;
  std::size_t vector_width() const;
  std::size_t cell_width() const;
};

}  // namespace argmine::reviews
