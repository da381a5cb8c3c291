#include <set>
#include <utility>

#include "decoding/discourse_structure.h"
#include "formats/trees/rs3.h"
#include "formats/trees/unit_text.h"
#include "formats/xml.h"

namespace argmine::formats {
namespace {

using decoding::Branch;

// Writes segments with the ids 1 ... n, and groups after them.
class Rs3Writer {
 public:
  explicit Rs3Writer(const DiscourseTree& tree) : tree_(tree), next_id_(tree.units.size() + 1) {
    pugi::xml_node root = document_.append_child("rst");
    header_ = root.append_child("header").append_child("relations");
    body_ = root.append_child("body");
    for (const std::string& line : unit_lines(tree)) {
      segments_.push_back(body_.append_child("segment"));
      segments_.back().append_attribute("id") = segments_.size();
      segments_.back().text() = line.c_str();
    }
  }

  std::string write() {
    element_for(decoding::top_branch(tree_));
    while (!open_.empty()) {
      const auto [node, group] = open_.back();
      open_.pop_back();
      write_children(node, group);
    }
    for (const auto& [name, type] : relations_) {
      pugi::xml_node relation = header_.append_child("rel");
      relation.append_attribute("name") = name.c_str();
      relation.append_attribute("type") = type.c_str();
    }
    return to_string(document_);
  }

 private:
  pugi::xml_node add_group(const char* type) {
    pugi::xml_node group = body_.append_child("group");
    group.append_attribute("id") = next_id_++;
    group.append_attribute("type") = type;
    return group;
  }

  pugi::xml_node element_for(const Branch& branch) {
    if (!branch.node) return segments_[branch.first];
    const bool multinuclear = tree_.nodes[*branch.node].nuclearity == Nuclearity::both;
    return open_.emplace_back(*branch.node, add_group(multinuclear ? "multinuc" : "span")).second;
  }

  static pugi::xml_node attach(pugi::xml_node child, pugi::xml_node parent, const std::string& relation) {
    child.append_attribute("parent") = parent.attribute("id").value();
    child.append_attribute("relname") = relation.c_str();
    return child;
  }

  void write_children(std::size_t node, pugi::xml_node group) {
    const std::string relation = text::plain_line(tree_.nodes[node].relation);
    const std::vector<Branch> branches = decoding::branches_of(tree_, node);
    if (tree_.nodes[node].nuclearity == Nuclearity::both) {
      relations_.emplace(relation, "multinuc");
      for (const Branch& branch : branches) attach(element_for(branch), group, relation);
      return;
    }
    relations_.emplace(relation, "rst");
    const Branch& nucleus = branches[branches[0].nucleus ? 0 : 1];
    pugi::xml_node target = attach(element_for(nucleus), group, "span");
    // Some names serve as both kinds of relation. A satellite that pointed at a multinuclear group under such
    // a name would be read as one of its nuclei, so it points at a span around the group.
    if (std::string_view(target.attribute("type").value()) == "multinuc") {
      const pugi::xml_node wrapper = attach(add_group("span"), group, "span");
      target.attribute("parent") = wrapper.attribute("id").value();
      target = wrapper;
    }
    attach(element_for(branches[branches[0].nucleus ? 1 : 0]), target, relation);
  }

  const DiscourseTree& tree_;
  std::size_t next_id_;
  pugi::xml_document document_;
  pugi::xml_node header_;
  pugi::xml_node body_;
  std::vector<pugi::xml_node> segments_;
  std::vector<std::pair<std::size_t, pugi::xml_node>> open_;
  std::set<std::pair<std::string, std::string>> relations_;
};

}  // namespace

std::string to_rs3(const DiscourseTree& tree) { return Rs3Writer(tree).write(); }

std::string to_rsd(const DiscourseTree& tree) {
  // The unit that a multinuclear node attaches is the top one of its right side.
  std::vector<bool> multinuclear(tree.units.size());
  for (const DiscourseNode& node : tree.nodes) {
    if (node.nuclearity != Nuclearity::both) continue;
    std::size_t top = node.split;
    while (tree.units[top].head >= node.split) top = *tree.units[top].head;
    multinuclear[top] = true;
  }
  const std::vector<std::string> lines = unit_lines(tree);
  std::string table;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const DiscourseUnit& unit = tree.units[i];
    const std::string relation =
        unit.head ? text::plain_line(unit.relation) + (multinuclear[i] ? "_m" : "_r") : "ROOT";
    table += fmt::format("{}\t{}\t0\t_\t_\t_\t{}\t{}\t_\t_\n", i + 1, lines[i],
                         unit.head ? *unit.head + 1 : 0, relation);
  }
  return table;
}

}  // namespace argmine::formats
