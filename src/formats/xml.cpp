#include "formats/xml.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "support/limits.h"

namespace argmine::formats {
namespace {

struct DepthGuard : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_element && depth() >= limits::nesting) too_deep = node;
    return too_deep.empty();
  }

  pugi::xml_node too_deep;
};

}  // namespace

XmlDocument::XmlDocument(std::string utf8) : source_(std::move(utf8)) {
  const pugi::xml_parse_result result =
      document_.load_buffer(source_.data(), source_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) throw bad_input("line {}: not valid XML: {}", line_at(result.offset), result.description());
  if (DepthGuard guard; !document_.traverse(guard)) {
    throw error_at(guard.too_deep, fmt::format("XML is nested past the limit of {} levels", limits::nesting));
  }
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
  for (const pugi::xml_node child : element.children()) text += child.value();
  return text;
}

std::string to_string(const pugi::xml_document& document) {
  std::ostringstream out;
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.save(out, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
  return std::move(out).str();
}

}  // namespace argmine::formats
