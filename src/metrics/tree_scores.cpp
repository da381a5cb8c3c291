#include "metrics/tree_scores.h"

#include <functional>
#include <optional>
#include <span>
#include <tuple>

#include "metrics/matching.h"
#include "text/letter_offsets.h"

namespace argmine::metrics {
namespace {

using Extent = std::pair<std::size_t, std::size_t>;
using Keep = std::function<bool(const ArgumentUnit&)>;

enum class Detail { unit, head, head_and_function };

class MeasuredTree {
 public:
  explicit MeasuredTree(const ArgumentTree& tree) : units_(tree.units) {
    const std::vector<std::size_t> letters = text::letter_offsets(tree.text);
    for (const ArgumentUnit& unit : units_)
      extents_.emplace_back(letters[unit.span.start], letters[unit.span.end]);
  }

  auto items(const Keep& keep, Detail detail) const {
    std::vector<std::tuple<Extent, std::optional<Extent>, Function>> items;
    for (std::size_t i = 0; i < units_.size(); ++i) {
      const ArgumentUnit& unit = units_[i];
      if (!keep(unit)) continue;
      items.emplace_back(
          extents_[i],
          unit.head && detail != Detail::unit ? std::optional(extents_[*unit.head]) : std::nullopt,
          detail == Detail::head_and_function ? unit.function : Function::claim);
    }
    return items;
  }

 private:
  const std::vector<ArgumentUnit>& units_;
  std::vector<Extent> extents_;
};

}  // namespace

double macro_f1(std::span<const Counts> classes) {
  std::vector<double> scores;
  for (const Counts& counts : classes) {
    if (counts.gold + counts.predicted > 0) scores.push_back(counts.f1());
  }
  return mean(scores);
}

void TreeScores::add(const ArgumentTree& gold, const ArgumentTree& predicted) {
  const MeasuredTree a(gold);
  const MeasuredTree b(predicted);
  const auto count = [&](const Keep& keep, Detail detail = Detail::unit) {
    return match(a.items(keep, detail), b.items(keep, detail));
  };
  const Keep all = [](const ArgumentUnit&) { return true; };
  const Keep attached = [](const ArgumentUnit& unit) { return unit.head.has_value(); };
  units_ += count(all);
  central_claim_[0] += count(std::not_fn(attached));
  central_claim_[1] += count(attached);
  for (std::size_t i = 0; i < roles_.size(); ++i) {
    roles_[i] += count([&](const ArgumentUnit& unit) { return unit.role == static_cast<Role>(i); });
  }
  for (std::size_t i = 0; i < functions_.size(); ++i) {
    functions_[i] +=
        count([&](const ArgumentUnit& unit) { return unit.function == static_cast<Function>(i); });
  }
  arcs_ += count(attached, Detail::head);
  heads_ += count(all, Detail::head);
  labelled_heads_ += count(all, Detail::head_and_function);
}

std::vector<std::pair<std::string, double>> TreeScores::percentages() const {
  return {{"cc", macro_f1(central_claim_)},
          {"ro", macro_f1(roles_)},
          {"fu", macro_f1(functions_)},
          {"at", arcs_.f1()},
          {"uas", heads_.f1()},
          {"las", labelled_heads_.f1()}};
}

}  // namespace argmine::metrics
