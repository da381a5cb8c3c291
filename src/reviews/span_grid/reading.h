#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "argmine/pairs.h"
#include "reviews/outline/outline.h"
#include "reviews/outline/quotations.h"
#include "reviews/outline/range.h"
#include "reviews/outline/terms.h"
#include "reviews/span_grid/vocabulary.h"

namespace argmine::reviews {

// What the cues and the channels both need to know about one side of a document.
struct ReadSide {
  Outline outline;
  std::vector<std::vector<float>> weights;  // for each word: corpus idf times in-document idf
  std::vector<Terms> sentences;             // tf-idf over stems
  std::vector<Terms> paragraphs;
  std::vector<float> quoted;  // each sentence's share of words that the other side has too
  std::vector<Role> roles;

  std::size_t size() const { return outline.size(); }
  bool starts_paragraph(std::size_t i) const {
    return i == 0 || outline[i].paragraph != outline[i - 1].paragraph;
  }
};

using Reading = std::array<ReadSide, 2>;

// `roles` are the rebuttal's.
Reading read_document(std::array<Outline, 2> outlines, std::vector<Role> roles, const Vocabulary& vocabulary);
Reading read_document(const Passage& review, const Passage& rebuttal, const Vocabulary& vocabulary);

}  // namespace argmine::reviews
