#pragma once

#include <span>
#include "reviews/training/script.h"

namespace argmine::reviews {

// A labelled document whose replies can be moved, swapped and dropped one by one.
struct Dialogue {
  using Rows = std::vector<Script::Row>;
  struct Answer {
    Rows lead;  // the quotation or heading before it
    Rows body;
    std::vector<int> points;
  };

  Dialogue() = default;
  explicit Dialogue(const formats::PairRecord& record);

  Rows point(int argument) const;
  // Each answer's body becomes the argument with its index.
  Script script() const;

  Rows review;
  Rows opening;
  std::vector<Answer> answers;
  Rows closing;
  formats::Labelling labelling = formats::Labelling::standard;
  std::string submission;
};

std::vector<Dialogue> dialogues_of(std::span<const formats::PairRecord> records, int threads);

// A list mark or label with the space after it, and nothing where the row has none.
std::u32string mark_of(const Script::Row& row);

}  // namespace argmine::reviews
