#include "discourse/schemes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "decoding/discourse_structure.h"
#include "support/errors.h"

namespace argmine::discourse {
namespace {

Label label_of(const DiscourseNode& node) {
  return {node.nuclearity, decoding::relation_class(node.relation)};
}

// The share of the trees' nodes whose label the scheme has.
double coverage(const Scheme& scheme, const std::vector<DiscourseTree>& trees) {
  double known = 0;
  double all = 0;
  for (const DiscourseTree& tree : trees) {
    known += static_cast<double>(
        std::ranges::count_if(tree.nodes, [&](const auto& node) { return scheme.find(node).has_value(); }));
    all += static_cast<double>(tree.nodes.size());
  }
  return all > 0 ? known / all : 0;
}

}  // namespace

std::optional<std::size_t> Scheme::find(const DiscourseNode& node) const {
  const auto found = std::ranges::find(labels, label_of(node));
  return found == labels.end() ? std::nullopt : std::optional<std::size_t>(found - labels.begin());
}

Schemes::Schemes(const std::vector<Treebank>& treebanks) {
  std::map<std::string, std::map<std::size_t, std::size_t>> text_sizes;  // by language and scheme
  for (const Treebank& treebank : treebanks) {
    const std::size_t index =
        std::ranges::find_if(schemes_,
                             [&](const Scheme& scheme) { return coverage(scheme, treebank.train) > 0.95; }) -
        schemes_.begin();
    if (index == schemes_.size()) schemes_.push_back({treebank.name});
    std::set<Label> labels(schemes_[index].labels.begin(), schemes_[index].labels.end());
    for (const DiscourseTree& tree : treebank.train) {
      for (const DiscourseNode& node : tree.nodes) labels.insert(label_of(node));
      text_sizes[tree.language][index] += tree.text.size();
    }
    if (labels.empty())
      throw bad_input("the treebank '{}' has no tree of two units or more to learn from", treebank.name);
    schemes_[index].labels.assign(labels.begin(), labels.end());
  }
  for (const auto& [language, sizes] : text_sizes) {
    by_language_[language] =
        std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->first;
  }
  number_labels();
}

Schemes::Schemes(const Json& stored) {
  for (const Json& entry : stored) {
    for (const Json& language : entry.at("default_for"))
      by_language_[language.get<std::string>()] = schemes_.size();
    Scheme& scheme = schemes_.emplace_back(entry.at("name").get<std::string>());
    for (const Json& label : entry.at("labels")) {
      const auto name = label.get<std::string>();
      scheme.labels.push_back({decoding::nuclearity_named(name.substr(0, 2)),
                               name.substr(std::min<std::size_t>(3, name.size()))});
    }
    if (scheme.labels.empty()) throw bad_input("config.json is damaged: a scheme has no labels");
  }
  if (schemes_.empty()) throw bad_input("config.json is damaged: it lists no schemes");
  number_labels();
}

Json Schemes::to_json() const {
  Json stored = Json::array();
  for (const Scheme& scheme : schemes_) {
    Json labels = Json::array();
    for (const Label& label : scheme.labels)
      labels.push_back(fmt::format("{} {}", decoding::name_of(label.nuclearity), label.relation));
    stored.push_back({{"name", scheme.name}, {"default_for", Json::array()}, {"labels", labels}});
  }
  for (const auto& [language, index] : by_language_) stored[index]["default_for"].push_back(language);
  return stored;
}

void Schemes::number_labels() {
  for (std::size_t i = 1; i < schemes_.size(); ++i)
    schemes_[i].first_label = schemes_[i - 1].first_label + schemes_[i - 1].labels.size();
}

std::size_t Schemes::for_language(const std::string& language) const {
  const auto found = by_language_.find(language);
  return found == by_language_.end() ? 0 : found->second;
}

std::size_t Schemes::named(const std::string& name) const {
  std::vector<std::string> names;
  for (const Scheme& scheme : schemes_) {
    if (scheme.name == name) return names.size();
    names.push_back(scheme.name);
  }
  throw bad_input("the model has no set of relations called '{}'; it has: {}", name, fmt::join(names, ", "));
}

std::size_t Schemes::for_trees(const std::vector<DiscourseTree>& trees) const {
  std::size_t best = for_language(trees.empty() ? "" : trees.front().language);
  for (std::size_t i = 0; i < schemes_.size(); ++i) {
    if (coverage(schemes_[i], trees) > coverage(schemes_[best], trees)) best = i;
  }
  return best;
}

}  // namespace argmine::discourse
