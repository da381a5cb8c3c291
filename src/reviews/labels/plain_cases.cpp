#include "reviews/labels/plain_cases.h"

#include <span>

#include "reviews/outline/range.h"
#include "text/pattern.h"
#include "text/word_list.h"

namespace argmine::reviews {
namespace {

bool plainly_asks(const Sentence& sentence) {
  static const text::WordList mere_pointers("see find note refer let feel forgive excuse");
  const std::vector<text::Word>& words = sentence.words;
  return words.size() > 2 && words[0].folded == "please" && !mere_pointers.contains(words[1].folded);
}

// Empty where the sentence does not plainly dispute.
std::string_view plain_action(const Sentence& sentence) {
  static const text::WordList signs("disagree agree scope decline");
  static const text::Pattern disagreement(
      R"(\b(?:we|I) (?:(?:respectfully|strongly|politely|must|have to|therefore) ){0,3})"
      R"((?:disagree|(?:do not|don['’]t|cannot) agree)\b)");
  static const text::Pattern refusal(
      R"((?<!not )\b(?:beyond|outside|out of) (?:of )?(?:the |our )?scope\b|\bwe (?:respectfully )?decline\b)");
  const auto is_sign = [](const text::Word& word) { return signs.contains(word.folded); };
  if (sentence.on_quoted_line || std::ranges::none_of(sentence.words, is_sign)) return "";
  return refusal.find(sentence.plain)        ? "reject-request"
         : disagreement.find(sentence.plain) ? "reject-criticism"
                                             : "";
}

void settle(labels::Prediction& prediction, labels::HeadIndex index, std::size_t sentence,
            std::string_view label) {
  const labels::Head& head = labels::heads[index];
  prediction.labels[head.side][sentence].*head.field = label;
  const auto row =
      std::span(prediction.probabilities[index]).subspan(sentence * head.classes.size(), head.classes.size());
  std::ranges::fill(row, 0);
  row[head.index_of(label)] = 1;
}

}  // namespace

void mark_plain_cases(const Outline& review, const Outline& rebuttal, labels::Prediction& prediction) {
  for (std::size_t i = 0; i < review.size(); ++i) {
    if (plainly_asks(review[i])) settle(prediction, labels::review_action, i, "request");
  }
  for (std::size_t j = 0; j < rebuttal.size(); ++j) {
    const std::string_view action = plain_action(rebuttal[j]);
    // "This is beyond our scope, and we leave it to future work" is no refusal.
    if (action.empty() || prediction.labels[rebuttal_side][j].action == "future") continue;
    settle(prediction, labels::rebuttal_action, j, action);
    settle(prediction, labels::stance, j, "dispute");
  }
}

}  // namespace argmine::reviews
