#include "encoder/sequence.h"

#include "support/errors.h"

namespace argmine::encoder {

void check_sequence(const Sequence& sequence, const Architecture& architecture) {
  if (sequence.ids.empty() || sequence.size() > architecture.max_tokens) {
    throw bad_input("the encoder takes 1 to {} tokens at once, not {}", architecture.max_tokens,
                    sequence.size());
  }
  if (!sequence.segments.empty() && sequence.segments.size() != sequence.ids.size()) {
    throw bad_input("a sequence has {} tokens but {} segment ids", sequence.size(), sequence.segments.size());
  }
  for (const int id : sequence.ids) {
    if (id < 0 || id >= architecture.vocabulary) {
      throw bad_input("the token id {} is outside the encoder's vocabulary of {}", id,
                      architecture.vocabulary);
    }
  }
  if (architecture.segments == 0) return;  // Such a model ignores them.
  for (const int segment : sequence.segments) {
    if (segment < 0 || segment >= architecture.segments) {
      throw bad_input("the segment id {} is outside the encoder's {} segments", segment,
                      architecture.segments);
    }
  }
}

void check_stretches(std::span<const Sequence> sequences, std::span<const Span> stretches) {
  if (stretches.size() != sequences.size())
    throw bad_input("{} sequences have {} stretches", sequences.size(), stretches.size());
  for (std::size_t i = 0; i < sequences.size(); ++i) {
    if (stretches[i].start > stretches[i].end || stretches[i].end > sequences[i].ids.size()) {
      throw bad_input("the tokens {} to {} are not in a sequence of {}", stretches[i].start, stretches[i].end,
                      sequences[i].size());
    }
  }
}

}  // namespace argmine::encoder
