#include "formats/trees/argument_maps.h"

#include <fmt/format.h>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "support/json.h"

namespace argmine::formats {
namespace {

class XaifGraph {
 public:
  void add_node(std::size_t id, std::string_view type, std::string_view text, std::size_t x, std::size_t y) {
    nodes_.push_back({{"nodeID", std::to_string(id)}, {"text", text}, {"type", type}});
    placed_nodes_.push_back(
        {{"nodeID", std::to_string(id)}, {"visible", true}, {"x", x}, {"y", y}, {"timestamp", ""}});
  }

  void add_edge(std::size_t from, std::size_t to) {
    edges_.push_back(
        {{"edgeID", edges_.size() + 1}, {"fromID", std::to_string(from)}, {"toID", std::to_string(to)}});
    placed_edges_.push_back(
        {{"fromID", std::to_string(from)}, {"toID", std::to_string(to)}, {"visible", true}});
  }

  Json with_text(const std::string& text) const {
    Json aif = {{"nodes", nodes_}, {"edges", edges_}};
    for (const char* list : {"locutions", "participants", "schemefulfillments", "descriptorfulfillments"})
      aif[list] = Json::array();
    const Json ova = {
        {"firstname", ""}, {"surname", ""}, {"url", ""}, {"nodes", placed_nodes_}, {"edges", placed_edges_}};
    return {{"AIF", aif}, {"text", text}, {"OVA", ova}};
  }

 private:
  Json nodes_ = Json::array();
  Json edges_ = Json::array();
  Json placed_nodes_ = Json::array();
  Json placed_edges_ = Json::array();
};

// OVA shows the whole text as HTML.
std::string as_html(std::string_view text) {
  std::string html;
  for (const char c : text) {
    html += c == '<'    ? "&lt;"
            : c == '>'  ? "&gt;"
            : c == '&'  ? "&amp;"
            : c == '\n' ? "<br>"
                        : std::string(1, c);
  }
  return html;
}

// Argdown would read these as emphasis, mentions, tags, data, comments or emoji codes.
std::string escape_argdown(std::string_view text) {
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = i + 1 < text.size() ? text[i + 1] : ' ';
    const bool opens_code =
        (text[i] == '/' && (next == '/' || next == '*')) || (text[i] == ':' && next != ' ');
    if (opens_code || std::string_view("\\*_[]<>{}#@").find(text[i]) != std::string_view::npos)
      escaped += '\\';
    escaped += text[i];
  }
  return escaped;
}

}  // namespace

std::string to_xaif(const ArgumentTree& tree) {
  constexpr std::size_t column = 240;
  constexpr std::size_t row = 110;
  const std::vector<std::string> lines = unit_lines(tree);
  XaifGraph graph;
  std::size_t x = 0;
  std::size_t next_depth = SIZE_MAX;
  for (const auto [index, depth] : decoding::outline_of(tree)) {
    if (depth != next_depth) x += column;  // A first dependent stands straight under its head.
    next_depth = depth + 1;
    graph.add_node(index + 1, "I", lines[index], x, (2 * depth + 1) * row);
    const ArgumentUnit& unit = tree.units[index];
    if (!unit.head) continue;
    const std::size_t link = lines.size() + index + 1;
    const auto [type, name] = unit.restatement                    ? std::pair("MA", "Default Rephrase")
                              : unit.function == Function::attack ? std::pair("CA", "Default Conflict")
                                                                  : std::pair("RA", "Default Inference");
    graph.add_node(link, type, name, x, 2 * depth * row);
    graph.add_edge(index + 1, link);
    graph.add_edge(link, *unit.head + 1);
  }
  return graph.with_text(as_html(tree.text)).dump() + "\n";
}

std::string to_argdown(const ArgumentTree& tree) {
  const std::vector<std::string> lines = unit_lines(tree);
  std::string argdown;
  for (const auto [index, depth] : decoding::outline_of(tree)) {
    const ArgumentUnit& unit = tree.units[index];
    if (unit.head) argdown += std::string(2 * depth, ' ') + (unit.function == Function::attack ? "- " : "+ ");
    argdown += fmt::format("[{} {}]",
                           !unit.head         ? "Claim"
                           : unit.restatement ? "Restatement"
                                              : "Unit",
                           index + 1);
    argdown += lines[index].empty() ? "\n" : ": " + escape_argdown(lines[index]) + "\n";
  }
  return argdown;
}

}  // namespace argmine::formats
