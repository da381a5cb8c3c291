#include "helpers.h"
#include "report/comparison.h"
#include "report/escape.h"
#include "report/html/marked_text.h"
#include "report/html/page.h"
#include "report/scores.h"
#include "report/thread_formats.h"
#include "report/tree_formats.h"
#include "text/unicode.h"

namespace argmine::report {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string hostile = R"(=1+1 <script>alert("x")</script> & [a](b) \N)";
const std::string as_markup = "=1+1 &lt;script&gt;alert(";
const std::string as_cell = R"("'=1+1 <script>alert(""x"")</script> & [a](b) \N")";
const std::string as_markdown = R"(=1+1 &lt;script&gt;alert("x")&lt;/script&gt; &amp; \[a\](b) \\N)";

ArgumentPassage each_an_argument(const std::vector<std::string>& sentences) {
  ArgumentPassage passage{Passage::from_sentences(sentences)};
  for (std::size_t i = 0; i < sentences.size(); ++i)
    passage.arguments.push_back({passage.sentences[i], i, i, sentences[i]});
  return passage;
}

// The user's text is in every field that can hold some.
Thread hostile_thread() {
  ArgumentPairs review{
      hostile, "lite", each_an_argument({hostile, hostile}), each_an_argument({hostile}), {{0, 0}}};
  review.review.arguments[0].status = Status::answered;
  review.review.arguments[0].outcome = hostile;
  review.mismatch = "swapped";
  review.rebuttal.arguments[0].refers_to = hostile;
  review.reviewer = review.rating = review.follow_up = hostile;
  review.parts = {{review.rebuttal.sentences[0], hostile, hostile}};
  return {.kind = Thread::Kind::forum,
          .reviews = {review, review},
          .forum = hostile,
          .title = hostile,
          .split = {{.heading = hostile, .reviews = {0}}},
          .notices = {hostile}};
}

ShownText hostile_text() {
  const Passage passage = Passage::from_sentences({hostile, hostile});
  const Span first = passage.sentences[0];
  const Span second = passage.sentences[1];
  return {ArgumentTree{hostile, "lite", "en", passage.text, {{first}, {second, 0, Function::support}}},
          DiscourseTree{hostile,
                        "lite",
                        "en",
                        passage.text,
                        {{first, std::nullopt, "root"}, {second, 0, hostile}},
                        {{0, 1, 1, Nuclearity::left, hostile}}}};
}

std::vector<std::string> both_trees_as(const std::string& format) {
  const ShownText both = hostile_text();
  return {tree_format(format).write(both),
          tree_format(format).write(ShownText{std::nullopt, both.discourse})};
}

std::string thread_as(const std::string& format) { return thread_format(format).write(hostile_thread()); }

TEST(UsersText, StaysTextInHtmlAndSvg) {
  const std::vector<Thread> threads(2, hostile_thread());
  const std::vector<ShownText> texts(2, hostile_text());
  std::vector<std::string> pages = {thread_as("html"), html_report(view_of(threads)),
                                    html_report(view_of(texts))};
  for (const char* format : {"html", "svg"})
    std::ranges::move(both_trees_as(format), std::back_inserter(pages));
  for (const std::string& page : pages)
    EXPECT_THAT(page,
                AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script>alert")), Not(HasSubstr("\"x\""))));
  EXPECT_THAT(pages[0], HasSubstr("<title>" + as_markup));
}

TEST(UsersText, StaysTextInMarkdown) {
  std::vector<std::string> pages = both_trees_as("markdown");
  pages.push_back(thread_as("markdown"));
  for (const std::string& page : pages)
    EXPECT_THAT(page, AllOf(HasSubstr(as_markdown), Not(HasSubstr("<script")), Not(HasSubstr("[a](b)"))));
}

TEST(UsersText, StaysTextInCsv) {
  std::vector<std::string> tables = both_trees_as("csv");
  tables.push_back(thread_as("csv"));
  for (const std::string& table : tables)
    EXPECT_THAT(table, AllOf(HasSubstr(as_cell), Not(HasSubstr("\"=")), Not(HasSubstr(",="))));
  for (const char* formula : {"+1", "-1", "@a", " =1", "\t=1"})
    EXPECT_THAT(csv_text(formula), testing::StartsWith("\"'"));
}

TEST(UsersText, StaysTextInDot) {
  for (const std::string& graph : both_trees_as("dot"))
    EXPECT_THAT(graph, AllOf(HasSubstr(R"(\"x\")"), Not(HasSubstr("\"x\"")), Not(HasSubstr(" \\N"))));
}

TEST(UsersText, CannotSteerATerminalFromATableOfScores) {
  const std::string key = "f1\033[2J";
  const Json row = {{"first", 1.0}, {"second", 2.0}, {"difference", 1.0}, {"t", 1.0}, {"p", 0.5}};
  for (const std::string& table : {scores_table({{key, key}}), comparison_table({{key, row}})})
    EXPECT_THAT(table, AllOf(HasSubstr("f1"), Not(HasSubstr("\033"))));
}

// Both may be the names of files.
TEST(Reports, TakeAnIdAndAModelThatAreNotUtf8) {
  const std::string name = "caf\xe9";
  Thread thread = hostile_thread();
  thread.title = thread.reviews[0].id = thread.reviews[0].model = thread.reviews[0].reviewer = name;
  for (const ThreadFormat& format : thread_formats())
    EXPECT_THAT(format.write(thread), Not(HasSubstr(name))) << format.name;
  ShownText text = hostile_text();
  text.argument->id = text.argument->model = name;
  for (const char* format : {"text", "html", "markdown", "csv", "svg", "dot", "xlsx", "docx", "feedback"})
    EXPECT_THAT(tree_format(format).write(text), Not(HasSubstr(name))) << format;
}

TEST(Markdown, ALineThatLooksLikeAListOrAHeadingIsNeither) {
  EXPECT_EQ(markdown_text("1. First"), "1\\. First");
  EXPECT_EQ(markdown_text("- item\n# title"), "\\- item \\# title");
  EXPECT_EQ(markdown_text("a-b 1.5"), "a-b 1.5");
}

TEST(Csv, HasOneHeaderAndARowForEachPoint) {
  const Thread thread = hostile_thread();
  FileWriter csv(thread_format("csv"), {});
  EXPECT_EQ(std::ranges::count(csv.add(thread), '\n'), 1 + 4);
  EXPECT_EQ(std::ranges::count(csv.add(thread), '\n'), 4);
}

TEST(Reports, ListARequestThatLiesInNoPoint) {
  Thread thread = hostile_thread();
  ArgumentPassage& review = thread.reviews[0].review;
  review.arguments.pop_back();
  for (const char* name : {"text", "html", "markdown"}) {
    review.labels = {{"request"}, {"fact"}};
    EXPECT_THAT(thread_format(name).write(thread),
                Not(testing::ContainsRegex("[^\"]Check these too")));  // a script has the words
    review.labels[1].action = "request";
    EXPECT_THAT(thread_format(name).write(thread), testing::ContainsRegex("[^\"]Check these too"));
  }
}

TEST(MarkedText, CountsAnEmojiAsOneCharacter) {
  const MarkedText text("🙂🙂 one two");
  const std::vector<Mark> marks = {{{3, 6}, "<b>", "<b>", "</b>"}};
  EXPECT_EQ(text.html({0, text.size()}, marks), "<p>🙂🙂 <b>one</b> two</p>\n");
}

TEST(MarkedText, ReopensAMarkInTheNextParagraph) {
  const MarkedText text("One two.\n\nThree four.");
  const std::vector<Mark> marks = {{{4, 15}, "<b id>", "<b>", "</b>"}};
  EXPECT_EQ(text.html({0, text.size()}, marks), "<p>One <b id>two.</b></p>\n<p><b>Three</b> four.</p>\n");
}

TEST(Html, ListsUnansweredPointsAboveTheTextsAndSaysThatItIsNoGrade) {
  const std::string page = thread_as("html");
  EXPECT_LT(page.find("class=\"ledger\""), page.find("class=\"sides\""));
  EXPECT_THAT(page, AllOf(HasSubstr("By reviewer"), HasSubstr("not a grade"), Not(HasSubstr("://"))));
}

}  // namespace
}  // namespace argmine::report
