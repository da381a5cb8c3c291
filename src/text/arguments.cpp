#include "text/arguments.h"

#include <algorithm>

#include "support/errors.h"
#include "support/limits.h"
#include "text/prose.h"
#include "text/unicode.h"

namespace argmine::text {

void locate_arguments(ArgumentPassage& passage) {
  const std::u32string text = to_utf32(passage.text);
  for (Argument& argument : passage.arguments) {
    argument.span = {passage.sentences.at(argument.first).start, passage.sentences.at(argument.last).end};
    argument.text = to_utf8(slice(text, argument.span));
  }
}

void derive_statuses(ArgumentPairs& document) {
  for (Argument& point : document.review.arguments) {
    point.answered = 0;
    point.status = Status::unanswered;
  }
  for (const ArgumentPair& pair : document.pairs) {
    document.review.arguments.at(pair.review).answered = 1;
    document.review.arguments.at(pair.review).status = Status::answered;
  }
}

void check_passage(const Passage& passage, std::string_view name) {
  if (passage.text.size() > limits::document_bytes) {
    throw bad_input("the {} is larger than the limit of {} MB", name, limits::document_bytes / 1'000'000);
  }
  if (passage.sentences.size() > limits::passage_sentences) {
    throw bad_input("the {} has {} sentences, past the limit of {}", name, passage.sentences.size(),
                    limits::passage_sentences);
  }
  if (looks_like_json(passage.text)) throw bad_input("the {} is JSON, not prose", name);
  const std::u32string text = to_utf32(passage.text);
  std::size_t end = 0;
  for (std::size_t i = 0; i < passage.sentences.size(); ++i) {
    const Span sentence = passage.sentences[i];
    if (sentence.start < end || sentence.end < sentence.start || sentence.end > text.size()) {
      throw bad_input("the {}'s sentence {} is out of order, or lies outside its text", name, i);
    }
    end = sentence.end;
  }
  if (name == "review" && (passage.sentences.empty() || std::ranges::all_of(text, is_space)))
    throw bad_input("the review is empty");
}

}  // namespace argmine::text
