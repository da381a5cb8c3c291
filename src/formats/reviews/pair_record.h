#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "argmine/pairs.h"

namespace argmine::formats {

// Corpora draw an argument's bounds by different rules, and a model is told which it is reading.
enum class Labelling {
  none,
  standard,       // RR's second release, and our own JSON
  first_release,  // RR's first: sentences run over line breaks, so headings stick to arguments
  disapere,       // derived from the sentences that each reply is aligned with
  quotations,     // what a journal's response quotes of the decision, and what follows each quotation
};

// The classes of PairRecord::kinds.
constexpr int sentence_kinds = 12;

// One review and its rebuttal as a file holds them, with or without labels.
struct PairRecord {
  ArgumentPairs document;
  Labelling labelling = Labelling::none;
  std::string place;       // for messages
  std::string submission;  // reviews of one submission stay in one fold
  // DISAPERE only: what each sentence of the review, and of the rebuttal, does.
  std::array<std::vector<int>, 2> kinds;

  bool has_corrections() const {
    const auto is_users = [](const Argument& point) { return point.corrected || !point.user_note.empty(); };
    return !document.dismissed.empty() || std::ranges::any_of(document.review.arguments, is_users);
  }

  Exchange exchange() const { return {document.id, document.review, document.rebuttal, document.fields}; }
};

}  // namespace argmine::formats
