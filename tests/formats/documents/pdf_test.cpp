// Pages are written as Poppler describes them, so only the last tests need the program.
#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "argmine/error.h"
#include "formats/documents/documents.h"
#include "formats/documents/pdf/layout.h"
#include "helpers.h"

namespace argmine::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

enum Typeface { body, small, blue, huge, tex_bold };

// Places are in points, and each character is half an em wide.
std::string drawn(int left, int baseline, const std::string& words, Typeface font = body) {
  const int size = font == small ? 21 : font == huge ? 150 : 30;
  return fmt::format(R"(<text top="{}" left="{}" width="{}" height="{}" font="{}">{}</text>)",
                     3 * baseline - size * 78 / 100, 3 * left, words.size() * size / 2, size,
                     static_cast<int>(font), words);
}

// An empty line is left white.
std::string stacked(int left, int baseline, const Lines& lines, Typeface font = body) {
  std::string xml;
  for (const std::string& line : lines)
    xml += drawn(left, std::exchange(baseline, baseline + 12), line, font);
  return xml;
}

Document laid_out(const Lines& pages) {
  std::string xml;
  for (const std::string& page : pages) {
    xml += R"(<page height="2400" width="1800"><fontspec id="0" size="30" family="Times" color="#000000"/>
      <fontspec id="1" size="21" family="Times" color="#000000"/><fontspec id="2" size="30" family="Times" color="#0000ff"/>
      <fontspec id="3" size="150" family="Times" color="#cccccc"/><fontspec id="4" size="30" family="ABCDEF+CMBX10" color="#000000"/>)" +
           page + "</page>";
  }
  return formats::read_pdf_layout(xml);
}

const Lines first_column = {"The plan covers only two orchards, so", "the authors should explain why this",
                            "would hold for other soils, and for", "other climates in the region where"};
const Lines second_column = {"the trees are grown for their fruit", "and not for their timber, as they do",
                             "in the north."};
const std::string both_columns =
    "The plan covers only two orchards, so the authors should explain why this would hold for other soils, "
    "and for "
    "other climates in the region where the trees are grown for their fruit and not for their timber, as "
    "they do in the north.";

std::string row_by_row(int baseline, const Lines& left, const Lines& right) {
  std::string xml;
  for (std::size_t k = 0; k < std::max(left.size(), right.size()); ++k, baseline += 12) {
    if (k < left.size()) xml += drawn(72, baseline, left[k]);
    if (k < right.size()) xml += drawn(280, baseline, right[k]);
  }
  return xml;
}

TEST(Pdf, ReadsAColumnAtATimeHoweverThePageIsDrawn) {
  const std::string left = stacked(72, 200, first_column);
  const std::string right = stacked(280, 200, second_column);
  for (const std::string& page : {left + right, right + left, row_by_row(200, first_column, second_column)}) {
    const Document document = laid_out({page});
    EXPECT_EQ(document.text, both_columns);
    EXPECT_THAT(document.styles, IsEmpty());
    EXPECT_THAT(document.notices, IsEmpty());
  }
}

TEST(Pdf, ReadsTitlesAboveAndBetweenColumns) {
  const auto in_blocks = [](int top) {
    return stacked(72, top, first_column) + stacked(280, top, second_column);
  };
  const auto in_rows = [](int top) { return row_by_row(top, first_column, second_column); };
  for (const int left : {72, 240}) {
    const std::string expected = "Reviewer One\n\n" + both_columns + "\n\nReviewer Two\n\n" + both_columns;
    const std::string one = drawn(left, 170, "Reviewer One");
    const std::string two = drawn(left, 270, "Reviewer Two");
    EXPECT_EQ(laid_out({one + in_blocks(200) + two + in_blocks(300)}).text, expected);
    EXPECT_EQ(laid_out({one + in_rows(200) + two + in_rows(300)}).text, expected);
  }
}

TEST(Pdf, ReadsATableOfProseACellAtATime) {
  const Lines why = {"Why were only two orchards used", "in the whole of this study?"};
  const Lines more = {"We have added four more on clay", "and on sand, and the effect holds",
                      "in all of them."};
  const Lines redraw = {"Please redraw the second figure", "with larger labels."};
  const Lines done = {"We have redrawn it for print."};
  for (const std::string& page :
       {stacked(72, 200, why) + stacked(280, 200, more) + stacked(72, 245, redraw) + stacked(280, 245, done),
        row_by_row(200, why, more) + row_by_row(245, redraw, done)}) {
    const Document document = laid_out({page});
    EXPECT_EQ(
        document.text,
        "Why were only two orchards used in the whole of this study?\n\nWe have added four more on clay and "
        "on sand, "
        "and the effect holds in all of them.\n\nPlease redraw the second figure with larger labels.\n\n"
        "We have redrawn it for print.");
    EXPECT_THAT(document.styles, ElementsAre(StyledSpan{{61, 142}, "a table's last column"},
                                             StyledSpan{{197, 226}, "a table's last column"}));
  }
}

TEST(Pdf, KeepsTheRowsAndNumbersOfATable) {
  std::string page = drawn(72, 200, "Plot") + drawn(150, 200, "soil") + drawn(300, 200, "beetles");
  for (int plot = 1; plot <= 3; ++plot)
    page += drawn(72, 200 + 12 * plot, std::to_string(plot)) + drawn(150, 200 + 12 * plot, "clay") +
            drawn(300, 200 + 12 * plot, std::to_string(40 + plot));
  EXPECT_EQ(laid_out({page}).text, "Plot soil beetles\n\n1 clay 41\n\n2 clay 42\n\n3 clay 43");
}

TEST(Pdf, KeepsTheMarksOfAHangingList) {
  for (const std::string form : {"{}", "{}.", "Comment {}:"}) {
    std::string page;
    std::string expected;
    for (int k = 1; k <= 4; ++k) {
      const std::string mark = fmt::format(fmt::runtime(form), k);
      page += drawn(72, 164 + 36 * k, mark) +
              stacked(150, 164 + 36 * k, {"Please say how the traps were placed", "in each orchard."});
      expected += (k > 1 ? "\n\n" : "") + mark + " Please say how the traps were placed in each orchard.";
    }
    EXPECT_EQ(laid_out({page}).text, expected);
  }
}

TEST(Pdf, LeavesOutLineNumbersAndSaysSo) {
  Lines lines = first_column;
  lines.insert(lines.end(), second_column.begin(), second_column.end());
  const Lines numbers = {"8", "9", "10", "11", "12", "13", "14"};
  Lines joined;
  for (std::size_t k = 0; k < lines.size(); ++k) joined.push_back(numbers[k] + " " + lines[k]);
  const std::string text = stacked(72, 200, lines);
  for (const std::string& page :
       {stacked(50, 200, numbers, small) + text, text + stacked(550, 200, numbers), stacked(60, 200, joined),
        stacked(50, 200, {"5", "", "", "", "", "10"}, small) + text, stacked(20, 195, numbers) + text,
        stacked(50, 200, {"1", "2", "3", "4"}, small) + stacked(72, 200, first_column) +
            stacked(266, 200, {"5", "6", "7"}, small) + stacked(280, 200, second_column)}) {
    const Document document = laid_out({page});
    EXPECT_EQ(document.text, both_columns);
    EXPECT_THAT(document.notices, ElementsAre(HasSubstr("line numbers")));
  }
  // The last page has too few to tell by themselves.
  EXPECT_EQ(
      laid_out({stacked(50, 200, numbers) + text, drawn(50, 200, "15") + drawn(72, 200, "Thanks.")}).text,
      both_columns + "\n\nThanks.");
}

TEST(Pdf, LeavesOutRunningHeadsAndPageNumbers) {
  for (const std::string foot : {"{}", "- {} -", "Page {} of 2", "Orchard Letters | {}"}) {
    const auto page = [&](int number, const Lines& lines) {
      return drawn(72, 40, "Response to reviewers") + stacked(72, 80, lines) +
             drawn(280, 760, fmt::format(fmt::runtime(foot), number));
    };
    const Document document = laid_out({page(1, first_column), page(2, second_column)});
    EXPECT_EQ(document.text, both_columns);
    EXPECT_THAT(document.notices,
                ElementsAre(HasSubstr("running heads and feet were left out: \"Response to reviewers\"")));
  }
}

TEST(Pdf, KeepsHeadingsAndRepliesThatRecurOnEachPage) {
  const auto page = [](const std::string& heading) {
    return drawn(72, 80, heading) + drawn(72, 110, "Why?" + heading) + drawn(72, 720, "Done.");
  };
  EXPECT_EQ(laid_out({page("Reviewer 1"), page("Reviewer 2")}).text,
            "Reviewer 1\n\nWhy?Reviewer 1\n\nDone.\n\nReviewer 2\n\nWhy?Reviewer 2\n\nDone.");
}

TEST(Pdf, LeavesOutWatermarksAndSidewaysText) {
  const Document document = laid_out(
      {stacked(72, 400, first_column) + drawn(100, 430, "DRAFT", huge) + stacked(72, 448, second_column) +
       R"(<text top="1200" left="60" width="0" height="30" font="0">Preprint</text>)"});
  EXPECT_EQ(document.text, both_columns);
  EXPECT_THAT(document.notices, ElementsAre(HasSubstr("\"DRAFT\", \"Preprint\"")));
}

TEST(Pdf, FindsParagraphsByGapsIndentsAndShortLines) {
  const std::string one = "The plan covers only two orchards, so";
  const std::string two = "the authors should explain all of it.";
  const std::string whole = one + " " + two;
  EXPECT_EQ(laid_out({stacked(72, 200, {one, two, "", one, two, "Why not?", "We have done so."})}).text,
            whole + "\n\n" + whole + " Why not?\n\nWe have done so.");
  EXPECT_EQ(laid_out({stacked(72, 200, {one, two}) + drawn(87, 224, one) + drawn(72, 236, two)}).text,
            whole + "\n\n" + whole);
  EXPECT_EQ(laid_out({stacked(72, 200, {one, "", two, "", "Why not?", "", "We have done so."})}).text,
            whole + " Why not?\n\nWe have done so.");
  EXPECT_EQ(laid_out({stacked(72, 200, {one, two}) + drawn(72, 224, "We have.", blue)}).text,
            whole + "\n\nWe have.");
}

TEST(Pdf, PutsAFootnoteAfterTheParagraphThatItInterrupts) {
  EXPECT_EQ(laid_out({stacked(72, 600, first_column) + drawn(72, 680, "See the appendix.", small),
                      stacked(72, 80, second_column)})
                .text,
            both_columns + "\n\nSee the appendix.");
}

TEST(Pdf, MendsHyphensLigaturesAndAccents) {
  EXPECT_EQ(laid_out({stacked(72, 200,
                              {"Each trap-line gives us one more sam-", "ple of beetles along the same trap-",
                               "line, which agrees with the well-", "known counts taken both at pre-",
                               "and post-harvest in the years 2001-", "2004, as G¨odel ﬁnds."})})
                .text,
            "Each trap-line gives us one more sample of beetles along the same trap-line, which agrees with "
            "the well-known counts "
            "taken both at pre- and post-harvest in the years 2001-2004, as Gödel finds.");
}

TEST(Pdf, KeepsPowersIndicesAndSigns) {
  EXPECT_EQ(laid_out({drawn(72, 200, "Use 10") + drawn(102, 196, "-6", small) + drawn(112, 200, "g of CO") +
                      drawn(147, 202, "2", small) + drawn(154, 200, "in") + drawn(168, 200, "PBS", small) +
                      drawn(182, 200, "at 5 \uF06DM.")})
                .text,
            "Use 10⁻⁶ g of CO₂ in PBS at 5 μM.");
}

TEST(Pdf, KeepsTheHyphensOfAFileThatBreaksNoWords) {
  const std::string text = stacked(72, 60, Lines(50, "Yes.")) +
                           stacked(72, 700, {"The mutants in this study are pro-", "folding."});
  EXPECT_THAT(laid_out({text}).text, HasSubstr("pro-folding"));
}

TEST(Pdf, ReadsASmallFraction) {
  EXPECT_EQ(laid_out({drawn(72, 200, "Add 3") + drawn(98, 196, "1", small) + drawn(98, 203, "4", small) +
                      drawn(106, 200, "of x") + drawn(126, 196, "2", small) + drawn(126, 203, "1", small)})
                .text,
            "Add 3 1/4 of x²₁");
}

TEST(Pdf, TakesTheRiseOfAPowerAndLostLettersFromTheWordBoxes) {
  const Document document = formats::read_pdf_layout(
      R"(<page height="2400" width="1800"><fontspec id="0" size="30"/><fontspec id="1" size="21"/>)" +
          drawn(72, 200, "rst 10") + drawn(102, 200, "6", small),
      R"(<page><word xMin="102.0" yMin="190.5" xMax="105.5" yMax="197.5">6</word><word>)"
      "\x1Crst</word></page>");
  EXPECT_EQ(document.text, "rst 10⁶");
  EXPECT_THAT(document.notices, ElementsAre(HasSubstr("do not name some letters")));
}

TEST(Pdf, NamesStylesAsForWord) {
  const Document document = laid_out({drawn(72, 200, "<b>A <i>b</b> c</i> &lt;\x01\xFF") +
                                      drawn(72, 230, "Blue", blue) + drawn(72, 260, "TeX", tex_bold)});
  EXPECT_EQ(document.text, "A b c <\uFFFD\n\nBlue\n\nTeX");
  EXPECT_THAT(document.styles,
              ElementsAre(StyledSpan{{0, 3}, "bold"}, StyledSpan{{2, 5}, "italics"},
                          StyledSpan{{10, 14}, "colour 0000FF"}, StyledSpan{{16, 19}, "bold"}));
}

TEST(Pdf, NamesPagesWithoutText) {
  EXPECT_THAT(laid_out({drawn(72, 200, "Text"), drawn(290, 760, "2"), ""}).notices,
              ElementsAre(HasSubstr("may be scans: 2, 3")));
}

std::string pdf_file(const std::string& page) {
  const std::string fonts = "/Resources<</Font<</F1 5 0 R/F2 6 0 R>>>>";
  const Lines objects = {"<</Type/Catalog/Pages 2 0 R>>",
                         "<</Type/Pages/Kids[3 0 R]/Count 1>>",
                         "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R" + fonts + ">>",
                         fmt::format("<</Length {}>>\nstream\n{}\nendstream", page.size(), page),
                         "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
                         "<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>"};
  std::string file = "%PDF-1.4\n";
  std::string table = "xref\n0 7\n0000000000 65535 f \n";
  for (std::size_t i = 0; i < objects.size(); ++i) {
    table += fmt::format("{:010} 00000 n \n", file.size());
    file += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
  }
  return fmt::format("{}{}trailer\n<</Size 7/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file, table, file.size());
}

TEST(Pdf, ReadsTextAndNamesAScanOrDamage) {
  try {
    const Document document =
        formats::read_pdf(pdf_file("BT /F2 12 Tf 50 600 Td (Why) Tj /F1 12 Tf ( 10) Tj /F1 8 Tf 4 Ts (6) Tj "
                                   "/F1 12 Tf 0 Ts ( cells?) Tj ET"));
    EXPECT_EQ(document.text, "Why 10⁶ cells?");
    EXPECT_THAT(document.styles, ElementsAre(StyledSpan{{0, 3}, "bold"}));
  } catch (const Error& error) {
    ASSERT_THAT(error.what(), HasSubstr("not on PATH"));
    GTEST_SKIP() << error.what();
  }
  // OCR leaves its text invisible.
  EXPECT_EQ(formats::read_pdf(pdf_file("BT /F1 12 Tf 3 Tr 50 600 Td (Scanned) Tj ET")).text, "Scanned");
  EXPECT_THAT(refusal([] { formats::read_pdf(pdf_file("")); }), HasSubstr("probably a scan"));
  EXPECT_THAT(refusal([] { formats::read_pdf("%PDF-1.4\nrubbish"); }), HasSubstr("damaged or locked"));
}

TEST(Pdf, SaysWhatToInstall) {
  const Scratch scratch;
  const std::string path = std::getenv("PATH");
  setenv("PATH", scratch.path().c_str(), 1);
  EXPECT_THAT(refusal([] { formats::read_pdf(pdf_file("")); }), HasSubstr("install Poppler"));
  setenv("PATH", path.c_str(), 1);
}

}  // namespace
}  // namespace argmine::tests
