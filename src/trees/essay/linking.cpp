#include "trees/essay/linking.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "trees/crf/pieces.h"

namespace argmine::trees {
namespace {

class Linker {
  using enum UnitKind;

 public:
  Linker(const Model& model, const Evidence& known, const Marking& marking, const EssaySettings& settings)
      : model_(model),
        evidence_(known),
        marking_(marking),
        settings_(settings),
        maker_(known, model.projections, model.recipe),
        units_(known.units.size()) {}

  std::vector<ArgumentUnit> link() {
    units_[marking_.thesis] = {.probability = marking_.thesis_probability, .kind = thesis};
    for (const Piece& paragraph : paragraph_pieces(evidence_, Blanks::leave_out)) link_piece(paragraph);
    rehome_evidence();
    return std::move(units_);
  }

 private:
  double odds(std::size_t unit, UnitKind kind) const { return marking_.units[unit].odds[index_of(kind)]; }

  // The kind that an arc would give its unit, and how much speaks for that.
  std::pair<double, UnitKind> implied(std::size_t unit, Role role, std::size_t head, Role head_role) const {
    const auto weigh = [&](UnitKind kind, double factor = 1) {
      return std::pair(factor * (1e-6 + odds(unit, kind) * settings_.favour[index_of(kind)]), kind);
    };
    const bool on_thesis = head == marking_.thesis;
    if (role == Role::pro && head_role == Role::opp) return weigh(rebuttal);
    if (role != head_role)
      return weigh(counter_argument,
                   on_thesis && odds(unit, counter_argument) >= settings_.least_counter ? 1 : 0);
    if (!on_thesis) return weigh(evidence, 1.001 - odds(head, conclusion));
    const UnitKind own = marking_.units[unit].kind;
    if (own == none || own == lead) return weigh(own);
    return std::max({weigh(reason), weigh(conclusion), weigh(evidence)});
  }

  // With the thesis, and with an objection that the piece before left open, since this one may answer it.
  void link_piece(const Piece& own) {
    const std::optional<std::size_t> open = std::exchange(open_objection_, std::nullopt);
    Piece piece = own;
    for (const std::size_t outer : {marking_.thesis, open.value_or(marking_.thesis)}) {
      if (!std::ranges::binary_search(piece, outer))
        piece.insert(std::ranges::lower_bound(piece, outer), outer);
    }
    const auto score = [&](std::size_t from, Role role, std::size_t to, Role head_role) -> double {
      if (piece[from] == open) return piece[to] == marking_.thesis && role == Role::opp ? 0 : -INFINITY;
      const double weight = implied(piece[from], role, piece[to], head_role).first;
      return weight > 0 ? settings_.kind_weight * std::log(weight) : -INFINITY;
    };
    const std::size_t root = std::ranges::find(piece, marking_.thesis) - piece.begin();
    const std::vector<ArgumentUnit> parsed =
        model_.crf.parse(model_.crf.rows_of(maker_, piece), {root, score});
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (i == root || piece[i] == open) continue;
      const std::size_t head = parsed[i].head.value_or(root);
      ArgumentUnit& unit = units_[piece[i]] = parsed[i];
      unit.head = piece[head];
      unit.kind = implied(piece[i], unit.role, piece[head], parsed[head].role).second;
      unit.restatement = unit.kind == conclusion;
      unit.probability *= odds(piece[i], unit.kind);
      if (unit.kind == counter_argument) open_objection_ = piece[i];
    }
    for (const std::size_t unit : own) {
      if (units_[unit].kind == rebuttal && units_[unit].head == open_objection_) open_objection_.reset();
    }
  }

  // An introduction lists its reasons, and later paragraphs give their evidence without stating them again.
  // Such a paragraph goes to the earlier reason that it shares most words with, and if it can, to one that
  // has no evidence yet.
  void rehome_evidence() {
    std::vector<std::size_t> reasons;
    std::vector<int> supports(units_.size());
    for (const ArgumentUnit& unit : units_) {
      if (unit.head && unit.kind == evidence) ++supports[*unit.head];
    }
    for (std::size_t first = 0, end = 0; first < units_.size(); first = end) {
      std::vector<std::uint64_t> topic;
      do {
        std::ranges::copy(evidence_.units[end].topic, std::back_inserter(topic));
        if (units_[end].kind == reason) reasons.push_back(end);
        ++end;
      } while (end < units_.size() && evidence_.units[end].before < discourse::Break::paragraph);
      if (reasons.empty()) continue;
      std::ranges::sort(topic);
      const auto fit = [&](std::size_t unit) {
        return std::tuple(unit >= first, supports[unit] == 0,
                          discourse::overlap(evidence_.units[unit].topic, topic));
      };
      const std::size_t best =
          std::ranges::max(std::span(reasons).last(std::min<std::size_t>(reasons.size(), 50)), {}, fit);
      for (std::size_t i = first; i < end; ++i) {
        if (units_[i].kind != evidence || units_[i].head != marking_.thesis) continue;
        if (best < first && marking_.thesis >= first && marking_.thesis < end) continue;
        units_[i].head = best;
        units_[i].probability /= 2;  // Nothing has taught these links.
        ++supports[best];
      }
    }
  }

  const Model& model_;
  const Evidence& evidence_;
  const Marking& marking_;
  const EssaySettings& settings_;
  FeatureMaker maker_;
  std::vector<ArgumentUnit> units_;
  std::optional<std::size_t> open_objection_;
};

}  // namespace

std::vector<ArgumentUnit> link_units(const Model& model, const Evidence& evidence, const Marking& marking,
                                     const EssaySettings& settings) {
  return Linker(model, evidence, marking, settings).link();
}

}  // namespace argmine::trees
