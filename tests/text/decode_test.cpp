#include "text/decode.h"

#include "helpers.h"
#include "text/language.h"
#include "text/unicode.h"
#include "text/words.h"

namespace argmine::text {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using tests::refusal;

TEST(Decode, ReadsUnicodeWithAndWithoutAMark) {
  EXPECT_EQ(decode("caf\xC3\xA9\r\n"), "café\r\n");
  EXPECT_EQ(decode("\xEF\xBB\xBF"s + "café"), "café");
  EXPECT_EQ(decode("\xFF\xFEo\0k\0\x3D\xD8\x00\xDE"s), "ok😀");
  EXPECT_EQ(decode("\xFE\xFF\0o\0k"s), "ok");
  EXPECT_EQ(decode("\xFF\xFE\0\0o\0\0\0"s), "o");
  EXPECT_EQ(decode("f\0i\0n\0\xE9\0"s), "finé");
  EXPECT_EQ(decode("\x04\x34\x04\x30"s), "да");
}

TEST(Decode, TellsTheWindowsPagesApart) {
  EXPECT_EQ(decode("\x93na\xEFve\x94 \x96 caf\xE9"), "“naïve” – café");
  EXPECT_EQ(decode("\xD1\xF2\xE0\xF2\xFC\xFF \xEE BERT"), "Статья о BERT");
  EXPECT_EQ(decode("Gr\xF6\xDF"s + "e f\xFCr M\xE4nner"), "Größe für Männer");
}

TEST(Decode, KnowsTheOlderPages) {
  const std::string koi8 =
      "\xEE\xC1\xCD \xCE\xD5\xD6\xCE\xD9 \xC4\xC5\xD2\xC5\xD7\xD8\xD1. \xE4\xC1. \xEF\xCE\xC9.";
  EXPECT_EQ(decode(koi8), "Нам нужны деревья. Да. Они.");
  EXPECT_EQ(decode("\x8D\xA0\xAC \xAD\xE3\xA6\xAD\xEB \xA4\xA5\xE0\xA5\xA2\xEC\xEF."), "Нам нужны деревья.");
  EXPECT_EQ(decode("It\xD5s the authors\xD5 \xD2"
                   "best\xD3 work"),
            "It’s the authors’ “best” work");
}

TEST(Decode, KeepsUtf8AroundAStrayByte) { EXPECT_EQ(decode("café — it\x92s"), "café — it’s"); }

TEST(Decode, RefusesWhatIsNotText) {
  EXPECT_THAT(refusal([] { decode("%PDF-1.7 and so on"); }), HasSubstr("PDF"));
  EXPECT_THAT(refusal([] { decode("some text\0\1\2 more"s); }), HasSubstr("offset 9"));
  EXPECT_EQ(decode("a page\fand the next"), "a page\fand the next");
}

TEST(ReadText, NamesTheFile) {
  const tests::Scratch scratch;
  EXPECT_THAT(refusal([&] { read_text(scratch.path("gone.txt")); }), HasSubstr("gone.txt: cannot open"));
  EXPECT_THAT(refusal([&] { read_text(scratch.path()); }), HasSubstr("is a folder"));
  EXPECT_THAT(refusal([&] { read_text(scratch.write("big.txt", std::string(5'000'001, 'a'))); }),
              HasSubstr("big.txt: larger than the limit of 5 MB"));
}

TEST(Words, FoldAccentsCaseAndLigatures) {
  const std::vector<Word> words = split_words(U"Cafe\u0301\u00a0CAFÉ, ﬁne");
  ASSERT_EQ(words.size(), 4U);
  EXPECT_EQ(words[0].span, (Span{0, 5}));
  EXPECT_EQ(words[0].folded, words[1].folded);
  EXPECT_TRUE(words[2].punctuation);
  EXPECT_EQ(words[3].folded, "fine");
  EXPECT_EQ(stem("эксперимент"), "экспе");
}

TEST(Language, KnowsEnglishAndRussianFromTheirNeighbours) {
  EXPECT_EQ(detect_language(U"The proof of Lemma 2 is not complete."), Language::english);
  EXPECT_EQ(detect_language(U"Typo in Eq. 3"), Language::english);
  EXPECT_EQ(detect_language(U"Доказательство для BERT было неполным."), Language::russian);
  EXPECT_EQ(detect_language(U"Der Beweis ist nicht vollständig, und das ist schade."), Language::other);
  EXPECT_EQ(detect_language(U"Доведення є неповним, і це прикро."), Language::other);
  EXPECT_EQ(detect_language(U"这个 BERT 证明不完整。"), Language::other);
}

}  // namespace
}  // namespace argmine::text
