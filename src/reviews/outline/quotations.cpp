#include "reviews/outline/quotations.h"

#include <algorithm>
#include <unordered_set>

#include "learning/key_index.h"
#include "support/random.h"
#include "text/word_list.h"

namespace argmine::reviews {
namespace {

using Runs = learning::KeyIndex;

constexpr std::size_t run_length = 3;

const text::WordList label_words(
    "a r q ans answer answers response responses reply re our author authors s comment question reviewer");
// A note to oneself may go on: "TODO: rerun with five seeds".
const text::WordList note_openers("todo tbd tba tbc fixme wip lorem");
const text::WordList placeholder_words(
    "todo tbd tba tbc fixme wip xx xxx xxxx placeholder pending to do be written added filled completed "
    "determined come fill in insert add write text here goes later your my this");

Runs all_runs(const Outline& outline, std::size_t length) {
  std::vector<std::uint64_t> runs;
  for (const Sentence& sentence : outline) {
    for (const std::uint64_t run : word_runs(sentence, length)) runs.push_back(run);
  }
  return Runs(std::move(runs));
}

std::vector<bool> covered_words(const Sentence& sentence, const Runs& source, std::size_t length) {
  std::vector<bool> covered(sentence.count_words());
  const std::vector<std::uint64_t> runs = word_runs(sentence, length);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (source.find(runs[i])) std::fill_n(covered.begin() + static_cast<std::ptrdiff_t>(i), length, true);
  }
  return covered;
}

float share_of(const std::vector<bool>& covered) {
  return covered.empty()
             ? 0
             : static_cast<float>(std::ranges::count(covered, true)) / static_cast<float>(covered.size());
}

// The words after any label, so that "Response 2: TODO" leaves "todo".
std::vector<std::string_view> words_after_label(const Sentence& sentence) {
  const auto is_label = [&](const std::string& word) {
    const bool number = std::ranges::all_of(word, [](char c) { return c >= '0' && c <= '9'; });
    return label_words.contains(word) || (number && sentence.count_words() > 1);
  };
  std::vector<std::string_view> words;
  words.reserve(sentence.words.size());
  for (const text::Word& word : sentence.words) {
    if (!word.punctuation && !(words.empty() && is_label(word.folded))) words.push_back(word.folded);
  }
  return words;
}

bool opens_note(const Sentence& sentence) {
  const std::vector<std::string_view> words = words_after_label(sentence);
  return !words.empty() && (note_openers.contains(words[0]) || note_openers.contains(words.back()));
}

bool is_placeholder(const Sentence& sentence) {
  const std::vector<std::string_view> words = words_after_label(sentence);
  // "Added." is an answer, though "to be added" is none.
  if (words.size() == 1 && (words[0] == "added" || words[0] == "completed")) return false;
  return std::ranges::all_of(words, [](std::string_view word) {
    return placeholder_words.contains(word) || label_words.contains(word);
  });
}

// A title names a topic. "Fixed" on a line of its own, or "**Yes**", is short but says something.
bool is_title(const Sentence& sentence) {
  static const text::WordList replies(
      "fixed done corrected added removed changed updated yes no agreed thanks ok we our");
  if (sentence.mark.heading) return true;
  return sentence.heading && std::ranges::none_of(sentence.words, [](const text::Word& word) {
           return replies.contains(word.folded);
         });
}

}  // namespace

std::vector<std::uint64_t> word_runs(const Sentence& sentence, std::size_t length) {
  std::vector<std::uint64_t> runs;
  runs.reserve(sentence.words.size());
  for (const text::Word& word : sentence.words) {
    if (word.punctuation) continue;
    runs.push_back(0);
    const std::uint64_t hash = stable_hash(word.folded);
    for (std::size_t i = runs.size() - std::min(length, runs.size()); i < runs.size(); ++i)
      runs[i] = runs[i] * 1'000'003 + hash;
  }
  runs.resize(runs.size() - std::min(length - 1, runs.size()));
  return runs;
}

std::vector<float> quoted_shares(const Outline& passage, const Outline& source) {
  const Runs runs = all_runs(source, run_length);
  std::vector<float> shares;
  for (const Sentence& sentence : passage)
    shares.push_back(share_of(covered_words(sentence, runs, run_length)));
  return shares;
}

std::vector<Role> find_roles(const Outline& review, const Outline& rebuttal) {
  const Runs triples = all_runs(review, run_length);
  std::unordered_set<std::string_view> sentences;
  for (const Sentence& sentence : review) sentences.insert(sentence.plain);

  std::vector<Role> roles;
  double quoted_lines = 0;
  double quoted_from_review = 0;
  bool in_note = false;
  for (const Sentence& sentence : rebuttal) {
    const std::vector<bool> covered = covered_words(sentence, triples, run_length);
    // Words of the authors' own after the quoted ones, as in `"teh" in line 3: fixed`, may be the answer.
    const bool quotation = (share_of(covered) >= 0.7 && covered.back()) || sentences.contains(sentence.plain);
    in_note = opens_note(sentence) || (in_note && sentence.breaks == 0 && sentence.first != U'"' &&
                                       rebuttal.back().paragraph > 0 && !sentence.mark.present());
    const bool label = words_after_label(sentence).empty() && sentence.last != U'.' &&
                       sentence.last != U'?' && sentence.last != U'…';
    if (quotation || label || (is_title(sentence) && !in_note && !is_placeholder(sentence))) {
      roles.push_back(Role::lead_in);
    } else {
      roles.push_back(in_note || is_placeholder(sentence) ? Role::placeholder : Role::content);
    }
    quoted_lines += sentence.mark.quote_depth > 0 ? 1 : 0;
    quoted_from_review += sentence.mark.quote_depth > 0 ? share_of(covered) : 0;
  }
  // Some authors mark their own answers with ">". Where it marks the reviewer's words, it also marks
  // paraphrases.
  if (quoted_from_review > 0.4 * quoted_lines) {
    for (std::size_t j = 0; j < rebuttal.size(); ++j) {
      if (rebuttal[j].mark.quote_depth > 0 &&
          (j + 1 == rebuttal.size() || rebuttal[j + 1].breaks > 0 || !rebuttal[j + 1].on_quoted_line))
        roles[j] = Role::lead_in;
    }
  }
  return roles;
}

}  // namespace argmine::reviews
