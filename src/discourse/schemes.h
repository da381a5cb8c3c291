#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "argmine/discourse_tree.h"
#include "discourse/training/treebank.h"
#include "support/json.h"

namespace argmine::discourse {

struct Label {
  Nuclearity nuclearity = Nuclearity::both;
  std::string relation;

  auto operator<=>(const Label&) const = default;
};

// One way of labelling. Treebanks differ in their relations and in where they cut units, so the network is
// told which to follow.
struct Scheme {
  std::string name;
  std::vector<Label> labels;
  std::size_t first_label = 0;  // among the labels of all the schemes

  std::optional<std::size_t> find(const DiscourseNode& node) const;
};

class Schemes {
 public:
  // Treebanks that use the same relations share a scheme, which has the first one's name.
  explicit Schemes(const std::vector<Treebank>& treebanks);
  explicit Schemes(const Json& stored);
  Json to_json() const;

  const Scheme& operator[](std::size_t index) const { return schemes_[index]; }
  std::size_t size() const { return schemes_.size(); }
  std::size_t label_count() const { return schemes_.back().first_label + schemes_.back().labels.size(); }

  // The one that most of the language's training text had.
  std::size_t for_language(const std::string& language) const;
  // An unknown name is bad input.
  std::size_t named(const std::string& name) const;
  // The one whose relations the trees use.
  std::size_t for_trees(const std::vector<DiscourseTree>& trees) const;

 private:
  void number_labels();

  std::vector<Scheme> schemes_;
  std::map<std::string, std::size_t> by_language_;
};

}  // namespace argmine::discourse
