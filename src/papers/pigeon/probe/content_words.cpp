#include "papers/pigeon/probe/content_words.h"

#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::reviews::pigeon {
namespace {

const text::WordList stop_words(
    "the an this that these those some any each every all both few more most other such no own same "
    "me my myself we us our ours ourselves you your yours yourself yourselves he him his himself "
    "she her hers herself it its itself they them their theirs themselves "
    "what which who whom whose when where why how "
    "am is are was were be been being have has had having do does did doing "
    "can cannot could may might must shall should will would "
    "ll re ve aren couldn didn doesn don hadn hasn haven isn shouldn wasn weren won wouldn "
    "and but or nor if because as until while than so "
    "about above after against at before below between by down during for from in into of off on out over "
    "through to under up with again also further here there then once now just not only too very "
    "sep");  // RR's mark for a line break

}  // namespace

ProbedSentence::ProbedSentence(std::string utf8) : text(std::move(utf8)) {
  for (text::Word& word : text::split_words(text::to_utf32(text))) {
    const bool letter = word.folded.size() == 1 && !text::is_digit(word.folded.front());
    if (!word.punctuation && !letter && !stop_words.contains(word.folded)) words.push_back(std::move(word));
  }
}

std::vector<std::string> texts_of(std::span<const ProbedSentence> sentences) {
  std::vector<std::string> texts;
  for (const ProbedSentence& sentence : sentences) texts.push_back(sentence.text);
  return texts;
}

std::vector<Span> pieces_of(const ProbedSentence& sentence, std::span<const Span> tokens) {
  std::vector<Span> pieces;
  std::size_t first = 0;
  for (const text::Word& word : sentence.words) {
    while (first < tokens.size() && tokens[first].end <= word.span.start) ++first;
    std::size_t end = first;
    while (end < tokens.size() && tokens[end].start < word.span.end) ++end;
    pieces.push_back({first, end});
  }
  return pieces;
}

}  // namespace argmine::reviews::pigeon
