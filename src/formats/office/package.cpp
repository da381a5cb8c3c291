#include "formats/office/package.h"

#include <fmt/format.h>

#include "formats/office/archive.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine::formats::office {

std::string package_of(const std::string& folder, const std::vector<NewPart>& parts) {
  const auto relation = [](std::size_t index, const std::string& kind, const std::string& target) {
    return fmt::format(
        R"(<Relationship Id="part{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)", index,
        schemas, kind, target);
  };
  const auto list_of = [](const std::string& relations) {
    return fmt::format(R"(<Relationships xmlns="{}/package/2006/relationships">{}</Relationships>)", schemas,
                       relations);
  };
  std::string types =
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)";
  std::string relations;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    types += fmt::format(
        R"(<Override PartName="/{}/{}" ContentType="application/vnd.openxmlformats-officedocument.{}+xml"/>)",
        folder, parts[i].name, parts[i].type);
    if (i > 0) relations += relation(i, parts[i].relation, parts[i].name);
  }
  std::vector<std::pair<std::string, std::string>> files = {
      {"[Content_Types].xml",
       fmt::format(R"(<Types xmlns="{}/package/2006/content-types">{}</Types>)", schemas, types)},
      {"_rels/.rels", list_of(relation(0, "officeDocument", folder + "/" + parts.at(0).name))},
      {fmt::format("{}/_rels/{}.rels", folder, parts[0].name), list_of(relations)}};
  for (const NewPart& part : parts) files.emplace_back(folder + "/" + part.name, part.xml);
  for (auto& [name, xml] : files)
    xml.insert(0, "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
  return pack(files);
}

std::string xml_text(std::string_view text) {
  std::u32string out;
  for (const char32_t c : text::to_utf32(text::showable(text))) {
    if (c == U'<' || c == U'>' || c == U'&' || c == U'"') {
      out += c == U'<' ? U"&lt;" : c == U'>' ? U"&gt;" : c == U'&' ? U"&amp;" : U"&quot;";
    } else if (c != U'\r') {
      out += (c < U' ' && c != U'\n' && c != U'\t') || c == 0xFFFE || c == 0xFFFF ? U' ' : c;
    }
  }
  return text::to_utf8(out);
}

}  // namespace argmine::formats::office
