#include "formats/xml.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "support/limits.h"
#include "support/spelling.h"

namespace argmine::formats {
namespace {

struct DepthGuard : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_element && depth() >= limits::nesting) too_deep = node;
    return too_deep.empty();
  }

  pugi::xml_node too_deep;
};

// Names keep their length, so they change in place and a node still knows its line.
void lower_names(pugi::xml_node parent) {
  for (pugi::xml_node node : parent.children()) {
    node.set_name(ascii_lower(node.name()).c_str());
    for (pugi::xml_attribute attribute : node.attributes())
      attribute.set_name(ascii_lower(attribute.name()).c_str());
    lower_names(node);
  }
}

}  // namespace

XmlDocument::XmlDocument(std::string utf8, Names names, Spaces spaces) : source_(std::move(utf8)) {
  const pugi::xml_parse_result result = document_.load_buffer(
      source_.data(), source_.size(),
      pugi::parse_default | (spaces == Spaces::kept ? pugi::parse_ws_pcdata : 0U), pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) throw bad_input("line {}: not valid XML: {}", line_at(result.offset), result.description());
  if (DepthGuard guard; !document_.traverse(guard)) {
    throw error_at(guard.too_deep, fmt::format("XML is nested past the limit of {} levels", limits::nesting));
  }
  // The parser takes several files that were joined, and all but the first would be lost.
  for (pugi::xml_node top = document_.document_element().next_sibling(); !top.empty();
       top = top.next_sibling()) {
    if (top.type() == pugi::node_element)
      throw error_at(top, "a second document starts here; keep each in a file of its own");
  }
  if (names == Names::lowered) lower_names(document_);
}

pugi::xml_node XmlDocument::root(std::string_view name, std::string_view format) const {
  const pugi::xml_node top = document_.document_element();
  if (top.name() != name) {
    throw error_at(top, fmt::format("{} starts with <{}>, but this file has <{}>", format, name, top.name()));
  }
  return top;
}

Error XmlDocument::error_at(pugi::xml_node node, const std::string& cause) const {
  return bad_input("line {}: {}", line_at(node.offset_debug()), cause);
}

std::size_t XmlDocument::line_at(std::ptrdiff_t offset) const {
  return 1 +
         std::ranges::count(std::string_view(source_).substr(0, std::max<std::ptrdiff_t>(offset, 0)), '\n');
}

std::string text_of(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value() + text_of(child);
  return text;
}

std::string to_string(const pugi::xml_document& document) {
  std::ostringstream out;
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.save(out, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
  return std::move(out).str();
}

}  // namespace argmine::formats
