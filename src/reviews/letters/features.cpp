#include "reviews/letters/features.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <unordered_map>

#include "reviews/outline/quotations.h"
#include "reviews/outline/topics.h"
#include "support/random.h"
#include "text/unicode.h"

namespace argmine::letters {
namespace {

using Keys = std::vector<std::uint64_t>;

Keys wording_of(const reviews::Sentence& sentence) {
  constexpr std::size_t most_words = 80;
  Keys keys;
  std::string_view before = "^";
  for (const text::Word& word :
       std::span(sentence.words).first(std::min(most_words, sentence.words.size()))) {
    const std::string_view own =
        !word.folded.empty() && text::is_digit(word.folded[0]) ? "0" : std::string_view(word.folded);
    keys.insert(keys.end(), {stable_hash(own), stable_hash(own, stable_hash(before) + 1)});
    // An unknown verb still shows its tense.
    if (own.size() > 4)
      keys.push_back(
          stable_hash(own.substr(own.size() - 2), stable_hash(keys.size() == 2 ? "^" : before) + 2));
    before = own;
  }
  keys.push_back(stable_hash(before, stable_hash("$")));
  return keys;
}

class LetterCues {
 public:
  explicit LetterCues(const Letter& letter) : letter_(letter) {
    std::vector<std::string> paragraphs;
    for (std::size_t k = 0; k < letter.outline.size(); ++k) {
      const reviews::Sentence& sentence = letter.outline[k];
      paragraphs.resize(sentence.paragraph + 1);
      paragraphs.back() += sentence.plain + " ";
      runs_.push_back(reviews::word_runs(sentence, 5));
      for (const std::uint64_t run : runs_.back()) seen_.try_emplace(run, Span{k, k}).first->second.end = k;
    }
    topics_ = reviews::weigh_topics(paragraphs);
  }

  // Stretches are asked for in order.
  Keys of(std::size_t k) {
    keys_.clear();
    shape(k);
    numbers(k);
    signs(k);
    echoes(k);
    return keys_;
  }

 private:
  template <typename Value>
  void cue(std::string_view name, Value value) {
    keys_.push_back(stable_hash(name) + static_cast<std::uint64_t>(value));
  }

  void shape(std::size_t k) {
    const reviews::Sentence& sentence = letter_.outline[k];
    const std::size_t left = letter_.outline.size() - 1 - k;
    cue("breaks", std::min(sentence.breaks, 2));
    cue("breaks after", left == 0 ? 3 : std::min(letter_.outline[k + 1].breaks, 2));
    cue("words", std::bit_width(sentence.count_words()));
    cue("heading", 2 * static_cast<int>(letter_.stretches[k].heads) + static_cast<int>(sentence.heading));
    cue("mark", sentence.mark.style);
    cue("closed", sentence.closed);
    cue("lower case", text::is_lower(sentence.first));
    cue("in quotation marks", sentence.in_quotation_marks);
    cue("last", text::is_letter_or_digit(sentence.last) ? U'a' : sentence.last);
    cue("from start", std::bit_width(std::min<std::size_t>(k, 16)));
    cue("from end", std::bit_width(std::min<std::size_t>(left, 16)));
    cue("before all headings", letter_.stretches[k].section == 0 && !letter_.stretches[0].heads &&
                                   letter_.stretches.back().section > 0);
    std::uint64_t opening = stable_hash("opening");
    for (const std::string& word : letter_.stretches[k].opening)
      keys_.push_back(opening = stable_hash(word, opening + 1));
    for (const text::Word& word : text::split_words(text::to_utf32(letter_.stretches[k].label)))
      cue(word.folded, 1);
  }

  // A reply's own list starts anew, while the comments' numbers go on across it.
  void numbers(std::size_t k) {
    const Stretch& stretch = letter_.stretches[k];
    if (stretch.heads) counts_.clear();
    if (stretch.numbers.empty()) return;
    const int number = stretch.numbers.back();
    std::vector<int>& counts = counts_[stretch.label];
    const auto goes_on = std::find(counts.rbegin(), counts.rend(), number - 1);
    cue("number", number == 1                    ? (counts.empty() ? 0 : 1)
                  : goes_on == counts.rend()     ? 2
                  : goes_on + 1 == counts.rend() ? 3
                                                 : 4);
    cue("same number", number == last_number_);
    counts.erase(goes_on == counts.rend() ? counts.end() : goes_on.base() - 1, counts.end());
    if (counts.size() < 8) counts.push_back(number);
    last_number_ = number;
  }

  void signs(std::size_t k) {
    const auto styles = [&](std::size_t at) {
      std::set<std::string> own = letter_.stretches[at].signs;
      std::erase_if(own, [](const std::string& sign) { return sign.starts_with(label_sign); });
      return own;
    };
    const std::set<std::string> own = styles(k);
    for (const std::string& style : own) {
      for (const text::Word& word : text::split_words(text::to_utf32(style))) cue(word.folded, 2);
    }
    cue("set as the one before", k > 0 && own == styles(k - 1));
    cue("unstyled", own.empty());
    if (!letter_.quoted.empty()) cue("quoted", 4 * letter_.quoted[k]);
  }

  // A pasted decision comes again further down, and a reply takes up its comment's words.
  void echoes(std::size_t k) {
    const auto share = [&](const auto& holds) {
      return 2 * std::ranges::count_if(runs_[k], [&](std::uint64_t run) { return holds(seen_.at(run)); }) /
             std::max<std::ptrdiff_t>(1, std::ssize(runs_[k]));
    };
    cue("comes again", share([&](Span places) { return places.end > k + 1; }));
    cue("came before", share([&](Span places) { return places.start + 1 < k; }));
    const std::size_t own = letter_.outline[k].paragraph;
    for (std::size_t step = 0; step < 7 && letter_.outline[k].breaks > 0; ++step) {
      const std::size_t other = own + step - 3;
      if (other == own || other >= topics_.size()) continue;
      cue("like a neighbour", 8 * step + std::bit_width(static_cast<unsigned>(
                                             20 * reviews::cosine(topics_[own], topics_[other]))));
    }
  }

  const Letter& letter_;
  std::vector<reviews::Terms> topics_;              // of the paragraphs
  std::vector<Keys> runs_;                          // of each stretch's words
  std::unordered_map<std::uint64_t, Span> seen_;    // the first and the last stretch that has each run
  std::map<std::string, std::vector<int>> counts_;  // for each shape of label, the lists that are open
  int last_number_ = 0;
  Keys keys_;
};

reviews::Table common_signs(const std::vector<Stretch>& stretches) {
  constexpr std::size_t most_signs = 16;
  std::map<std::string, std::size_t> counts;
  for (const Stretch& stretch : stretches) {
    for (const std::string& sign : stretch.signs) ++counts[sign];
  }
  std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
  std::erase_if(ranked, [&](const auto& sign) { return sign.second == stretches.size(); });
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& sign) { return sign.second; });
  ranked.resize(std::clamp<std::size_t>(ranked.size(), 1, most_signs));
  return reviews::Table::of(stretches.size(), ranked.size(), [&](std::size_t k, std::size_t s) {
    return stretches[k].signs.contains(ranked[s].first);
  });
}

}  // namespace

Features features_of(const Letter& letter) {
  Features features{.signs = common_signs(letter.stretches)};
  LetterCues cues(letter);
  for (std::size_t k = 0; k < letter.stretches.size(); ++k) {
    features.bags[0].push_back(wording_of(letter.outline[k]));
    features.bags[1].push_back(cues.of(k));
    features.sections.push_back(static_cast<std::int64_t>(letter.stretches[k].section));
    features.weights.push_back(letter.stretches[k].heads ? 0 : letter.outline[k].breaks > 0 ? 1 : 0.3F);
  }
  return features;
}

}  // namespace argmine::letters
