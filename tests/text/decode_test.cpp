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

TEST(Decode, ReadsUtf8AndWhatAByteOrderMarkNames) {
  EXPECT_EQ(decode("caf\xC3\xA9\r\n"), "café\r\n");
  EXPECT_EQ(decode("\xEF\xBB\xBF"s + "café"), "café");
  EXPECT_EQ(decode("\xFF\xFEo\0k\0\x3D\xD8\x00\xDE"s), "ok😀");
  EXPECT_EQ(decode("\xFE\xFF\0o\0k"s), "ok");
  EXPECT_EQ(decode("\xFF\xFE\0\0o\0\0\0"s), "o");
  EXPECT_EQ(decode("+/v8 is no mark"), "+/v8 is no mark");
  EXPECT_EQ(decode(""), "");
}

TEST(Decode, ReadsTheEncodingThatIsNamed) {
  EXPECT_EQ(decode("\xA3\xF3"s + "d\x9F and Plze\xF2", "windows-1250"), "Łódź and Plzeň");
  EXPECT_EQ(decode("\xCA\xFD\xBE\xDD", "GBK"), "数据");
  EXPECT_EQ(decode("\xEE\xC1\xCD", "koi8-r"), "Нам");
  EXPECT_EQ(decode("f\0i\0n\0\xE9\0"s, "utf-16le"), "finé");
  EXPECT_EQ(decode("\xEF\xBB\xBF"s + "café", "windows-1250"), "café");
  EXPECT_THAT(refusal([] { decode("a", "klingon"); }), HasSubstr("no encoding 'klingon'"));
}

TEST(Decode, ReadsTheEncodingThatXmlDeclares) {
  EXPECT_THAT(decode("<?xml version='1.0' encoding='windows-1251'?><a>\xDF</a>"), HasSubstr("<a>Я</a>"));
  EXPECT_THAT(decode("<?xml version='1.0' encoding='utf-16'?><a>Я</a>"), HasSubstr("<a>Я</a>"));
}

TEST(Decode, GuessesNothingAndNamesTheFirstBadByte) {
  EXPECT_EQ(
      refusal([] { decode("one\ncafé — it\x92s \xE9"); }),
      "line 2, column 10: the byte 0x92 is not valid UTF-8; save the file as UTF-8, or name its encoding, "
      "as in --encoding windows-1252");
  EXPECT_THAT(refusal([] { decode("cut \xE2\x80"); }), HasSubstr("column 5: the byte 0xE2"));
  EXPECT_THAT(refusal([] { decode("ok \x81 ", "gbk"); }), HasSubstr("the byte 0x81 is not valid gbk"));
  EXPECT_THAT(refusal([] { decode("f\0i\0n\0"s); }), HasSubstr("--encoding utf-16le"));
}

TEST(Decoder, JoinsACharacterThatIsCutBetweenPieces) {
  std::string wide = "\xFF\xFE";
  std::string expected;
  for (int i = 0; i < 3000; ++i) {
    wide += "a\0\x3D\xD8\x00\xDE"s;
    expected += "a😀";
  }
  EXPECT_EQ(decode(wide), expected);
  Decoder decoder(wide, "");
  std::string joined;
  for (const char byte : wide) joined += decoder.convert({&byte, 1}, false);
  EXPECT_EQ(joined + decoder.convert("", true), expected);
}

TEST(Decode, RefusesWhatIsNotText) {
  EXPECT_THAT(refusal([] { decode("%PDF-1.7 and so on"); }), HasSubstr("PDF"));
  EXPECT_THAT(refusal([] { decode("some text\0\1\2 more"s); }), HasSubstr("column 10"));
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
