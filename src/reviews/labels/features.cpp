#include "reviews/labels/features.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "encoder/vectors.h"
#include "reviews/labels/word_classes.h"
#include "reviews/outline/range.h"
#include "reviews/outline/topics.h"
#include "support/random.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::reviews {
namespace {

using Keys = std::vector<std::uint64_t>;

constexpr float cue_value = 0.6F;
constexpr float class_value = 1.5F;

std::uint64_t key(std::string_view kind, std::string_view a, std::string_view b = "") {
  return stable_hash(b, stable_hash(" ", stable_hash(a, stable_hash(kind))));
}

std::string_view word_at(const Sentence& sentence, std::size_t i) {
  if (i >= sentence.words.size()) return "";
  const std::string& word = sentence.words[i].folded;
  return !word.empty() && text::is_digit(word[0]) ? "0" : std::string_view(word);
}

// Words, stems and pairs of neighbours, and what follows a word that sets the mood: "will ... add".
Keys own_words(const Sentence& sentence) {
  static const text::WordList moods("we not will have i should would");
  Keys keys = {key("pair", "", word_at(sentence, 0))};
  for (std::size_t i = 0; i < sentence.words.size(); ++i) {
    const std::string_view word = word_at(sentence, i);
    keys.insert(keys.end(), {key("word", word), key("stem", text::stem(word)),
                             key("pair", word, word_at(sentence, i + 1))});
    for (std::size_t j = i + 1; moods.contains(word) && j < std::min(i + 5, sentence.words.size()); ++j)
      keys.push_back(key("mood", word, text::stem(word_at(sentence, j))));
  }
  return keys;
}

Keys stems(std::string_view kind, const Sentence& sentence) {
  Keys keys;
  for (const text::Word& word : sentence.words) keys.push_back(key(kind, text::stem(word.folded)));
  return keys;
}

// How often the sentence has a word of each class.
std::map<std::string_view, float> count_classes(const Sentence& sentence) {
  std::map<std::string_view, float> counts;
  for (const text::Word& word : sentence.words) {
    for (const std::string_view name : word_classes(word.folded)) ++counts[name];
  }
  return counts;
}

class FeatureWriter {
 public:
  // `roles` and `quoted` are empty for a review.
  FeatureWriter(const Outline& outline, std::span<const Role> roles, std::span<const float> quoted,
                labels::SideInput& out)
      : outline_(outline), roles_(roles), quoted_(quoted), out_(out) {
    for (const Sentence& sentence : outline) classes_.push_back(count_classes(sentence));
  }

  void write(std::size_t i) {
    out_.starts.push_back(std::ssize(out_.keys));
    const bool has_next = i + 1 < outline_.size();
    bag(own_words(outline_[i]), 3);
    if (i > 0 && outline_[i].breaks == 0) bag(stems("before", outline_[i - 1]), 0.8F);
    if (has_next && outline_[i + 1].breaks == 0) bag(stems("after", outline_[i + 1]), 0.8F);
    shape("own", i, cue_value);
    if (i > 0) shape("previous", i - 1, cue_value / 2);
    if (has_next) shape("next", i + 1, cue_value / 2);
    place(i);
    classes(i);
    if (heading_ != nullptr) {
      cue("under", "kind", text::heading_kind(text::to_utf32(heading_->plain)), cue_value);
      bag(stems("heading", *heading_), 1);
    }
    if (outline_[i].heading) heading_ = &outline_[i];
  }

 private:
  void add(std::uint64_t feature, float value) {
    out_.keys.push_back(feature);
    out_.values.push_back(value);
  }

  void bag(Keys keys, float weight) {
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    for (const std::uint64_t feature : keys)
      add(feature, weight / std::sqrt(static_cast<float>(keys.size()) + 8));
  }

  template <typename Value>
  void cue(std::string_view whose, std::string_view name, Value value, float weight) {
    add(key(whose, name, std::to_string(static_cast<int>(value))), weight);
  }

  void shape(std::string_view whose, std::size_t i, float weight) {
    const Sentence& sentence = outline_[i];
    cue(whose, "heading", sentence.heading, weight);
    cue(whose, "mark", sentence.mark.style, weight);
    cue(whose, "item", sentence.mark.numbers.empty() ? 0 : sentence.mark.numbers[0].kind, weight);
    cue(whose, "quoted line", sentence.on_quoted_line, weight);
    cue(whose, "quotation marks", sentence.in_quotation_marks, weight);
    cue(whose, "closed", sentence.closed, weight);
    cue(whose, "lower case", text::is_lower(sentence.first), weight);
    cue(whose, "link", sentence.link, weight);
    cue(whose, "words", std::min<std::size_t>(sentence.count_words(), 3), weight);
    cue(whose, "table", sentence.plain.find('|') != std::string::npos, weight);
    cue(whose, "breaks", std::min(sentence.breaks, 2), weight);
    cue(whose, "length", std::bit_width(sentence.words.size() + 1), weight);
    add(key(whose, "first", word_at(sentence, 0)), weight);
    add(key(whose, "last", word_at(sentence, sentence.words.size() - 1)), weight);
    if (roles_.empty()) return;
    cue(whose, "role", roles_[i], weight);
    cue(whose, "quoted", 4 * quoted_[i], weight);
  }

  void classes(std::size_t i) {
    for (const auto& [name, count] : classes_[i]) add(key("class", name), class_value * std::sqrt(count));
    for (const std::size_t near : {i - 1, i + 1}) {
      if (near >= outline_.size() || outline_[near].paragraph != outline_[i].paragraph) continue;
      for (const auto& [name, count] : classes_[near]) add(key("class nearby", name), class_value / 3);
    }
  }

  void place(std::size_t i) {
    const Sentence& sentence = outline_[i];
    cue("place", "share", 6 * i / outline_.size(), cue_value);
    cue("place", "from start", std::bit_width(std::min<std::size_t>(i + 1, 16)), cue_value);
    cue("place", "from end", std::bit_width(std::min<std::size_t>(outline_.size() - i, 16)), cue_value);
    cue("place", "paragraph", std::min<std::size_t>(sentence.paragraph, 3), cue_value);
    cue("place", "paragraphs left", std::min<std::size_t>(outline_.back().paragraph - sentence.paragraph, 2),
        cue_value);
    const std::uint64_t opening = key("opening", word_at(sentence, 0), word_at(sentence, 1));
    add(opening, cue_value);
    add(stable_hash(word_at(sentence, 2), opening + 1), cue_value);
  }

  const Outline& outline_;
  std::span<const Role> roles_;
  std::span<const float> quoted_;
  labels::SideInput& out_;
  std::vector<std::map<std::string_view, float>> classes_;
  const Sentence* heading_ = nullptr;
};

void take_states(const TokenStates& tokens, std::size_t sentence, bool vectors_from_last,
                 labels::SideInput& side) {
  const auto width = static_cast<std::int64_t>(tokens.width);
  const std::int64_t first = tokens.starts[sentence];
  const std::int64_t end = tokens.starts[sentence + 1];
  side.sentence_of.insert(side.sentence_of.end(), end - first, std::ssize(side.vectors) / width);
  const auto middle = tokens.layers.at(1).begin();
  side.states.insert(side.states.end(), middle + first * width, middle + end * width);
  const Span rows{static_cast<std::size_t>(first), static_cast<std::size_t>(end)};
  encoder::append(side.vectors, encoder::unit(encoder::mean_of_rows(tokens.layers[vectors_from_last ? 0 : 1],
                                                                    tokens.width, rows)));
}

// In a letter every reply starts with "Response:", which in a forum is mostly a title.
Outline without_reply_labels(Outline rebuttal) {
  static const text::WordList label_words("response reply answer author authors our s ' * _ .");
  for (Sentence& sentence : rebuttal) {
    std::vector<text::Word>& words = sentence.words;
    const auto colon = std::ranges::find_if_not(words, [](const text::Word& word) {
      return label_words.contains(word.folded) || std::ranges::all_of(word.folded, text::is_digit);
    });
    if (colon == words.begin() || colon == words.end() || colon->folded != ":") continue;
    const auto rest = std::ranges::find(colon, words.end(), false, &text::Word::punctuation);
    if (rest != words.end()) words.erase(words.begin(), rest);
  }
  return rebuttal;
}

}  // namespace

labels::Input label_input(const std::array<Outline, 2>& outlines, const std::vector<Role>& roles,
                          const TokenStates& tokens, bool vectors_from_last) {
  const std::size_t width = tokens.width;
  const Outline& review = outlines[review_side];
  const Outline rebuttal = without_reply_labels(outlines[rebuttal_side]);
  const std::vector<float> quoted = quoted_shares(rebuttal, review);
  labels::Input input;
  auto& [points, replies] = input.sides;
  FeatureWriter review_writer(review, {}, {}, points);
  for (std::size_t i = 0; i < review.size(); ++i) review_writer.write(i);
  FeatureWriter rebuttal_writer(rebuttal, roles, quoted, replies);
  for (std::size_t j = 0; j < rebuttal.size(); ++j) rebuttal_writer.write(j);
  for (std::size_t k = 0; k + 1 < tokens.starts.size(); ++k)
    take_states(tokens, k, vectors_from_last, k < review.size() ? points : replies);

  const std::vector<Terms> topics = width == 0 ? weigh_topics(outlines) : std::vector<Terms>();
  const auto row = [&](const labels::SideInput& side, std::size_t i) {
    return std::span(side.vectors).subspan(i * width, width);
  };
  for (std::size_t j = 0; j < rebuttal.size(); ++j) {
    for (std::size_t i = 0; i < review.size(); ++i)
      input.likeness.push_back(width == 0 ? cosine(topics[review.size() + j], topics[i])
                                          : encoder::dot(row(replies, j), row(points, i)));
  }
  return input;
}

}  // namespace argmine::reviews
