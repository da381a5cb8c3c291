// Word, LaTeX and PDF files.
#include <fmt/format.h>
#include <zip.h>

#include <map>

#include "reviews/mining.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string zipped(const std::map<std::string, std::string>& parts) {
  const Scratch scratch;
  zip_t* zip = zip_open(scratch.path("a.zip").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : parts)
    zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
  zip_close(zip);
  return read_bytes(scratch.path("a.zip"));
}

std::string word_file(const std::string& body) {
  return zipped({{"word/document.xml", "<w:document><w:body>" + body + "</w:body></w:document>"}});
}

std::string paragraph(const std::string& words, const std::string& run = "") {
  return fmt::format("<w:p><w:r><w:rPr>{}</w:rPr><w:t>{}</w:t></w:r></w:p>", run, words);
}

void expect_two_exchanges(const Document& letter, const std::string& told_by) {
  const Thread thread = ThreadMiner(lite()).mine_letter(letter);
  ASSERT_EQ(thread.reviews.size(), 1U);
  EXPECT_EQ(thread.reviews[0].reviewer, "Reviewer 1");
  EXPECT_THAT(thread.split.back().told_by, HasSubstr(told_by));
  EXPECT_THAT(thread.reviews[0].review.arguments, ElementsAre(says("sample is small"), says("the units")));
  EXPECT_THAT(replies_to(thread.reviews[0], "sample is small"), ElementsAre(says("doubled")));
  EXPECT_THAT(replies_to(thread.reviews[0], "the units"), ElementsAre(says("added them")));
}

TEST(Word, TellsCommentsFromRepliesByAStyleOnEitherSide) {
  const auto letter = [](const std::string& comment, const std::string& reply) {
    return Document::from_bytes(
        "letter.docx",
        word_file(paragraph("Reviewer 1", "<w:b/>") + paragraph("The sample is small. Why?", comment) +
                  paragraph("We have doubled it.", reply) + paragraph("Please give the units.", comment) +
                  paragraph("We have added them.", reply)));
  };
  expect_two_exchanges(letter("<w:i/>", ""), "italics");
  expect_two_exchanges(letter("", R"(<w:color w:val="0000FF"/>)"), "colour");
}

TEST(Latex, FollowsALettersOwnMacrosAndEnvironments) {
  expect_two_exchanges(Document::from_bytes("letter.tex", R"(
\newcounter{reviewer}
\newcommand{\reviewersection}{\stepcounter{reviewer}\section*{Reviewer \thereviewer}}
\begin{document}
\reviewersection
\begin{point} The sample is small. Why? \end{point}
We have doubled it.
\begin{point} Please give the units. \end{point}
We have added them.
\end{document})"),
                       "the environment point");
}

TEST(Pdf, SaysWhatToInstall) {
  const Scratch scratch;
  const Outcome outcome =
      run_argmine({"pairs", "--letter", scratch.write("a.pdf", "%PDF-1.4")}, "", {"PATH=" + scratch.path()});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.pdf"), HasSubstr("install Poppler")));
}

TEST(Documents, AreInputForTreeAndPairs) {
  const Scratch scratch;
  const std::string word =
      scratch.write("a.docx", word_file(paragraph("Cities should plant trees. They cool streets.")));
  const std::string latex = scratch.write("b.tex", R"(We should \emph{not} plant trees. They cost money.)");
  const Outcome trees = run_argmine({"tree", word, latex, "--model", "lite", "--format", "json"});
  ASSERT_EQ(trees.status, 0) << trees.err;
  EXPECT_EQ(records_of(trees.out).at(0)["text"], "Cities should plant trees. They cool streets.");
  EXPECT_EQ(records_of(trees.out).at(1)["text"], "We should not plant trees. They cost money.");
  const Outcome pairs = run_argmine({"pairs", word, latex, "--model", "lite", "--format", "json"});
  ASSERT_EQ(pairs.status, 0) << pairs.err;
  EXPECT_EQ(parse_json(pairs.out)["review"]["text"], "Cities should plant trees. They cool streets.");
  EXPECT_EQ(parse_json(pairs.out)["rebuttal"]["text"], "We should not plant trees. They cost money.");
}

}  // namespace
}  // namespace argmine::tests
