#include "reviews/span_grid/word_table.h"

#include <cmath>

#include "reviews/outline/terms.h"
#include "support/random.h"

namespace argmine::reviews {

TokenStates WordTable::read(const Outline& review, const Outline& rebuttal) const {
  // Every state of the review meets every state of the rebuttal, so a huge document gives only some words.
  constexpr std::size_t most_words = 60'000;
  std::size_t words = 0;
  for (const Outline* side : {&review, &rebuttal}) {
    for (const Sentence& sentence : *side) words += sentence.count_words();
  }
  const std::size_t step = 1 + words / most_words;
  const float unknown_size = 0.8F / std::sqrt(static_cast<float>(width));

  TokenStates tokens{width, {{}}};
  std::vector<float>& states = tokens.layers[0];
  states.reserve(words / step * width);
  for (const Outline* side : {&review, &rebuttal}) {
    for (const Sentence& sentence : *side) {
      std::size_t seen = 0;
      for (const text::Word& word : sentence.words) {
        if (word.punctuation || seen++ % step != 0) continue;
        const std::uint64_t stem = stem_hash(word);
        states.resize(states.size() + width);
        const std::span<float> state = std::span(states).last(width);
        if (const auto row = stems.find(stem)) {
          vectors.read(*row * width, width, state.data());
        } else {
          Random signs({stem});
          for (float& value : state) value = signs.chance(0.5) ? unknown_size : -unknown_size;
        }
        tokens.ends.push_back(word.span.end);
      }
      tokens.starts.push_back(std::ssize(tokens.ends));
    }
  }
  return tokens;
}

}  // namespace argmine::reviews
