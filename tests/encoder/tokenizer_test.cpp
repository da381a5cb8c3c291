#include "encoder/tokenizers/tokenizer.h"

#include "references.h"
#include "text/unicode.h"

namespace argmine::encoder {
namespace {

using namespace tests;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// What the tokens cover, with a bar wherever two of them are not side by side.
std::string covered(const Tokenizer& tokenizer, const std::string& utf8) {
  const std::u32string original = text::to_utf32(utf8);
  std::u32string joined;
  std::size_t done = 0;
  for (const Span span : tokenizer.tokenize(utf8).spans) {
    if (span.size() == 0) continue;
    if (span.start > done) joined += U'|';
    if (span.end > done) joined += text::slice(original, {std::max(span.start, done), span.end});
    done = span.end;
  }
  return text::to_utf8(joined);
}

TEST(Tokenizer, GivesHuggingFacesIds) {
  const std::vector<std::string> texts = sample_texts();
  for (const std::string& model : tiny_models) {
    const Tokenizer tokenizer(data_path(model));
    const std::vector<std::vector<int>> expected = expected_of(model).at("ids");
    ASSERT_EQ(expected.size(), texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
      EXPECT_EQ(tokenizer.tokenize(texts[i]).ids, expected[i]) << model << ": " << texts[i];
  }
}

TEST(Tokenizer, SpansAreInOrderAndInsideTheText) {
  for (const std::string& model : tiny_models) {
    const Tokenizer tokenizer(data_path(model));
    for (const std::string& sample : sample_texts()) {
      const Tokens tokens = tokenizer.tokenize(sample);
      ASSERT_EQ(tokens.spans.size(), tokens.ids.size());
      Span before;
      for (const Span span : tokens.spans) {
        EXPECT_TRUE(before.start <= span.start && span.start <= span.end && before.end <= span.end)
            << model << ": " << sample;
        before = span;
      }
      EXPECT_LE(before.end, text::to_utf32(sample).size());
    }
  }
}

TEST(Tokenizer, SpansCountTheUsersCodePointsAndLeaveOutSpaces) {
  for (const std::string& model : tiny_models) {
    EXPECT_EQ(covered(Tokenizer(data_path(model)), " Ёжик,  ﬁnal\n🎉 cafe\u0301s ½ x"),
              "|Ёжик,|ﬁnal|🎉|cafe\u0301s|½|x")
        << model;
  }
  EXPECT_THAT(Tokenizer(data_path("bert")).tokenize("🎉 这个 (a)").spans,
              ElementsAre(Span{0, 1}, Span{2, 3}, Span{3, 4}, Span{5, 6}, Span{6, 7}, Span{7, 8}));
}

TEST(Tokenizer, ALiteralSpecialTokenIsOnlyText) {
  constexpr int unknown = 3, last_special = 4;
  for (const std::string& model : tiny_models) {
    const std::vector<int> ids =
        Tokenizer(data_path(model)).tokenize("[SEP] [CLS][MASK] <s> a</s><mask> <pad> [PAD]").ids;
    EXPECT_GT(ids.size(), 8);
    EXPECT_THAT(ids, Each(testing::AnyOf(unknown, testing::Gt(last_special)))) << model;
  }
}

TEST(Tokenizer, FramesTextsAndPairs) {
  for (const std::string& model : tiny_models) {
    SCOPED_TRACE(model);
    const Tokenizer tokenizer(data_path(model));
    const std::vector<Sequence> expected = sample_sequences(model);
    EXPECT_EQ(tokenizer.frame(tokenizer.tokenize("a").ids).ids, expected[0].ids);
    const std::vector<int> first = tokenizer.tokenize("The proof").ids,
                           second = tokenizer.tokenize("is weaker").ids;
    const Sequence pair = tokenizer.frame(first, second);
    EXPECT_EQ(pair.ids, expected[1].ids);
    EXPECT_EQ(pair.segments, expected[1].segments);
    EXPECT_EQ(pair.ids[tokenizer.first_offset()], first[0]);
    EXPECT_EQ(pair.ids[tokenizer.second_offset(first.size())], second[0]);
    EXPECT_EQ(tokenizer.mask_id(), 4);
  }
}

TEST(Tokenizer, TakesOneHugeWordAndAHugeGap) {
  const std::string text = std::string(200'000, 'x') + std::string(200'000, ' ') + "a";
  for (const std::string& model : tiny_models)
    EXPECT_EQ(Tokenizer(data_path(model)).tokenize(text).spans.back().end, text.size()) << model;
}

TEST(Tokenizer, AppliesUnicodeForms) {
  const Scratch scratch;
  const Tokenizer tokenizer(patched_model(
      scratch, "roberta", "tokenizer.json",
      R"({"normalizer": {"type": "Sequence", "normalizers": [{"type": "NFKC"}, {"type": "Lowercase"}]}})"));
  EXPECT_EQ(tokenizer.tokenize("ﬁnal CAFE\u0301").ids,
            Tokenizer(data_path("roberta")).tokenize("final café").ids);
}

TEST(Tokenizer, RefusesWhatItDoesNotKnowByName) {
  const Scratch scratch;
  for (const auto& [patch, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"normalizer": {"type": "Nmt"}})", "normalizer 'Nmt'"},
           {R"({"normalizer": {"type": "Precompiled", "precompiled_charsmap": "AAAA"}})", "damaged"},
           {R"({"pre_tokenizer": {"type": "Digits"}})", "pre-tokenizer 'Digits'"},
           {R"({"post_processor": {"type": "ByteLevel"}})", "post-processor 'ByteLevel'"},
           {R"({"model": {"type": "WordLevel"}})", "model 'WordLevel'"},
           {R"({"model": {"unk_token": "[none]"}})", "no unknown token"},
           {R"({"added_tokens": [{"id": 5, "content": "word", "special": false}]})", "added token 'word'"},
           {R"({"model": null})", "'model' not found"}}) {
    const std::string folder = patched_model(scratch, "bert", "tokenizer.json", patch);
    EXPECT_THAT(refusal([&] { Tokenizer{folder}; }),
                testing::AllOf(HasSubstr("tokenizer.json: "), HasSubstr(cause)));
  }
  scratch.write("cut/tokenizer.json", R"({"model": {"vocab": {"a")");
  EXPECT_THAT(refusal([&] { Tokenizer{scratch.path("cut")}; }), HasSubstr("not valid JSON"));
}

}  // namespace
}  // namespace argmine::encoder
