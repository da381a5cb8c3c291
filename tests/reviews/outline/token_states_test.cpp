#include "reviews/outline/token_states.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace argmine::reviews {
namespace {

using testing::ElementsAre;

// Each letter is a token, and its state is its code.
class LetterEncoder final : public encoder::Encoder {
 public:
  std::vector<encoder::Encoding> encode(std::span<const std::string> texts) const override {
    std::vector<encoder::Encoding> encodings;
    std::size_t tokens = 0;
    for (const std::string& text : texts) {
      encoder::Encoding& encoding = encodings.emplace_back();
      encoding.states.resize(1);
      for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ' ') continue;
        encoding.tokens.push_back({i, i + 1});
        encoding.states[0].push_back(text[i]);
      }
      tokens += encoding.tokens.size();
    }
    most_at_once = std::max(most_at_once, tokens);
    return encodings;
  }
  int width() const override { return 1; }
  encoder::EncoderName name() const override { return {}; }
  Precision precision() const override { return Precision::float32; }

  mutable std::size_t most_at_once = 0;
};

TEST(TokenStates, GoToTheirSentencesWithOrWithoutWindows) {
  const auto letters = std::make_shared<LetterEncoder>();
  for (const std::size_t window_words : {0, 100}) {
    const TokenStates tokens =
        encode_document({{"ab"}, {""}, {"c d"}}, {{"e"}, {""}}, encoder::SpanEncoder(letters), window_words);
    EXPECT_THAT(tokens.starts, ElementsAre(0, 2, 2, 4, 5, 5));
    EXPECT_THAT(tokens.ends, ElementsAre(1, 2, 1, 3, 1));
    EXPECT_THAT(tokens.layers.at(0), ElementsAre('a', 'b', 'c', 'd', 'e'));
  }
}

TEST(TokenStates, StayFewInAHugeDocumentAndCoverAllOfIt) {
  const auto letters = std::make_shared<LetterEncoder>();
  const TokenStates tokens =
      encode_document({{std::string(400'000, 'a') + "aaae"}}, {{"z"}}, encoder::SpanEncoder(letters), 0);
  EXPECT_THAT(tokens.starts, ElementsAre(0, 100'001, 100'002));
  EXPECT_EQ(tokens.ends[100'000], 400'004);
  EXPECT_FLOAT_EQ(tokens.layers[0][100'000], 'b');
  EXPECT_EQ(tokens.layers[0].back(), 'z');
  EXPECT_LE(letters->most_at_once, 120'000);
}

}  // namespace
}  // namespace argmine::reviews
