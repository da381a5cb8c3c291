#include "reviews/outline/token_states.h"

#include <utility>

#include "text/unicode.h"

namespace argmine::reviews {
namespace {

// Pairs compare every state of the review with every state of the rebuttal, so their number needs a bound.
constexpr std::size_t most_states = 120'000;
// In letters. It bounds what the encoder returns at a time.
constexpr std::size_t longest_stretch = 20'000;

// What the encoder reads as one text. Places count letters over all sentences, with one between any two.
struct Stretch {
  std::u32string text;
  std::size_t start = 0;
  std::size_t first_sentence = 0;
};

struct Plan {
  std::vector<Stretch> stretches;
  std::vector<std::size_t> offsets = {0};  // where each sentence starts, and past the last

  void add(const Outline& outline, std::size_t window_words) {
    std::size_t words = 0;
    for (const Sentence& sentence : outline) {
      const std::u32string text = text::to_utf32(sentence.plain);
      words += sentence.words.size();
      if (&sentence == &outline.front() || words > window_words || window_words == 0) {
        stretches.push_back({{}, offsets.back(), offsets.size() - 1});
        words = sentence.words.size();
      } else {
        append(sentence.breaks > 0 ? U"\n" : U" ");
      }
      append(text);
      offsets.push_back(offsets.back() + text.size() + 1);
    }
  }

  void append(std::u32string_view text) {
    for (const char32_t letter : text) {
      if (const Stretch& last = stretches.back(); last.text.size() == longest_stretch)
        stretches.push_back({{}, last.start + longest_stretch, last.first_sentence});
      stretches.back().text += letter;
    }
  }
};

// Deals the stretches' tokens to their sentences.
class Collector {
 public:
  Collector(const std::vector<std::size_t>& offsets, std::size_t width)
      : offsets_(offsets), least_letters_(offsets.back() / most_states), tokens_{width} {}

  void add(const Stretch& stretch, const encoder::Encoding& encoding) {
    while (sentence() < stretch.first_sentence) end_sentence();
    tokens_.layers.resize(encoding.states.size());
    for (std::size_t t = 0; t < encoding.tokens.size(); ++t) {
      const std::size_t end = stretch.start + encoding.tokens[t].end;
      while (end > offsets_[sentence() + 1]) end_sentence();
      add_token(encoding, t, end - offsets_[sentence()]);
    }
  }

  TokenStates finish() {
    while (sentence() + 1 < offsets_.size()) end_sentence();
    return std::move(tokens_);
  }

 private:
  std::size_t sentence() const { return tokens_.starts.size() - 1; }

  void end_sentence() {
    tokens_.starts.push_back(std::ssize(tokens_.ends));
    merged_ = merged_from_ = 0;
  }

  void add_token(const encoder::Encoding& encoding, std::size_t token, std::size_t end) {
    const std::size_t width = tokens_.width;
    if (merged_++ == 0) tokens_.ends.emplace_back();
    tokens_.ends.back() = end;
    for (std::size_t l = 0; l < tokens_.layers.size(); ++l) {
      tokens_.layers[l].resize(tokens_.ends.size() * width);
      const std::span<float> mean = std::span(tokens_.layers[l]).last(width);
      for (std::size_t k = 0; k < width; ++k)
        mean[k] += (encoding.states[l][token * width + k] - mean[k]) / static_cast<float>(merged_);
    }
    if (least_letters_ > 0 && end <= merged_from_ + least_letters_) return;
    merged_ = 0;
    merged_from_ = end;
  }

  const std::vector<std::size_t>& offsets_;
  std::size_t least_letters_;    // a state stands for more than this many
  std::size_t merged_ = 0;       // the tokens in the last state, while it takes more
  std::size_t merged_from_ = 0;  // where they start in their sentence
  TokenStates tokens_;
};

}  // namespace

TokenStates encode_document(const Outline& review, const Outline& rebuttal,
                            const encoder::SpanEncoder& encoder, std::size_t window_words) {
  if (!encoder) return {};
  Plan plan;
  plan.add(review, window_words);
  plan.add(rebuttal, window_words);
  std::vector<std::string> texts;
  texts.reserve(plan.stretches.size());
  for (const Stretch& stretch : plan.stretches) texts.push_back(text::to_utf8(stretch.text));
  Collector collector(plan.offsets, encoder.width());
  encoder.read(texts, [&](std::size_t k, const encoder::Encoding& encoding) {
    collector.add(plan.stretches[k], encoding);
  });
  return collector.finish();
}

}  // namespace argmine::reviews
