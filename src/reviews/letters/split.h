#pragma once

#include "reviews/letters/model.h"

namespace argmine::letters {

// Below this probability an item's reading is a guess, and its point is `unsure`.
constexpr double sure_reading = 0.7;

// A letter's roles, put together into comments with their replies.
class Split {
 public:
  // Sets each section's `items` and `told_by`. `originals` is the text of the reviews, or empty.
  Split(const Model& model, const Document& letter, std::span<threads::AddressedSection> sections,
        const std::string& originals);

  // All that lies in no item of these sections, which are the same ones with their `reviews` set.
  std::vector<UnusedText> not_used(std::span<const Section> sections) const;
  // One for each section in which some item is a guess.
  std::vector<std::string> notices(std::span<const Section> sections, const std::string& source) const;

 private:
  std::vector<LetterItem> items_in(Span stretches) const;
  double sureness(Span stretches) const;
  std::string told_by(Span stretches) const;

  Letter letter_;
  Tagging tagging_;
  std::vector<std::size_t> lines_;  // where each line starts
};

}  // namespace argmine::letters
