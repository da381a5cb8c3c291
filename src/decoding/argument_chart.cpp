#include "decoding/argument_chart.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

namespace argmine::decoding {
namespace {

constexpr std::array roles = {Role::pro, Role::opp};

// One way to build an item: from two smaller items, with one more part.
struct Rule {
  std::size_t first = 0;
  std::size_t second = 0;
  std::optional<std::size_t> part;
};

struct Item {
  std::size_t first_rule = 0;
  std::size_t end_rule = 0;
  std::optional<std::size_t> part;  // which all its rules add
};

// All the derivations of all trees over n units, each tree once. Items come after those they are built from.
// Item 0 is empty, and the last is a whole tree.
class Forest {
 public:
  explicit Forest(std::size_t n) : n_(n), parts_(n), halves_(2 * n * n), arcs_(4 * n * n), gaps_(4 * n * n) {
    items.emplace_back();
    for (std::size_t width = 1; width < n; ++width) {
      for (std::size_t left = 0, right = width; right < n; ++left, ++right) add_span(left, right);
    }
    for (std::size_t root = 0; root < n; ++root) {
      rules.push_back({half(root, Role::pro, 0), half(root, Role::pro, n - 1), TreeParts::root(root)});
    }
    close_item();
  }

  std::span<const Rule> rules_of(const Item& item) const {
    return std::span(rules).subspan(item.first_rule, item.end_rule - item.first_rule);
  }

  std::vector<Item> items;
  std::vector<Rule> rules;

 private:
  static std::size_t number(Role role) { return static_cast<std::size_t>(role); }
  // A head with all that is under it on one side, as far as `end`. It is empty where `end` is the head.
  std::size_t& half(std::size_t head, Role role, std::size_t end) {
    return halves_[2 * (head * n_ + end) + number(role)];
  }
  // An arc with all that lies between its ends.
  std::size_t& arc(std::size_t head, Role head_role, std::size_t unit, Role role) {
    return arcs_[4 * (head * n_ + unit) + 2 * number(head_role) + number(role)];
  }
  // What lies between two siblings: the halves that they turn to each other.
  std::size_t& gap(std::size_t a, Role a_role, std::size_t b, Role b_role) {
    if (a > b) return gap(b, b_role, a, a_role);
    return gaps_[4 * (a * n_ + b) + 2 * number(a_role) + number(b_role)];
  }

  std::size_t close_item(std::optional<std::size_t> part = std::nullopt) {
    items.push_back({items.back().end_rule, rules.size(), part});
    return items.size() - 1;
  }

  void add_span(std::size_t left, std::size_t right) {
    for (const Role a : roles) {
      for (const Role b : roles) {
        for (std::size_t k = left; k < right; ++k) rules.push_back({half(left, a, k), half(right, b, k + 1)});
        gap(left, a, right, b) = close_item();
        add_arc(left, a, right, b);
        add_arc(right, b, left, a);
      }
    }
    for (const Role role : roles) {
      add_half(left, role, right);
      add_half(right, role, left);
    }
  }

  void add_arc(std::size_t head, Role head_role, std::size_t unit, Role role) {
    const bool right = unit > head;
    const TreeParts::Side side = right ? TreeParts::Side::right : TreeParts::Side::left;
    rules.push_back(
        {half(unit, role, right ? head + 1 : head - 1), 0, parts_.branches(head, head_role, side)});
    for (std::size_t sibling = std::min(head, unit) + 1; sibling < std::max(head, unit); ++sibling) {
      for (const Role other : roles) {
        rules.push_back({arc(head, head_role, sibling, other), gap(sibling, other, unit, role),
                         parts_.siblings(std::min(sibling, unit), std::max(sibling, unit), other == role)});
      }
    }
    arc(head, head_role, unit, role) = close_item(parts_.arc(unit, role, head, head_role));
  }

  void add_half(std::size_t head, Role head_role, std::size_t end) {
    for (std::size_t unit = std::min(head, end); unit <= std::max(head, end); ++unit) {
      if (unit == head) continue;
      for (const Role role : roles)
        rules.push_back({arc(head, head_role, unit, role), half(unit, role, end)});
    }
    half(head, head_role, end) = close_item();
  }

  std::size_t n_;
  TreeParts parts_;
  std::vector<std::size_t> halves_;
  std::vector<std::size_t> arcs_;
  std::vector<std::size_t> gaps_;
};

// Training asks for the same few sizes millions of times.
const Forest& forest_of(std::size_t units) {
  thread_local std::map<std::size_t, Forest> forests;
  return forests.try_emplace(units, units).first->second;
}

enum class Combine { best, sum };

// With Combine::best each item gives its whole share to its best rule, so the "marginals" are the best tree.
PartMarginals infer(const TreeParts& scores, Combine combine) {
  const Forest& forest = forest_of(scores.units());
  const auto score = [&](const std::optional<std::size_t>& part) { return part ? scores[*part] : 0.0; };
  std::vector<double> inside(forest.items.size());
  std::vector<double> shares(forest.rules.size());  // of each rule in its item
  for (std::size_t i = 1; i < inside.size(); ++i) {
    const Item& item = forest.items[i];
    const auto own = std::span(shares).subspan(item.first_rule, item.end_rule - item.first_rule);
    std::ranges::transform(forest.rules_of(item), own.begin(), [&](const Rule& rule) {
      return inside[rule.first] + inside[rule.second] + score(rule.part);
    });
    const double* best = &*std::ranges::max_element(own);
    const double top = *best;
    double sum = 0;
    for (double& share : own) {
      share = &share == best ? 1 : combine == Combine::sum ? std::exp(share - top) : 0;
      sum += share;
    }
    for (double& share : own) share /= sum;
    inside[i] = top + std::log(sum) + score(item.part);
  }

  PartMarginals result{inside.back(), TreeParts(scores.units())};
  std::vector<double> flow(inside.size());
  flow.at(flow.size() - 1) = 1;
  for (std::size_t i = flow.size() - 1; i > 0; --i) {
    const Item& item = forest.items[i];
    if (item.part) result.probabilities[*item.part] += flow[i];
    for (std::size_t r = item.first_rule; r < item.end_rule; ++r) {
      const Rule& rule = forest.rules[r];
      const double passed = flow[i] * shares[r];
      flow[rule.first] += passed;
      flow[rule.second] += passed;
      if (rule.part) result.probabilities[*rule.part] += passed;
    }
  }
  return result;
}

}  // namespace

PartMarginals part_marginals(const TreeParts& scores) { return infer(scores, Combine::sum); }

TreeParts best_parts(const TreeParts& scores) { return infer(scores, Combine::best).probabilities; }

std::vector<ArgumentUnit> units_of(const TreeParts& chosen) {
  std::vector<ArgumentUnit> units(chosen.units());
  for_each_arc(units.size(), [&](std::size_t unit, Role role, std::size_t head, Role head_role) {
    if (chosen[chosen.arc(unit, role, head, head_role)] == 0) return;
    units[unit] = {
        .head = head, .function = role == head_role ? Function::support : Function::attack, .role = role};
  });
  return units;
}

}  // namespace argmine::decoding
