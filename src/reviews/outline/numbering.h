#pragma once

#include <cstddef>
#include <vector>

#include "reviews/outline/outline.h"
#include "reviews/outline/quotations.h"

namespace argmine::reviews {

// Which of the review's list items the rebuttal cites. Lists may restart under a new heading, so that "W1"
// and "Q1" are different items; an item with only a bullet goes by its place in its list.
class Numbering {
 public:
  Numbering(const Outline& review, const Outline& rebuttal, const std::vector<Role>& roles);

  struct Match {
    float written = 0;   // the review's item bears the number; less than 1 where several items do
    float counted = 0;   // the number is the item's place in its list, or among all items
    bool named = false;  // the rebuttal leaves no doubt that it cites the review: "W1", "point 3"
  };

  // Between the item that a review sentence lies in, and the latest citation at a rebuttal sentence.
  Match match(std::size_t review_sentence, std::size_t rebuttal_sentence) const;

 private:
  static constexpr std::size_t none = -1;

  std::vector<std::size_t> item_of_;         // for each review sentence
  std::vector<std::size_t> citation_of_;     // for each rebuttal sentence
  std::vector<std::vector<Match>> matches_;  // for each citation and item
};

}  // namespace argmine::reviews
