#include "formats/trees/microtext_xml.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "formats/xml.h"
#include "support/spelling.h"

namespace argmine::formats {
namespace {

constexpr std::string_view format_name = "Microtexts XML";

std::string attribute(pugi::xml_node node, const char* name) { return node.attribute(name).value(); }

std::string type_of(pugi::xml_node edge) { return ascii_lower(edge.attribute("type").value()); }

std::vector<pugi::xml_node> edus_in(const XmlDocument& document, pugi::xml_node graph,
                                    const std::string& language) {
  const auto has = [&](const std::string& code) {
    return !graph.find_child_by_attribute("edu", "lang", code.c_str()).empty();
  };
  const std::string wanted = has(language) ? language
                             : has("ru")   ? "ru"
                                           : attribute(graph.child("edu"), "lang");
  std::vector<pugi::xml_node> edus;
  for (const pugi::xml_node edu : graph.children("edu")) {
    if (attribute(edu, "lang") == wanted) edus.push_back(edu);
  }
  if (edus.empty()) throw document.error_at(graph, "the graph has no <edu>");
  return edus;
}

class GraphReader {
 public:
  explicit GraphReader(std::string xml)
      : document_(std::move(xml), XmlDocument::Names::lowered),
        graph_(document_.root("arggraph", format_name)) {
    for (const pugi::xml_node edge : graph_.children("edge")) {
      if (type_of(edge) == "seg") {
        grounds_[attribute(edge, "src")] = attribute(edge, "trg");
      } else if (!edges_.emplace(attribute(edge, "id"), edge).second) {
        throw document_.error_at(edge, fmt::format("the id '{}' is used twice", attribute(edge, "id")));
      }
    }
  }

  Microtext read(const std::string& language) {
    read_units(language);
    for (const auto& [id, edge] : edges_)
      sources_[attribute(carrier_of(edge), "id")].push_back(unit_of(edge, "src"));
    for (auto& [id, units] : sources_) std::ranges::sort(units);
    for (const auto& [id, units] : sources_) read_edge(edges_.at(id), units);
    result_.tree.id = attribute(graph_, "id");
    decoding::complete(result_.tree);
    return std::move(result_);
  }

 private:
  void read_units(const std::string& language) {
    UnitJoiner joiner;
    std::vector<ArgumentUnit>& units = result_.tree.units;
    std::optional<std::string> open_joint;
    std::set<std::string> seen;
    for (const pugi::xml_node edu : edus_in(document_, graph_, language)) {
      const auto ground = grounds_.find(attribute(edu, "id"));
      if (ground == grounds_.end()) continue;
      if (!seen.insert(ground->first).second)
        throw document_.error_at(edu, fmt::format("the id '{}' is used twice", ground->first));
      const Span span = joiner.add(text_of(edu));
      const auto joint = grounds_.find(ground->second);
      if (joint != grounds_.end() && joint->first == open_joint) {
        units.back().span.end = span.end;
        continue;
      }
      open_joint = joint != grounds_.end() ? std::optional(joint->first) : std::nullopt;
      const auto [first, is_new] =
          first_units_.emplace((joint != grounds_.end() ? joint : ground)->second, units.size());
      units.push_back(is_new ? ArgumentUnit{span}
                             : ArgumentUnit{span, first->second, Function::support, Role::pro, 1, true});
      result_.edu_ids.push_back(attribute(edu, "id"));
    }
    if (units.empty())
      throw document_.error_at(graph_, "no <edu> is joined to an <adu>, so the file holds no tree");
    result_.tree.text = joiner.text();
    result_.tree.language = language_code(text::to_utf32(result_.tree.text));
  }

  std::size_t unit_of(pugi::xml_node edge, const char* end) const {
    const auto found = first_units_.find(attribute(edge, end));
    if (found != first_units_.end()) return found->second;
    throw document_.error_at(
        edge, fmt::format("the edge's {} '{}' is not an <adu> with text", end, attribute(edge, end)));
  }

  // The edge itself, or for an `add` the edge that it adds a source to.
  pugi::xml_node carrier_of(pugi::xml_node edge) const {
    for (std::size_t steps = 0; type_of(edge) == "add"; ++steps) {
      const auto target = edges_.find(attribute(edge, "trg"));
      if (target == edges_.end() || steps > edges_.size()) {
        throw document_.error_at(edge, "an edge of the type 'add' must lead to a support or an attack");
      }
      edge = target->second;
    }
    return edge;
  }

  void read_edge(pugi::xml_node edge, const std::vector<std::size_t>& sources) {
    const std::string type = type_of(edge);
    const bool attack = type == "reb" || type == "und";
    if (!attack && type != "sup" && type != "exa") {
      throw document_.error_at(edge,
                               fmt::format("the edge type '{}' is not seg, sup, exa, add, reb or und", type));
    }
    const auto target = edges_.find(attribute(edge, "trg"));
    const std::size_t head = target == edges_.end()
                                 ? unit_of(edge, "trg")
                                 : sources_.at(attribute(carrier_of(target->second), "id")).front();
    for (const std::size_t source : sources) {
      ArgumentUnit& unit = result_.tree.units[source];
      if (unit.head)
        throw document_.error_at(edge, "an <adu> is the source of two edges, so the graph is not a tree");
      unit.head = source == sources.front() ? head : sources.front();
      unit.function = source == sources.front() && attack ? Function::attack : Function::support;
    }
  }

  XmlDocument document_;
  pugi::xml_node graph_;
  std::map<std::string, std::string> grounds_;  // an edu's joint or adu, and a joint's adu
  std::map<std::string, pugi::xml_node> edges_;
  std::map<std::string, std::size_t> first_units_;           // by adu
  std::map<std::string, std::vector<std::size_t>> sources_;  // by edge
  Microtext result_;
};

void add_edge(pugi::xml_node graph, std::size_t number, const std::string& source, std::size_t target,
              const char* type) {
  pugi::xml_node edge = graph.append_child("edge");
  edge.append_attribute("id") = fmt::format("c{}", number).c_str();
  edge.append_attribute("src") = source.c_str();
  edge.append_attribute("trg") = fmt::format("a{}", target + 1).c_str();
  edge.append_attribute("type") = type;
}

}  // namespace

Microtext parse_microtext(std::string xml, const std::string& language) {
  return GraphReader(std::move(xml)).read(language);
}

TextInput parse_microtext_units(const std::string& xml, const std::string& language) {
  const XmlDocument document(xml, XmlDocument::Names::lowered);
  const pugi::xml_node graph = document.root("arggraph", format_name);
  if (!graph.child("adu").empty()) return input_of(parse_microtext(xml, language).tree);
  TextInput input{.id = attribute(graph, "id")};
  UnitJoiner joiner;
  for (const pugi::xml_node edu : edus_in(document, graph, language))
    input.units.push_back(joiner.add(text_of(edu)));
  input.text = joiner.text();
  return input;
}

std::string to_microtext_xml(const ArgumentTree& tree) {
  pugi::xml_document document;
  pugi::xml_node graph = document.append_child("arggraph");
  graph.append_attribute("id") = tree.id.empty() ? "text" : text::plain_line(tree.id).c_str();
  const std::vector<std::string> lines = unit_lines(tree);
  const auto dependents = decoding::dependents_of(tree);
  // A restatement shares its head's <adu>, where reading the file back would give the same tree.
  const auto shares_adu = [&](std::size_t i) {
    return tree.units[i].restatement && tree.units[i].head < i && dependents[i].empty();
  };
  const std::size_t n = lines.size();
  for (std::size_t i = 0; i < n; ++i) {
    pugi::xml_node edu = graph.append_child("edu");
    edu.append_attribute("id") = fmt::format("e{}", i + 1).c_str();
    edu.text() = lines[i].c_str();
  }
  for (std::size_t i = 0; i < n; ++i) {
    if (shares_adu(i)) continue;
    pugi::xml_node adu = graph.append_child("adu");
    adu.append_attribute("id") = fmt::format("a{}", i + 1).c_str();
    adu.append_attribute("type") = std::string(decoding::name_of(tree.units[i].role)).c_str();
  }
  for (std::size_t i = 0; i < n; ++i)
    add_edge(graph, i + 1, fmt::format("e{}", i + 1), shares_adu(i) ? *tree.units[i].head : i, "seg");
  for (std::size_t i = 0; i < n; ++i) {
    const ArgumentUnit& unit = tree.units[i];
    if (!unit.head || shares_adu(i)) continue;
    add_edge(graph, n + i + 1, fmt::format("a{}", i + 1), *unit.head,
             unit.function == Function::attack ? "reb" : "sup");
  }
  return to_string(document);
}

}  // namespace argmine::formats
