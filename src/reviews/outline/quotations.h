#pragma once

#include <cstdint>
#include <vector>

#include "reviews/outline/outline.h"

namespace argmine::reviews {

// A hash for each run of `length` words in a sentence, punctuation left out.
std::vector<std::uint64_t> word_runs(const Sentence& sentence, std::size_t length);

// The share of each sentence's words that lie in a run of three which `source` has too.
std::vector<float> quoted_shares(const Outline& passage, const Outline& source);

// What a rebuttal's sentence looks like. Models read it as a cue, so stored ones depend on it.
enum class Role {
  content,
  lead_in,      // a quotation of the review, a heading, or a label such as "Response:"
  placeholder,  // "TODO" and the like: it ends the reply that its lead-in began
};

std::vector<Role> find_roles(const Outline& review, const Outline& rebuttal);

}  // namespace argmine::reviews
