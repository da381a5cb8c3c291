#pragma once

#include <array>
#include <span>
#include <vector>

#include "trees/crf/evidence.h"

namespace argmine::trees {

// The least that has a kind of its own: a sentence's words between two commas or conjunctions. A claim in an
// introduction's list is often less than a clause, so these are finer than discourse units.
struct Phrase {
  Span span;
  discourse::WordRange words;
  discourse::Break before = discourse::Break::none;  // at most `paragraph`
  std::vector<Key> wording;                          // its words and pairs of words
  std::vector<Key> edges;                            // how it opens and ends
  std::vector<Key> signals;  // what holds in both languages: kinds of cue, marks, length
  std::vector<std::uint64_t> topic;
};

// They cover the paragraphs, which must each have a word.
std::vector<Phrase> cut_into_phrases(const discourse::Reading& reading, std::span<const Span> paragraphs);

// Where each phrase stands.
struct Places {
  explicit Places(std::span<const Phrase> phrases);

  std::vector<std::int64_t> sentences;
  std::vector<std::int64_t> paragraphs;
  std::vector<std::int64_t> openings;  // each paragraph's first sentence
  std::vector<std::vector<Key>> cues;
};

}  // namespace argmine::trees
