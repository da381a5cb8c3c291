// In generated Word files, every visible word reaches the text, in order, and no hidden one does.
#include <random>
#include <sstream>

#include "formats/documents/documents.h"
#include "word_files.h"

namespace argmine::tests {
namespace {

// Writes a random body in which no word occurs twice, and lists the words that Word would show.
class WordWriter {
 public:
  explicit WordWriter(unsigned seed) : random_(seed) {}

  std::vector<std::string> visible;

  std::string blocks(bool shown, int depth) {
    std::string xml;
    for (int count = 1 + pick(3); count > 0; --count) xml += block(shown, depth);
    return xml;
  }

 private:
  int pick(int choices) { return static_cast<int>(random_() % choices); }

  std::string word(bool shown) {
    const std::string word = fmt::format("word{}", count_++);
    if (shown) visible.push_back(word);
    return word + " ";
  }

  std::string block(bool shown, int depth) {
    switch (depth > 0 ? pick(7) : 0) {
      case 1:
        return tagged("w:sdt", "<w:sdtPr><w:rPr><w:vanish/></w:rPr></w:sdtPr>" +
                                   tagged("w:sdtContent", blocks(shown, depth - 1)));
      case 2:
        return tagged("w:tbl", row(shown, depth - 1));
      case 3: {
        const std::string box = text_box(blocks(shown, depth - 1));
        return word_paragraph(word_run("") + box);
      }
      case 4:
        return word_paragraph(tagged("w:del", text_box(blocks(false, depth - 1))));
      default:
        return paragraph(shown, depth);
    }
  }

  std::string row(bool shown, int depth) {
    const bool deleted = pick(3) == 0;
    std::string xml = deleted ? "<w:trPr><w:del/></w:trPr>" : "<w:trPr><w:ins/></w:trPr>";
    for (int count = 1 + pick(2); count > 0; --count) xml += tagged("w:tc", blocks(shown && !deleted, depth));
    return tagged("w:tr", xml);
  }

  std::string paragraph(bool shown, int depth) {
    static const std::vector<std::string> formats = {
        valued("w:pStyle", "Aside"),
        "",
        "",
        valued("w:pStyle", "Quote"),
        "<w:rPr><w:del/></w:rPr>",
        "<w:rPr><w:strike/></w:rPr>",
        "<w:rPr><w:vanish/></w:rPr>",
        tagged("w:pPrChange", tagged("w:pPr", valued("w:pStyle", "Secret")))};
    const int format = pick(static_cast<int>(formats.size()));
    return word_paragraph(runs(shown, format == 0, depth), formats[format]);
  }

  std::string runs(bool shown, bool hiding_style, int depth) {
    static const std::vector<std::string> keeping = {"w:ins",      "w:moveTo",    "w:hyperlink",
                                                     "w:smartTag", "w:fldSimple", "w:customXml"};
    std::string xml;
    for (int count = pick(4); count > 0; --count) {
      const int kind = depth > 0 ? pick(8) : 0;
      if (kind == 1) {
        const std::string& tag = keeping[pick(static_cast<int>(keeping.size()))];
        xml += tagged(tag, runs(shown, hiding_style, depth - 1));
      } else if (kind == 2 || kind == 3) {
        xml += tagged(kind == 2 ? "w:del" : "w:moveFrom", runs(false, hiding_style, depth - 1));
      } else if (kind == 4) {
        xml += field_mark("begin") + tagged("w:r", tagged("w:instrText", word(false)));
        xml += runs(false, hiding_style, depth - 1) + field_mark("separate");
        xml += runs(shown, hiding_style, depth - 1) + field_mark("end");
      } else if (kind == 5) {
        xml += tagged("m:oMath", tagged("m:r", tagged("m:t", word(shown && !hiding_style))));
      } else {
        xml += run(shown, hiding_style);
      }
    }
    return xml;
  }

  std::string run(bool shown, bool hiding_style) {
    struct Format {
      std::string xml;
      bool shows;
      bool shows_in_hiding_style = false;
    };
    static const std::vector<Format> formats = {
        {"", true},
        {"<w:b/><w:webHidden/>", true},
        {valued("w:vanish", "false"), true, true},
        {valued("w:rStyle", "Cut") + valued("w:strike", "0"), true},
        {tagged("w:rPrChange", "<w:rPr><w:strike/><w:vanish/></w:rPr>"), true},
        {"<w:strike/>", false},
        {valued("w:dstrike", "true"), false},
        {"<w:vanish/>", false},
        {valued("w:rStyle", "Cut"), false},
        {valued("w:rStyle", "Aside"), false, true}};
    const Format& format = formats[pick(static_cast<int>(formats.size()))];
    // Word cuts runs anywhere.
    const std::string words = word(shown && (hiding_style ? format.shows_in_hiding_style : format.shows));
    const int cut = pick(5);
    return word_run(words.substr(0, cut), format.xml) + "<w:proofErr/>" +
           word_run(words.substr(cut), format.xml);
  }

  std::mt19937 random_;
  int count_ = 0;
};

TEST(Word, EveryVisibleWordIsReadInOrderAndNoHiddenOne) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    WordWriter writer(seed);
    const std::string body = writer.blocks(true, 3) + word_paragraph(word_run("end"));
    writer.visible.emplace_back("end");
    std::istringstream text(formats::read_docx(word_file(body)).text);
    std::vector<std::string> read;
    for (std::string word; text >> word;) read.push_back(word);
    ASSERT_EQ(read, writer.visible) << "seed " << seed << ": " << body;
  }
}

}  // namespace
}  // namespace argmine::tests
