#pragma once

#include <cstdint>
#include <vector>

#include "pairs/outline.h"

namespace argmine::pairs {

// A hash for each run of `length` words in a sentence, punctuation left out.
std::vector<std::uint64_t> word_runs(const Sentence& sentence, std::size_t length);

// The share of each sentence's words that lie in a run of three which `source` has too.
std::vector<float> quoted_shares(const Outline& passage, const Outline& source);

// The rebuttal's sentences that cannot be an answer by themselves, whatever a model makes of them:
// quotations of the review, headings, labels such as "Response:", and placeholders such as "TODO".
std::vector<bool> find_non_answers(const Outline& review, const Outline& rebuttal);

}  // namespace argmine::pairs
