#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "decoding/discourse_structure.h"
#include "formats/trees/rs3.h"
#include "formats/trees/unit_text.h"
#include "formats/xml.h"
#include "support/spelling.h"

namespace argmine::formats {
namespace {

// A <segment> or a <group>.
struct Element {
  pugi::xml_node xml;
  std::optional<std::size_t> unit;
  std::vector<std::size_t> children;
};

// The units that an element covers with its satellites, and how it relates to its parent.
struct Part {
  std::size_t first = 0;
  std::size_t last = 0;
  std::string relation;
};

bool is_multinuclear(pugi::xml_node node) {
  return ascii_lower(node.attribute("type").value()) == "multinuc";
}

bool is_span(const std::string& relation) { return ascii_lower(relation) == "span"; }

class Rs3Reader {
 public:
  explicit Rs3Reader(std::string xml)
      : document_(std::move(xml), XmlDocument::Names::lowered), root_(document_.root("rst", "an rs3 file")) {}

  DiscourseTree read() {
    read_relations();
    read_elements();
    const std::vector<std::size_t> roots = link_elements();
    parts_.resize(elements_.size());
    const std::vector<std::size_t> order = parents_first(roots);
    for (const std::size_t element : std::views::reverse(order)) parts_[element] = build(elements_[element]);
    std::vector<Part> trees;
    for (const std::size_t root : roots) {
      if (parts_[root]) trees.push_back({parts_[root]->first, parts_[root]->last, "joint"});
    }
    join_nuclei(trees, root_);
    decoding::complete(tree_);
    return std::move(tree_);
  }

 private:
  void read_relations() {
    for (const pugi::xml_node relation : root_.child("header").child("relations").children("rel")) {
      (is_multinuclear(relation) ? multinuclear_ : mononuclear_).insert(relation.attribute("name").value());
    }
  }

  void read_elements() {
    UnitJoiner joiner;
    for (const pugi::xml_node xml : root_.child("body").children()) {
      const std::string_view tag = xml.name();
      if (tag != "segment" && tag != "group") continue;
      if (!by_id_.emplace(xml.attribute("id").value(), elements_.size()).second) {
        throw document_.error_at(xml, fmt::format("the id '{}' is used twice", xml.attribute("id").value()));
      }
      elements_.push_back({xml});
      if (tag == "group") continue;
      elements_.back().unit = tree_.units.size();
      tree_.units.push_back({joiner.add(text_of(xml))});
    }
    if (tree_.units.empty()) throw document_.error_at(root_, "the file has no <segment> in its <body>");
    tree_.text = joiner.text();
    tree_.language = language_code(text::to_utf32(tree_.text));
  }

  // Returns the elements that have no parent.
  std::vector<std::size_t> link_elements() {
    std::vector<std::size_t> roots;
    for (std::size_t i = 0; i < elements_.size(); ++i) {
      const std::string parent = elements_[i].xml.attribute("parent").value();
      if (const auto found = by_id_.find(parent); !parent.empty() && found != by_id_.end()) {
        elements_[found->second].children.push_back(i);
      } else if (parent.empty() || parent == "0") {
        roots.push_back(i);
      } else {
        throw document_.error_at(elements_[i].xml, fmt::format("the parent '{}' is not in the file", parent));
      }
    }
    return roots;
  }

  std::vector<std::size_t> parents_first(std::vector<std::size_t> order) const {
    std::vector<bool> reached(elements_.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      reached[order[i]] = true;
      const std::vector<std::size_t>& children = elements_[order[i]].children;
      order.insert(order.end(), children.begin(), children.end());
    }
    for (std::size_t i = 0; i < elements_.size(); ++i) {
      if (!reached[i]) throw document_.error_at(elements_[i].xml, "this element's parents run in a circle");
    }
    return order;
  }

  bool is_nucleus_of(const Element& parent, const std::string& relation) const {
    if (parent.unit) return false;
    if (is_span(relation)) return true;
    return is_multinuclear(parent.xml) &&
           (multinuclear_.contains(relation) || !mononuclear_.contains(relation));
  }

  // Nothing for a group with nothing in it, which editors leave behind.
  std::optional<Part> build(const Element& element) {
    std::vector<Part> nuclei;
    std::vector<Part> satellites;
    if (element.unit) nuclei.push_back({*element.unit, *element.unit});
    for (const std::size_t child : element.children) {
      if (!parts_[child]) continue;
      (is_nucleus_of(element, parts_[child]->relation) ? nuclei : satellites).push_back(*parts_[child]);
    }
    if (nuclei.empty() && satellites.empty()) return std::nullopt;
    if (nuclei.empty()) throw document_.error_at(element.xml, "this group has satellites but no nucleus");
    Part whole = join_nuclei(nuclei, element.xml);
    std::ranges::sort(satellites, {}, &Part::first);
    for (const Part& after : satellites) {
      if (after.first > whole.first)
        whole = join(whole, after, Nuclearity::left, after.relation, element.xml);
    }
    for (const Part& before : std::views::reverse(satellites)) {
      if (before.first < whole.first)
        whole = join(before, whole, Nuclearity::right, before.relation, element.xml);
    }
    whole.relation = element.xml.attribute("relname").value();
    return whole;
  }

  Part join_nuclei(std::vector<Part> nuclei, pugi::xml_node place) {
    std::ranges::sort(nuclei, {}, &Part::first);
    Part whole = nuclei.back();
    for (const Part& nucleus : std::views::reverse(nuclei) | std::views::drop(1)) {
      whole = join(nucleus, whole, Nuclearity::both, nucleus.relation, place);
    }
    return whole;
  }

  Part join(const Part& left, const Part& right, Nuclearity nuclearity, const std::string& relation,
            pugi::xml_node place) {
    if (left.last + 1 != right.first) {
      throw document_.error_at(
          place, fmt::format("this element joins segments {} and {}, which are not neighbours", left.last + 1,
                             right.first + 1));
    }
    const bool unnamed = relation.empty() || is_span(relation);
    tree_.nodes.push_back({left.first, right.first, right.last, nuclearity, unnamed ? "joint" : relation});
    return {left.first, right.last};
  }

  XmlDocument document_;
  pugi::xml_node root_;
  std::set<std::string> mononuclear_;
  std::set<std::string> multinuclear_;
  std::vector<Element> elements_;
  std::map<std::string, std::size_t> by_id_;
  std::vector<std::optional<Part>> parts_;
  DiscourseTree tree_;
};

}  // namespace

DiscourseTree parse_rs3(std::string xml) { return Rs3Reader(std::move(xml)).read(); }

}  // namespace argmine::formats
