#include "decoding/arborescence.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace argmine::decoding {
namespace {

constexpr std::size_t none = SIZE_MAX;

struct Arc {
  double score = -INFINITY;
  std::size_t unit = 0;
};

// A unit, or a contracted cycle of nodes.
struct Node {
  std::vector<Arc> arcs;    // the best from inside the node to each head; the last head is the root's
  std::size_t head = none;  // of the arc that it chose
  Arc chosen;
  std::size_t cycle = none;  // the node that it became part of
};

class Contraction {
 public:
  Contraction(std::span<const float> scores, std::size_t units)
      : units_(units), nodes_(units), outermost_(units) {
    std::iota(outermost_.begin(), outermost_.end(), 0);
    // No second root can make up for this penalty, and every tree with one root pays it once.
    const auto [lowest, highest] = std::ranges::minmax(scores);
    const double penalty = 1 + static_cast<double>(units) * (static_cast<double>(highest) - lowest);
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (const float score : scores.subspan(unit * units, units))
        nodes_[unit].arcs.push_back({score, unit});
      nodes_[unit].arcs.push_back({scores[unit * units + unit] - penalty, unit});
    }
  }

  // Follows the best arcs from a unit until they reach the root, or a node that is known to.
  void follow(std::size_t unit) {
    std::vector<std::size_t> path;
    for (std::size_t node = outermost_[unit]; nodes_[node].head == none;) {
      path.push_back(node);
      choose(node);
      if (nodes_[node].head == units_) return;
      node = outermost_[nodes_[node].head];
      if (const auto cycle = std::ranges::find(path, node); cycle != path.end()) {
        node = contract({cycle, path.end()});
        path.erase(cycle, path.end());
      }
    }
  }

  // A cycle's arc replaces that of each node on the way down to the unit that it leaves from.
  std::vector<std::optional<std::size_t>> expand() const {
    std::vector<std::optional<std::size_t>> heads(units_);
    std::vector<bool> replaced(nodes_.size());
    for (std::size_t node = nodes_.size(); node-- > 0;) {
      if (replaced[node]) continue;
      const std::size_t unit = nodes_[node].chosen.unit;
      if (nodes_[node].head != units_) heads[unit] = nodes_[node].head;
      for (std::size_t inner = unit; inner != node; inner = nodes_[inner].cycle) replaced[inner] = true;
    }
    return heads;
  }

 private:
  void choose(std::size_t number) {
    Node& node = nodes_[number];
    node.head = units_;
    for (std::size_t head = 0; head < units_; ++head) {
      if (outermost_[head] != number && node.arcs[head].score > node.arcs[node.head].score) node.head = head;
    }
    node.chosen = node.arcs[node.head];
  }

  std::size_t contract(std::span<const std::size_t> members) {
    const std::size_t number = nodes_.size();
    std::vector<Arc> arcs(units_ + 1);
    for (const std::size_t member : members) {
      Node& node = nodes_[member];
      node.cycle = number;
      const std::vector<Arc> own = std::move(node.arcs);
      for (std::size_t head = 0; head <= units_; ++head) {
        const double gain = own[head].score - node.chosen.score;
        if (gain > arcs[head].score) arcs[head] = {gain, own[head].unit};
      }
    }
    for (std::size_t& node : outermost_) {
      if (nodes_[node].cycle == number) node = number;
    }
    nodes_.push_back({std::move(arcs)});
    return number;
  }

  std::size_t units_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> outermost_;  // for each unit, the largest node that holds it
};

}  // namespace

std::vector<std::optional<std::size_t>> best_arborescence(std::span<const float> scores, std::size_t units) {
  if (units == 0) return {};
  Contraction graph(scores, units);
  for (std::size_t unit = 0; unit < units; ++unit) graph.follow(unit);
  return graph.expand();
}

}  // namespace argmine::decoding
