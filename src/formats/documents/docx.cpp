// Word files: the body's text as it reads with all tracked changes accepted, and with its lists' numbers.
#include <zip.h>

#include <array>
#include <memory>
#include <optional>

#include "formats/documents/documents.h"
#include "formats/documents/styled_text.h"
#include "formats/xml.h"
#include "text/decode.h"

namespace argmine::formats {
namespace {

using Node = pugi::xml_node;

class Archive {
 public:
  explicit Archive(std::string_view bytes) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (zip_) return;
    zip_source_free(source);
    throw bad_input("a damaged Word file, perhaps cut short: its zip archive does not open ({})", cause);
  }

  // Null where the archive has no such part.
  std::unique_ptr<XmlDocument> part(const std::string& name) const {
    if (zip_name_locate(zip_.get(), name.c_str(), 0) < 0) return nullptr;
    return at_place("a damaged Word file: " + name, [&] {
      return std::make_unique<XmlDocument>(text::decode(unpack(name)), XmlDocument::Names::as_written);
    });
  }

 private:
  std::string unpack(const std::string& name) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen(zip_.get(), name.c_str(), 0),
                                                                  zip_fclose);
    if (!file) throw bad_input("{}", zip_strerror(zip_.get()));
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
      if (count < 0) throw bad_input("{}", zip_file_strerror(file.get()));
      bytes.append(block.data(), count);
      check_document_size(bytes.size(), "unpacked", packed_document_bytes);
    }
    return bytes;
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
};

std::string value_of(Node parent, const char* child) {
  return parent.child(child).attribute("w:val").value();
}

bool is_on(Node property) {
  const std::string_view value = property.attribute("w:val").value();
  return !property.empty() && value != "0" && value != "false" && value != "off" && value != "none";
}

void apply_run_properties(Node properties, Styles& styles) {
  for (const auto& [tag, style] :
       {std::pair{"w:i", "italics"}, {"w:b", "bold"}, {"w:highlight", "highlighting"}}) {
    if (properties.child(tag).empty()) continue;
    styles.erase(style);
    if (is_on(properties.child(tag))) styles.insert(style);
  }
  if (const std::string colour = value_of(properties, "w:color"); !colour.empty()) {
    std::erase_if(styles, [](const std::string& style) { return style.starts_with("colour "); });
    if (colour != "auto" && colour != "000000") styles.insert("colour " + colour);
  }
}

// Word stores no list's numbers, only the rules that make them.
class Lists {
 public:
  explicit Lists(Node numbering) : numbering_(numbering) {}

  std::string next_mark(const std::string& id, int level) {
    const Node list = numbering_.find_child_by_attribute("w:num", "w:numId", id.c_str());
    const std::string shared = value_of(list, "w:abstractNumId");
    const Node rules = numbering_.find_child_by_attribute("w:abstractNum", "w:abstractNumId", shared.c_str());
    const auto at_level = [](Node parent, const char* tag, int number) {
      return parent.find_child_by_attribute(tag, "w:ilvl", std::to_string(number).c_str());
    };
    const Node rule = at_level(rules, "w:lvl", level);
    if (rule.empty() || value_of(rule, "w:numFmt") == "none") return "";
    if (value_of(rule, "w:numFmt") == "bullet") return "-";

    std::map<int, int>& counts = counts_[shared];
    const auto first = [](Node start) {
      return std::clamp(start.attribute("w:val").as_int(1), 0, 1'000'000);
    };
    const Node restart = at_level(list, "w:lvlOverride", level).child("w:startOverride");
    if (!restart.empty() && restarted_.emplace(id, level).second) {
      counts[level] = first(restart);
    } else {
      counts[level] = counts.contains(level) ? counts[level] + 1 : first(rule.child("w:start"));
    }
    counts.erase(counts.upper_bound(level), counts.end());

    static const std::map<std::string, char> formats = {
        {"lowerLetter", 'a'}, {"upperLetter", 'A'}, {"lowerRoman", 'i'}, {"upperRoman", 'I'}};
    std::string mark = value_of(rule, "w:lvlText");
    for (int outer = 0; outer <= level; ++outer) {
      const std::size_t slot = mark.find(fmt::format("%{}", outer + 1));
      if (slot == std::string::npos) continue;
      const auto format = formats.find(value_of(at_level(rules, "w:lvl", outer), "w:numFmt"));
      mark.replace(slot, 2,
                   list_number(counts.contains(outer) ? counts[outer] : 1,
                               format == formats.end() ? '1' : format->second));
    }
    return mark;
  }

 private:
  Node numbering_;
  std::map<std::string, std::map<int, int>> counts_;  // for each set of rules and level
  std::set<std::pair<std::string, int>> restarted_;
};

class BodyReader {
 public:
  BodyReader(Node styles, Node numbering) : lists_(numbering) {
    for (const Node style : styles.children("w:style")) named_[style.attribute("w:styleId").value()] = style;
  }

  Document read(Node body) {
    children(body, {});
    Document document = out_.finish();
    if (document.text.empty()) throw bad_input("the Word file has no text; it may hold only pictures");
    if (notes_) document.notices.emplace_back("its footnotes, endnotes and margin comments were not read");
    if (inserts_)
      document.notices.emplace_back(
          "a document embedded in it was not read; open the file in Word and save it again");
    return document;
  }

 private:
  // A named style after those that it is based on.
  std::vector<Node> lineage(std::string id) const {
    std::vector<Node> line;
    for (; named_.contains(id) && line.size() < 16; id = value_of(line.front(), "w:basedOn"))
      line.insert(line.begin(), named_.at(id));
    return line;
  }

  void children(Node parent, const Styles& styles) {
    for (const Node child : parent.children()) element(child, styles);
  }

  void element(Node node, const Styles& styles) {
    const std::string_view tag = node.name();
    if (tag == "w:p") {
      paragraph(node, styles);
    } else if (tag == "w:r") {
      run(node, styles);
    } else if (tag == "w:tr") {
      row(node, styles);
    } else if (tag == "w:t" || tag == "m:t") {
      // The parser drops text that is all spaces.
      const bool blank = node.first_child().empty() && !node.attribute("xml:space").empty();
      out_.add(blank ? U" " : text::to_utf32(text::decode(text_of(node), {})), styles);
    } else if (tag == "w:tab" || tag == "w:noBreakHyphen") {
      out_.add(tag == "w:tab" ? U" " : U"-", styles);
    } else if (tag == "w:br" || tag == "w:cr") {
      out_.end_line(1);
    } else if (tag == "w:footnoteReference" || tag == "w:endnoteReference" || tag == "w:commentReference") {
      notes_ = true;
    } else if (tag == "w:altChunk") {
      inserts_ = true;
    } else if (tag != "w:del" && tag != "w:moveFrom" && tag != "mc:Fallback" && !tag.ends_with("Pr")) {
      children(node, styles);
    }
  }

  void paragraph(Node node, Styles styles) {
    std::vector<Node> sources = lineage(value_of(node.child("w:pPr"), "w:pStyle"));
    if (!sources.empty() && sources.back().attribute("w:default").empty())
      styles.insert("style " + value_of(sources.back(), "w:name"));
    for (const Node style : sources) apply_run_properties(style.child("w:rPr"), styles);
    sources.push_back(node);
    Node list;
    for (const Node source : sources) {
      const Node properties = source.child("w:pPr");
      if (!properties.child("w:numPr").empty()) list = properties.child("w:numPr");
      if (properties.child("w:outlineLvl").attribute("w:val").as_int(9) < 9) styles.insert("heading");
    }
    const int level = std::clamp(list.child("w:ilvl").attribute("w:val").as_int(), 0, 8);
    const std::string mark = list.empty() ? "" : lists_.next_mark(value_of(list, "w:numId"), level);
    out_.end_line(2);
    if (!mark.empty() && !node.child("w:r").empty()) out_.add_mark(text::to_utf32(mark), styles);
    children(node, styles);
    out_.end_line(2);
  }

  void run(Node node, Styles styles) {
    const Node properties = node.child("w:rPr");
    if (is_on(properties.child("w:vanish"))) return;
    for (const Node style : lineage(value_of(properties, "w:rStyle")))
      apply_run_properties(style.child("w:rPr"), styles);
    apply_run_properties(properties, styles);
    children(node, styles);
  }

  // Some letters are a table, with the replies in its last column.
  void row(Node node, Styles styles) {
    for (const Node cell : node.children()) {
      if (cell.next_sibling("w:tc").empty() && !cell.previous_sibling("w:tc").empty())
        styles.insert("a table's last column");
      element(cell, styles);
    }
  }

  std::map<std::string, Node> named_;
  Lists lists_;
  StyledText out_;
  bool notes_ = false;
  bool inserts_ = false;
};

}  // namespace

Document read_docx(std::string_view bytes) {
  const Archive archive(bytes);
  std::unique_ptr<XmlDocument> body = archive.part("word/document.xml");
  if (!body) body = archive.part("word/document2.xml");  // as Word for the web names it
  if (!body) throw bad_input("a zip archive, but not a Word file: it has no word/document.xml");
  const auto styles = archive.part("word/styles.xml");
  const auto numbering = archive.part("word/numbering.xml");
  return BodyReader(styles ? styles->root("w:styles", "Word's list of styles") : Node(),
                    numbering ? numbering->root("w:numbering", "Word's numbering") : Node())
      .read(body->root("w:document", "a Word file's body").child("w:body"));
}

}  // namespace argmine::formats
