#include "formats/reviews/pair_collection.h"
#include "formats/reviews/quoted_labels.h"
#include "helpers.h"

namespace argmine::formats {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::StartsWith;

auto opens(const std::string& words) { return Field(&Argument::text, StartsWith(words)); }

TEST(Jats, IsLabelledByTheAuthorsOwnQuotations) {
  const ArgumentPairs document = read_labelled_pairs("examples/article.xml").at(0).document;
  EXPECT_EQ(document.id, "10.0000/example.1");
  EXPECT_THAT(document.review.arguments,
              ElementsAre(opens("1) The traps ran for one summer only. Please"), opens("2) The brightness")));
  EXPECT_THAT(document.rebuttal.arguments,
              ElementsAre(opens("We have added the temperatures"), opens("The lamps gave about 10² lux")));
  EXPECT_THAT(document.pairs, ElementsAre(ArgumentPair{0, 0}, ArgumentPair{1, 1}));
  EXPECT_THAT(document.rebuttal.text, HasSubstr("summer only. Please discuss"));
}

TEST(Jats, JoinsReportsAndTakesMarkedQuotationsBeforeItalics) {
  const ArgumentPairs document = label_by_quotations(read_jats(R"(<article>
<sub-article article-type="referee-report"><front-stub><title-group><article-title>Reviewer #1</article-title></title-group></front-stub>
<body><p>Please give the size of each sample.</p></body></sub-article>
<sub-article article-type="referee-report"><body><p>Please name the species of moth.</p></body></sub-article>
<sub-article article-type="author-comment"><body>
<disp-quote content-type="editor-comment"><p>Please name the species of moth.</p></disp-quote>
<p><italic>Noctua pronuba</italic>.</p>
<disp-quote content-type="editor-comment"><p>This was never asked by anyone.</p></disp-quote><p>Done.</p>
</body></sub-article></article>)"))
                                     .document;
  EXPECT_THAT(document.review.text, StartsWith("Reviewer #1\n\nPlease give"));
  EXPECT_THAT(document.review.arguments, ElementsAre(opens("Please name")));
  EXPECT_THAT(document.rebuttal.arguments, ElementsAre(opens("Noctua"), opens("Done")));
  EXPECT_THAT(document.pairs, ElementsAre(ArgumentPair{0, 0}));
}

TEST(Jats, NamesAFileWithNoReviewOrWithDamage) {
  const tests::Scratch scratch;
  EXPECT_THAT(
      tests::refusal([&] { read_labelled_pairs(scratch.write("a.xml", "<article><body/></article>")); }),
      HasSubstr("a.xml: the article has no peer review"));
  EXPECT_THAT(
      tests::refusal([&] { read_labelled_pairs(scratch.write("b.xml", "<article>\n<p></article>")); }),
      HasSubstr("line 2"));
}

}  // namespace
}  // namespace argmine::formats
