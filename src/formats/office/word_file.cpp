#include <fmt/format.h>

#include <array>

#include "formats/office/package.h"
#include "formats/office/writing.h"

namespace argmine::formats::office {
namespace {

struct WordStyle {
  std::string_view id;
  std::string_view name;
  std::string_view paragraph;
  std::string_view run;
};

// In the order of Paragraph::Style.
constexpr std::array<WordStyle, 6> word_styles = {{
    {"BodyText", "Body Text", "", ""},
    {"Title", "Title", "<w:keepNext/>", R"(<w:b/><w:sz w:val="36"/>)"},
    {"Heading1", "heading 1", R"(<w:keepNext/><w:spacing w:before="320"/><w:outlineLvl w:val="0"/>)",
     R"(<w:b/><w:sz w:val="28"/>)"},
    {"Quote", "Quote", R"(<w:keepNext/><w:spacing w:before="240"/><w:ind w:left="360"/>)", "<w:i/>"},
    {"Aside", "Aside", "", R"(<w:color w:val="5B6472"/><w:sz w:val="18"/>)"},
    {"Note", "Note", R"(<w:shd w:val="clear" w:color="auto" w:fill="FDF4D7"/>)", ""},
}};

std::string run_of(const std::string& words, bool bold, const std::string& language) {
  if (words.empty()) return "";
  std::string run = fmt::format(R"(<w:r><w:rPr>{}<w:lang w:val="{}"/></w:rPr><w:t xml:space="preserve">)",
                                bold ? "<w:b/>" : "", xml_text(language));
  for (const char c : xml_text(words))
    run += c == '\n' ? R"(</w:t><w:br/><w:t xml:space="preserve">)" : std::string(1, c);
  return run + "</w:t></w:r>";
}

}  // namespace

std::string word_file(const std::vector<Paragraph>& paragraphs) {
  std::string body;
  for (const Paragraph& own : paragraphs) {
    body += fmt::format(R"(<w:p><w:pPr><w:pStyle w:val="{}"/>{}{}</w:pPr>{}{}</w:p>)",
                        word_styles.at(static_cast<std::size_t>(own.style)).id,
                        own.new_page ? "<w:pageBreakBefore/>" : "",
                        own.indent == 0 ? "" : fmt::format(R"(<w:ind w:left="{}"/>)", 400 * own.indent),
                        run_of(own.lead.empty() ? "" : own.lead + " ", true, own.language),
                        run_of(own.text, false, own.language));
  }
  std::string styles =
      R"(<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri"/><w:sz w:val="22"/></w:rPr>)"
      R"(</w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="120"/></w:pPr></w:pPrDefault></w:docDefaults>)";
  for (const auto& [id, name, paragraph, run] : word_styles) {
    styles += fmt::format(
        R"(<w:style w:type="paragraph" w:styleId="{}"><w:name w:val="{}"/><w:qFormat/><w:pPr>{}</w:pPr><w:rPr>{}</w:rPr></w:style>)",
        id, name, paragraph, run);
  }
  const auto part = [](std::string_view root, const std::string& content) {
    return fmt::format(R"(<w:{0} xmlns:w="{1}/wordprocessingml/2006/main">{2}</w:{0}>)", root, schemas,
                       content);
  };
  return package_of("word", {{"document.xml", "wordprocessingml.document.main", "",
                              part("document", "<w:body>" + body + "</w:body>")},
                             {"styles.xml", "wordprocessingml.styles", "styles", part("styles", styles)}});
}

}  // namespace argmine::formats::office
