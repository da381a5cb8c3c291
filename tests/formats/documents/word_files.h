#pragma once

#include <fmt/format.h>
#include <zip.h>

#include <map>

#include "helpers.h"

namespace argmine::tests {

inline std::string zipped(const std::map<std::string, std::string>& parts) {
  const Scratch scratch;
  zip_t* zip = zip_open(scratch.path("a.zip").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : parts) {
    const auto index =
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, 1);
  }
  zip_close(zip);
  return read_bytes(scratch.path("a.zip"));
}

// List 7 counts (a), (b), list 1 counts 1., 1.1, list 2 starts list 1 again at 5, and list 3 has bullets.
inline std::string word_file(const std::string& body) {
  return zipped({{"word/document.xml", "<w:document><w:body>" + body + "</w:body></w:document>"},
                 {"word/numbering.xml", R"xml(<w:numbering>
<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/>
  <w:lvlText w:val="(%1)"/></w:lvl></w:abstractNum>
<w:abstractNum w:abstractNumId="1"><w:styleLink w:val="Points"/><w:lvl w:ilvl="0"><w:lvlText w:val="%1."/></w:lvl>
  <w:lvl w:ilvl="1"><w:pStyle w:val="Subpoint"/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>
<w:abstractNum w:abstractNumId="2"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="&#xF0A7;"/></w:lvl>
  </w:abstractNum>
<w:abstractNum w:abstractNumId="3"><w:numStyleLink w:val="Points"/></w:abstractNum>
<w:num w:numId="7"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>
  </w:num>
<w:num w:numId="3"><w:abstractNumId w:val="2"/></w:num>
<w:num w:numId="4"><w:abstractNumId w:val="3"/></w:num></w:numbering>)xml"},
                 {"word/styles.xml", R"(<w:styles>
<w:style w:styleId="Power"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
<w:style w:styleId="Secret"><w:name w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Aside"><w:basedOn w:val="Secret"/></w:style>
<w:style w:styleId="Cut"><w:rPr><w:strike/></w:rPr></w:style>
<w:style w:styleId="Greek"><w:rPr><w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/></w:rPr></w:style>
<w:style w:styleId="Quote"><w:name w:val="Quote"/><w:basedOn w:val="Quote"/><w:rPr><w:i/></w:rPr></w:style>
<w:style w:styleId="Emphasis"><w:rPr><w:i/></w:rPr></w:style>
<w:style w:styleId="Subpoint"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style></w:styles>)"}});
}

inline std::string tagged(std::string_view tag, std::string_view content) {
  return fmt::format("<{0}>{1}</{0}>", tag, content);
}

inline std::string valued(std::string_view tag, std::string_view value) {
  return fmt::format(R"(<{} {}:val="{}"/>)", tag, tag[0], value);
}

inline std::string word_run(std::string_view words, std::string_view format = "") {
  return fmt::format(R"(<w:r><w:rPr>{}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>)", format, words);
}

inline std::string word_paragraph(std::string_view runs, std::string_view format = "") {
  return fmt::format("<w:p><w:pPr>{}</w:pPr>{}</w:p>", format, runs);
}

inline std::string field_mark(std::string_view type) {
  return fmt::format(R"(<w:r><w:fldChar w:fldCharType="{}"/></w:r>)", type);
}

// As Word stores one: twice, the second time for older programs.
inline std::string text_box(std::string_view paragraphs) {
  const std::string content = tagged("w:txbxContent", paragraphs);
  return tagged("w:r", tagged("mc:AlternateContent", tagged("mc:Choice", tagged("w:drawing", content)) +
                                                         tagged("mc:Fallback", tagged("w:pict", content))));
}

}  // namespace argmine::tests
