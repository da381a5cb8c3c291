#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/words.h"

namespace argmine::reviews::pigeon {

// A sentence and the words of it that are probed: all but punctuation, single letters and English stop words.
struct ProbedSentence {
  explicit ProbedSentence(std::string utf8);

  std::string text;
  std::vector<text::Word> words;
};

std::vector<std::string> texts_of(std::span<const ProbedSentence> sentences);

// Which of the sentence's tokens make up each word. The stretch is empty where the tokenizer dropped it.
std::vector<Span> pieces_of(const ProbedSentence& sentence, std::span<const Span> tokens);

}  // namespace argmine::reviews::pigeon
