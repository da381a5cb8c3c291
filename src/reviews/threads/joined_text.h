#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/pairs.h"

namespace argmine::threads {

// A passage that is put together from notes or sections. No sentence runs from one piece into the next.
class JoinedText {
 public:
  // Returns where the piece lies. `cuts` are offsets into it, in order, that no sentence may cross.
  Span add(std::u32string_view piece, const std::vector<std::size_t>& cuts = {});
  // Adds a part of a rebuttal, and records it. A general one goes under a heading.
  Span add(RebuttalPart part, std::u32string_view piece, const std::vector<std::size_t>& cuts = {});

  Passage passage() const;
  // The same with the item numbers of its general parts blanked, for the model: "2." there cites no review.
  Passage without_general_numbers() const;
  const std::vector<RebuttalPart>& parts() const { return parts_; }

 private:
  std::u32string text_;
  std::vector<Span> sentences_;
  std::vector<RebuttalPart> parts_;
};

}  // namespace argmine::threads
