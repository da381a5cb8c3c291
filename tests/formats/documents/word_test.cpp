#include <sys/resource.h>

#include "formats/documents/documents.h"
#include "formats/documents/scripts.h"
#include "word_files.h"

namespace argmine::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string up = valued("w:vertAlign", "superscript");
const std::string down = valued("w:vertAlign", "subscript");
const std::string deleted_mark = "<w:rPr><w:del/></w:rPr>";

Document read_body(const std::string& body) { return formats::read_docx(word_file(body)); }
std::string line_text(const std::string& runs) { return read_body(word_paragraph(runs)).text; }

std::string in_list(int list, int level = 0) {
  return tagged("w:numPr", valued("w:ilvl", std::to_string(level)) + valued("w:numId", std::to_string(list)));
}

std::string item(const std::string& words, const std::string& format) {
  return word_paragraph(word_run(words), format);
}

std::string word_refusal(const std::string& name, const std::string& bytes) {
  return refusal([&] { Document::from_bytes(name, bytes); });
}

TEST(Scripts, AreSpelledSoThatNoNumberChanges) {
  EXPECT_EQ(formats::raised(U"–12"), U"⁻¹²");
  EXPECT_EQ(formats::raised(U"0.5"), U"^{0.5}");
  EXPECT_EQ(formats::raised(U"3,4. "), U"^{3,4}. ");
  EXPECT_EQ(formats::lowered(U"50"), U"₅₀");
  EXPECT_EQ(formats::lowered(U"eff"), U"_{eff}");
  for (const std::u32string kept : {U"nd", U"®", U"[12]", U"**", U" ", U""})
    EXPECT_EQ(formats::raised(kept), kept);
}

TEST(Word, ReadsTheTextAsItIsShown) {
  const Document document = Document::from_bytes(
      "a.docx", word_file(word_paragraph(word_run("Caf\u00e9 &amp; tea", "<w:i/>"), in_list(7)) +
                          item("Next", in_list(7)) +
                          R"(<w:p><w:r><w:t>We</w:t></w:r><w:r><w:t xml:space="preserve"> </w:t></w:r>
                   <w:del><w:r><w:delText>never</w:delText></w:r></w:del><w:ins><w:r><w:t>ag</w:t></w:r></w:ins>
                   <w:r><w:t>ree.</w:t><w:footnoteReference w:id="2"/></w:r></w:p>)"));
  EXPECT_EQ(document.text, "(a) Caf\u00e9 & tea\n\n(b) Next\n\nWe agree.");
  EXPECT_THAT(document.styles, ElementsAre(StyledSpan{{4, 14}, "italics"}));
  EXPECT_THAT(document.notices, ElementsAre(HasSubstr("a.docx: its footnotes")));
}

TEST(Word, KeepsPowersAndIndices) {
  EXPECT_EQ(line_text(word_run("10") + word_run("6", up) + word_run(" of CO") + word_run("2", down)),
            "10⁶ of CO₂");
  EXPECT_EQ(line_text(word_run("10") + word_run("0", up) + word_run(".", up + "<w:b/>") + word_run("5", up)),
            "10^{0.5}");
  EXPECT_EQ(line_text(word_run("m") + word_run("2", valued("w:rStyle", "Power")) +
                      word_run("7", valued("w:rStyle", "Power") + valued("w:vertAlign", "baseline"))),
            "m²7");
  EXPECT_EQ(line_text(word_run("10") + word_run("3", valued("w:position", "8")) + word_run(" or 2") +
                      word_run("nd", up)),
            "10³ or 2nd");
  EXPECT_EQ(line_text(word_run("All of this is moved up", valued("w:position", "8"))),
            "All of this is moved up");
}

TEST(Word, ReadsTheSignsOfSymbolFonts) {
  EXPECT_EQ(
      line_text(word_run("5 ") + R"(<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>)" + word_run("M")),
      "5 μM");
  EXPECT_EQ(
      line_text(word_run("a£", R"(<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>)") +
                word_run("b", valued("w:rStyle", "Greek")) + word_run("b", R"(<w:rFonts w:cs="Symbol"/>)")),
      "α≤βb");
  EXPECT_EQ(line_text(word_run("3 &#xF0B1; 1")), "3 ± 1");
  EXPECT_EQ(
      line_text(
          R"(<w:r><w:sym w:font="Wingdings" w:char="F0A7"/><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>)"),
      "•→");
}

TEST(Word, ReadsHyphensAndBreaks) {
  EXPECT_EQ(
      line_text(
          "<w:r><w:t>3</w:t><w:noBreakHyphen/><w:t>5 sam</w:t><w:softHyphen/><w:t>pl&#xAD;es</w:t><w:br/>"
          "<w:t>a</w:t><w:ptab/><w:t>b</w:t><w:br/><w:br/><w:t>c</w:t></w:r>"),
      "3-5 samples\na b\n\nc");
}

TEST(Word, SpellsFormulasWithTheirValue) {
  const auto m = [](const std::string& words) { return tagged("m:r", tagged("m:t", words)); };
  const auto fraction = [](const std::string& over, const std::string& under) {
    return tagged("m:f", tagged("m:num", over) + tagged("m:den", under));
  };
  const auto power = [](const std::string& base, const std::string& script) {
    return tagged("m:sSup", tagged("m:e", base) + tagged("m:sup", script));
  };
  const auto spelled = [](const std::string& formula) { return line_text(tagged("m:oMath", formula)); };
  const std::string half = fraction(m("1"), m("2"));
  EXPECT_EQ(spelled(half), "1/2");
  EXPECT_EQ(spelled(m("3") + half), "3 1/2");
  EXPECT_EQ(line_text(word_run("3") + tagged("m:oMath", half)), "3 1/2");
  EXPECT_EQ(spelled(half + m("x")), "(1/2)x");
  EXPECT_EQ(spelled(fraction(m("a+b"), m("2n"))), "(a+b)/(2n)");
  EXPECT_EQ(spelled(fraction(half, power(m("n"), m("2")))), "(1/2)/n²");
  EXPECT_EQ(spelled(power(m("10"), m("-3"))), "10⁻³");
  EXPECT_EQ(spelled(power(power(m("x"), m("2")), m("3"))), "(x²)³");
  EXPECT_EQ(spelled(power(m("2"), half)), "2^{1/2}");
  EXPECT_EQ(spelled(tagged("m:rad", "<m:deg/>" + tagged("m:e", m("2"))) + m("3")), "√(2)3");
  EXPECT_EQ(spelled(m("2") + tagged("m:rad", tagged("m:deg", m("3")) + tagged("m:e", m("8")))), "2(³√(8))");
  EXPECT_EQ(spelled(tagged("m:d", tagged("m:dPr", valued("m:begChr", "[") + valued("m:sepChr", ",")) +
                                      tagged("m:e", m("0")) + tagged("m:e", m("1")))),
            "[0,1)");
  EXPECT_EQ(spelled(tagged("m:nary", tagged("m:naryPr", valued("m:chr", "∑")) + tagged("m:sub", m("i=1")) +
                                         tagged("m:sup", m("n")) + tagged("m:e", m("x")))),
            "∑ᵢ₌₁ⁿ x");
  const std::string row = tagged("m:mr", tagged("m:e", m("1")) + tagged("m:e", m("2")));
  EXPECT_EQ(spelled(tagged("m:m", row + row)), "1, 2; 1, 2");
  EXPECT_EQ(spelled(m("n=") + tagged("w:del", m("4")) + tagged("m:r", tagged("w:del", "<m:t>5</m:t>")) +
                    tagged("m:r", tagged("w:ins", "<m:t>6</m:t>"))),
            "n=6");
}

TEST(Word, LeavesOutStruckAndHiddenTextAndSaysSo) {
  for (const std::string& format :
       {std::string("<w:strike/>"), std::string("<w:dstrike/>"), std::string("<w:vanish/>"),
        valued("w:rStyle", "Cut"), valued("w:rStyle", "Aside")}) {
    const Document document =
        read_body(word_paragraph(word_run("We ") + word_run("never ", format) + word_run("agree.")));
    EXPECT_EQ(document.text, "We agree.") << format;
    EXPECT_THAT(document.notices, ElementsAre(HasSubstr("struck-through or hidden"))) << format;
  }
  const Document shown =
      read_body(word_paragraph(word_run("Shown", valued("w:rStyle", "Cut") + valued("w:strike", "0"))));
  EXPECT_EQ(shown.text, "Shown");
  EXPECT_THAT(shown.notices, IsEmpty());
  EXPECT_THAT(word_refusal("a.docx", word_file(item("Note", valued("w:pStyle", "Secret")))),
              HasSubstr("struck through or hidden"));
}

TEST(Word, NumbersListsAsAfterAcceptingAllChanges) {
  const std::string old_list = tagged("w:pPrChange", tagged("w:pPr", in_list(1)));
  EXPECT_EQ(read_body(item("One", in_list(1)) +
                      word_paragraph(tagged("w:del", word_run("Gone")), in_list(1) + deleted_mark) +
                      word_paragraph(tagged("w:ins", word_run("Two")), in_list(1)) +
                      item("Thr", in_list(1) + deleted_mark) + item("ee", in_list(1)) +
                      item("Pla", in_list(1) + deleted_mark) + item("in", old_list) +
                      word_paragraph(tagged("w:moveFrom", word_run("Moved")),
                                     in_list(1) + "<w:rPr><w:moveFrom/></w:rPr>") +
                      word_paragraph(tagged("w:moveTo", word_run("Four")), in_list(1)))
                .text,
            "1. One\n\n2. Two\n\n3. Three\n\nPlain\n\n4. Four");
}

TEST(Word, FollowsTheRulesOfLists) {
  const std::string by_style = valued("w:pStyle", "Subpoint");
  EXPECT_EQ(read_body(item("a", in_list(1)) + item("b", in_list(1, 1)) + item("c", by_style) +
                      item("d", by_style + in_list(0)) + item("e", in_list(4)) + item("f", in_list(1, 1)) +
                      item("g", in_list(2)) + item("h", in_list(2)) + item("i", in_list(3)))
                .text,
            "1. a\n\n1.1 b\n\n1.2 c\n\nd\n\n2. e\n\n2.1 f\n\n5. g\n\n6. h\n\n- i");
}

TEST(Word, ReadsTheResultsOfFields) {
  const auto instruction = [](const std::string& words) {
    return field_mark("begin") + tagged("w:r", tagged("w:instrText", words));
  };
  const std::string inner = instruction("PAGE") + field_mark("separate") + word_run("9") + field_mark("end");
  EXPECT_EQ(line_text(instruction("IF ") + inner + field_mark("separate") + word_run("Table 2") +
                      field_mark("end")),
            "Table 2");
  EXPECT_EQ(line_text(word_run("5 ") + instruction(R"(SYMBOL 109 \f "Symbol" \s 12)") + field_mark("end") +
                      word_run("M")),
            "5 μM");
  EXPECT_EQ(read_body(word_paragraph(instruction("REF cut")) + item("Still read", "")).text, "Still read");
}

TEST(Word, ReadsATextBoxOnceAndAfterTheSentenceThatHoldsIt) {
  EXPECT_EQ(line_text(word_run("We ") + text_box(item("Box", "")) + word_run("agree.")), "We agree.\n\nBox");
  EXPECT_EQ(
      line_text("<w:r><mc:AlternateContent><mc:Choice><w16se:symEx/></mc:Choice><mc:Fallback><w:t>☺</w:t>"
                "</mc:Fallback></mc:AlternateContent></w:r>"),
      "☺");
}

TEST(Word, NamesStylesAndATablesLastColumn) {
  const auto cell = [](const std::string& words) { return tagged("w:tc", item(words, "")); };
  const Document document = read_body(
      word_paragraph(
          word_run("ab") + word_run("cd", valued("w:rStyle", "Emphasis") + valued("w:color", "0000ff")),
          valued("w:pStyle", "Quote")) +
      tagged("w:tbl", tagged("w:tr", cell("e") + tagged("w:sdt", tagged("w:sdtContent", cell("f"))))));
  EXPECT_THAT(document.styles,
              ElementsAre(StyledSpan{{0, 2}, "italics"}, StyledSpan{{0, 4}, "style Quote"},
                          StyledSpan{{2, 4}, "colour 0000FF"}, StyledSpan{{9, 10}, "a table's last column"}));
}

TEST(Word, ReadsOtherPrefixesAndUtf16) {
  const std::string xml =
      R"(<n:document xmlns:n="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><n:body>
    <n:p><n:r><n:t>m</n:t></n:r><n:r><n:rPr><n:vertAlign n:val="superscript"/></n:rPr><n:t>2</n:t></n:r></n:p></n:body></n:document>)";
  std::string wide = "\xFF\xFE";
  for (const char c : xml) wide += {c, '\0'};
  EXPECT_EQ(formats::read_docx(zipped({{"word/document2.xml", wide}})).text, "m²");
}

TEST(Word, SaysWhatItCouldNotRead) {
  EXPECT_THAT(Document::from_bytes("a.docx", word_file(item("Hello", "") + "<w:altChunk/>")).notices,
              ElementsAre(HasSubstr("a.docx: a document embedded in it was not read")));
  EXPECT_THAT(read_body(word_paragraph(word_run("Hello") + "<w:r><w:object/></w:r>")).notices,
              ElementsAre(HasSubstr("MathType")));
  EXPECT_THAT(Document::from_bytes("a.doc", "<!DOCTYPE html><html><p>Hello</p></html>").notices,
              ElementsAre(HasSubstr("a.doc: is a web page")));
}

TEST(Word, NamesWhatIsWrongWithADamagedFile) {
  const std::string whole = word_file(item("Text", ""));
  EXPECT_THAT(word_refusal("a.docx", whole.substr(0, whole.size() / 2)),
              HasSubstr("a.docx: a damaged Word file"));
  EXPECT_THAT(word_refusal("a.docx", "plain words"), HasSubstr("no zip archive"));
  EXPECT_THAT(word_refusal("a.docx", zipped({{"sheet.xml", "<a/>"}})), HasSubstr("no word/document.xml"));
  EXPECT_THAT(word_refusal("a.docx", word_file("<w:p>")),
              HasSubstr("word/document.xml: line 1: not valid XML"));
  EXPECT_THAT(word_refusal("a.docx", word_file("<w:p/>")), HasSubstr("has no text"));
  EXPECT_THAT(word_refusal("a.docx", zipped({{"word/document.xml", "<!DOCTYPE a><w:document/>"}})),
              HasSubstr("DOCTYPE"));
  EXPECT_THAT(word_refusal("a.doc", "\xD0\xCF\x11\xE0...."), HasSubstr("save it as .docx"));
}

std::string repeated(std::string_view piece, std::size_t times) {
  std::string whole;
  whole.reserve(piece.size() * times);
  while (times-- > 0) whole += piece;
  return whole;
}

TEST(Word, NeedsNoMemoryForEmptyParagraphs) {
  const auto peak_megabytes = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1000;
  };
  // As a tree, these take 200 MB.
  const std::string file = word_file(
      tagged("w:tbl", tagged("w:tr", tagged("w:tc", repeated("<w:p/>", 3'000'000)))) + item("End", ""));
  const auto before = peak_megabytes();
  EXPECT_EQ(formats::read_docx(file).text, "End");
  EXPECT_LT(peak_megabytes() - before, 30);
}

TEST(Word, RefusesWhatIsPastALimit) {
  EXPECT_THAT(word_refusal("a.docx", word_file(repeated("<w:sdt>", 300))), HasSubstr("limit of 200 levels"));
  EXPECT_THAT(word_refusal("a.docx", word_file(word_paragraph("", repeated("<w:b/>", 400'000)))),
              HasSubstr("one <w:pPr> is larger"));
  // The archive's directory says how large the part is, so none of it is unpacked.
  std::string bomb = zipped({{"word/document.xml", "<w:document/>"}});
  bomb.replace(bomb.find("PK\1\2") + 24, 4, "\xFF\xFF\xFF\x7F");
  EXPECT_THAT(word_refusal("a.docx", bomb), HasSubstr("unpacked: larger than the limit of 100 MB"));
}

}  // namespace
}  // namespace argmine::tests
