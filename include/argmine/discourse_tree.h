#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "argmine/passage.h"

namespace argmine {

// Which of a node's two children carries the writer's main point. Files spell them NS, SN and NN.
enum class Nuclearity { left, right, both };

// An elementary discourse unit, roughly a clause, with its place in the dependency form of the tree.
struct DiscourseUnit {
  Span span;
  std::optional<std::size_t> head;  // empty for the root
  std::string relation;             // to the head; "root" for the root

  bool operator==(const DiscourseUnit&) const = default;
};

// An inner node. Its children are the units first ... split - 1 and split ... last.
struct DiscourseNode {
  std::size_t first = 0;
  std::size_t split = 0;
  std::size_t last = 0;
  Nuclearity nuclearity = Nuclearity::both;
  std::string relation;

  bool operator==(const DiscourseNode&) const = default;
};

// A binary tree of Rhetorical Structure Theory.
struct DiscourseTree {
  std::string id;
  std::string model;     // empty where the tree was read from a file that names none
  std::string language;  // "en", "ru" or "other"
  std::string text;      // UTF-8; the units point into it
  std::vector<DiscourseUnit> units;
  std::vector<DiscourseNode> nodes;  // one fewer than the units; a node, then its left side, then its right
  std::string fields;                // the input's

  bool operator==(const DiscourseTree&) const = default;
};

}  // namespace argmine
