#include "text/sentences.h"

#include "helpers.h"
#include "support/random.h"
#include "text/list_marks.h"
#include "text/unicode.h"

namespace argmine::text {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The sentences on one line each, with " | " between them.
std::string split(const std::string& utf8) {
  const std::u32string text = to_utf32(utf8);
  std::string joined;
  for (const Span sentence : split_sentences(text))
    joined += (joined.empty() ? "" : " | ") + squeeze(slice(text, sentence));
  return joined;
}

// The text is what `expected` says once its bars are gone.
void expect_split(const std::string& expected) {
  std::string text = expected;
  for (std::size_t bar = text.find(" | "); bar != std::string::npos; bar = text.find(" | "))
    text.erase(bar, 2);
  EXPECT_EQ(split(text), expected);
}

TEST(Sentences, SurviveAbbreviations) {
  expect_split(
      "Yan et al. (2021) and Li et al. [2004] differ. | See Fig. 3 and Eq. 2 w.r.t. BERT, i.e. Table 1.");
  expect_split("This is due to Li et al. | The rest is new, e.g. Adam vs. SGD etc. | J. R. Smith agrees.");
  expect_split("It costs 3.5 ms (cf. Sec. 4. Not 5.) in all. | Why? | \"It is slow.\" | Fine!");
  expect_split("См. рис. 3, т.е. график. | В 2020 г. всё изменилось.");
}

TEST(Sentences, EndAfterACitationThatFollowsTheFullStop) {
  expect_split(
      "Hedges shelter beetles.12 | The authors ignore this. | Clay holds more larvae.[3] | Please discuss "
      "it.");
  expect_split(
      "It lowers the catch.⁴ | Add it.¹²,¹³ | So do others.3,5–7 | It rose (by 5%).8 | Why?[1][2-4] | Say.");
  expect_split("They call it \"noise.\"2 | We agree.$^{3,4}$ | It holds.^{1,2} | So.[^1] | Good.");
  expect_split("See Fig.3 Left, Table.2 Top and Sec. A.2 Proofs for 3.12 GHz, as Li et al.[3] do.");
}

TEST(Sentences, SurviveFormulas) {
  expect_split("Let $f(x). G = n! A$ hold. | It costs $5. | Or $6. | Take \\(a. B\\) and `x. Y` too.");
}

TEST(Sentences, KeepListMarksWithTheirItems) {
  expect_split("Two issues: | 1) The proof is wrong. | 2) the code is missing.");
  expect_split("Weaknesses: | W1. No baseline. | **Q2.** Why? | (a) Is it slow? | - Typo.");
  EXPECT_EQ(split("Minor\n1. One\n2. two\n- three\n\\item four"),
            "Minor | 1. One | 2. two | - three | \\item four");
}

TEST(Sentences, DoNotDependOnLineEnds) {
  for (const std::string end : {"\n", "\r\n", "\r", "\u2028"}) {
    EXPECT_EQ(split("## Title" + end + "First.\u00a0Second" + end + end + "Third"),
              "## Title | First. | Second | Third");
  }
}

TEST(Sentences, JoinHardWrappedLines) {
  EXPECT_EQ(split("Weaknesses\n"
                  "1. The experiments are too small to support the claim that is\n"
                  "made in the abstract, and they leave out the usual results on\n"
                  "ImageNet. The authors should also compare with the method that\n"
                  "they cite.\n"
                  "2. No code\n"
                  "3. No data"),
            "Weaknesses | 1. The experiments are too small to support the claim that is made in the "
            "abstract, and they "
            "leave out the usual results on ImageNet. | The authors should also compare with the method that "
            "they cite. | "
            "2. No code | 3. No data");
}

TEST(Sentences, FollowAnEmailsQuotation) {
  EXPECT_EQ(
      split("> The experiments are too small to support the claim that\n> is made. Add more.\n>\nWe did."),
      "> The experiments are too small to support the claim that > is made. | Add more. > | We did.");
}

TEST(Sentences, CoverEveryCharacterOnceInRandomText) {
  const std::vector<std::u32string> pieces = {U"a", U"The", U" ",   U" ",  U".",  U"\n", U"\r\n", U"$",
                                              U"(", U")",   U"1",   U"> ", U"\"", U"😀", U":",    U"- ",
                                              U"Q", U"`",   U"\\(", U"•",  U"。", U"#",  U"*"};
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Random random({seed});
    std::u32string text;
    for (std::size_t k = random.below(40); k > 0; --k) text += pieces[random.below(pieces.size())];
    std::size_t end = 0;
    for (const Span sentence : split_sentences(text)) {
      ASSERT_TRUE(end <= sentence.start && sentence.size() > 0 && sentence.end <= text.size())
          << to_utf8(text);
      ASSERT_EQ(trim(text, sentence), sentence) << to_utf8(text);
      ASSERT_EQ(trim(text, {end, sentence.start}).size(), 0U) << to_utf8(text);
      end = sentence.end;
    }
    ASSERT_EQ(trim(text, {end, text.size()}).size(), 0U) << to_utf8(text);
  }
}

TEST(Passage, KeepsGivenSentencesOneForOne) {
  const Passage passage = Passage::from_sentences({"Über. Two", "", "\nthree"});
  EXPECT_EQ(passage.text, "Über. Two\nthree");
  EXPECT_THAT(passage.sentences, ElementsAre(Span{0, 9}, Span{9, 9}, Span{9, 15}));
}

TEST(ListMarks, ReadTodaysNumbering) {
  EXPECT_THAT(read_list_mark(U"**W1 & Q2:** Yes").numbers,
              ElementsAre(ItemNumber{'w', 1}, ItemNumber{'q', 2}));
  EXPECT_THAT(read_list_mark(U"### Response to Weakness #3").numbers, ElementsAre(ItemNumber{'w', 3}));
  EXPECT_THAT(read_list_mark(U"2.3 Results").numbers, ElementsAre(ItemNumber{0, 2, 3}));
  EXPECT_THAT(read_list_mark(U"(iv) more").numbers, ElementsAre(ItemNumber{0, 4}));
  EXPECT_THAT(read_list_mark(U"2\\. Escaped").numbers, ElementsAre(ItemNumber{0, 2}));
  EXPECT_EQ(read_list_mark(U"\\- Escaped").length, 3U);
  EXPECT_EQ(read_list_mark(U"> > - Yes").quote_depth, 2);
  EXPECT_EQ(read_list_mark(U"> > - Yes").length, 6U);
  EXPECT_THAT(cited_items(U"On your second question, see W3."),
              ElementsAre(ItemNumber{'q', 2}, ItemNumber{'w', 3}));
}

TEST(ListMarks, LeaveProseAlone) {
  for (const auto* text : {U"A 3-layer net", U"2019. A year", U"0.5 is low", U"3 runs", U"-1 is wrong",
                           U"e.g. this", U"R2D2 is a baseline", U"**Bold**"}) {
    EXPECT_THAT(read_list_mark(text).numbers, IsEmpty()) << to_utf8(text);
  }
}

TEST(Passages, AreCutWhereALineBreakWasLost) {
  const std::vector<std::string> lines = {"Weaknesses of the paper",
                                          "- The baseline is weak",
                                          "- No code is given, as in The Lancet or [3] The Journal",
                                          "Q2: Why is the variance so high in the second experiment",
                                          "Answer: We ran only three seeds",
                                          "We will run ten more for the final version of the paper.",
                                          "The proof of Theorem 2 - which is short - is in the appendix."};
  std::string flat;
  for (const std::string& line : lines) flat += line + " ";
  const auto sentences_of = [](const std::string& utf8) {
    std::vector<std::string> sentences;
    const std::u32string text = to_utf32(utf8);
    for (const Span span : Passage::from_text(utf8).sentences)
      sentences.push_back(to_utf8(slice(text, span)));
    return sentences;
  };
  EXPECT_EQ(sentences_of(flat), lines);
  // A text that has its line breaks is taken at its word.
  EXPECT_EQ(sentences_of("Title\n\n" + flat).size(), 3);
}

}  // namespace
}  // namespace argmine::text
