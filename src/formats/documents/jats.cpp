#include "formats/documents/jats.h"

#include "formats/documents/scripts.h"
#include "formats/documents/styled_text.h"
#include "formats/xml.h"
#include "text/decode.h"
#include "text/pattern.h"
#include "text/word_list.h"

namespace argmine::formats {
namespace {

void write_jats(pugi::xml_node node, Styles styles, StyledText& out) {
  static const text::WordList blocks(
      "p title sec caption fig list-item def-item disp-quote disp-formula table-wrap tr");
  const std::string_view name = node.name();
  if (node.type() != pugi::node_element) return out.add(text::to_utf32(node.value()), styles);
  if (name == "object-id" || name == "mml:annotation") return;
  if (name == "sup" || name == "sub")
    return out.add((name == "sup" ? raised : lowered)(text::to_utf32(text_of(node))), styles);
  if (name == "alternatives")
    return write_jats(node.find_child([](auto form) {
      return !text_of(form).empty() && form.type() == pugi::node_element;
    }),
                      styles, out);
  if (name == "italic") styles.insert("italics");
  if (name == "bold") styles.insert("bold");
  if (name == "title") styles.insert("heading");
  if (name == "disp-quote" && std::string_view(node.attribute("content-type").value()) == "editor-comment")
    styles.insert(jats_quotation);
  if (blocks.contains(name)) out.end_line(2);
  if (name == "list-item") out.add_mark(U"-", styles);
  for (const pugi::xml_node child : node.children()) write_jats(child, styles, out);
  if (name == "td" || name == "th" || name == "label" || name == "break") out.add(U" ", {});
  if (blocks.contains(name)) out.end_line(2);
}

}  // namespace

bool starts_like_jats(std::string_view start) {
  static const text::Pattern root(R"(\A(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<article[\s>])");
  return start.find("<article") != std::string_view::npos &&
         root.find(text::to_utf32(text::showable(start.substr(0, 2000))));
}

PublishedReview read_jats(std::string utf8) {
  static const text::WordList decisions(
      "decision-letter article-commentary editor-report referee-report reviewer-report "
      "aggregated-review-documents");
  const XmlDocument xml(std::move(utf8), XmlDocument::Names::as_written, XmlDocument::Spaces::kept);
  const pugi::xml_node article = xml.root("article", "a JATS article");
  StyledText decision;
  StyledText response;
  for (const pugi::xpath_node found : article.select_nodes(".//sub-article|.//response")) {
    const pugi::xml_node part = found.node();
    const std::string_view type =
        part.attribute("article-type").as_string(part.attribute("response-type").value());
    StyledText* out = type == "reply" || type == "author-comment" ? &response
                      : decisions.contains(type)                  ? &decision
                                                                  : nullptr;
    if (out == nullptr) continue;
    out->end_line(2);
    // A report's title says whose it is.
    if (type.starts_with("re") && out == &decision)
      write_jats(part.select_node(".//article-title").node(), {"heading"}, *out);
    write_jats(part.child("body"), {}, *out);
  }
  PublishedReview review{
      text_of(article.select_node("front/article-meta/article-id[@pub-id-type='doi']").node()),
      decision.finish(), response.finish()};
  if (review.decision.text.empty() && review.response.text.empty())
    throw bad_input("the article has no peer review: no sub-article holds a decision, a report or a reply");
  return review;
}

}  // namespace argmine::formats
