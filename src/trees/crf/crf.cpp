#include "trees/crf/crf.h"

#include <algorithm>
#include <cmath>

namespace argmine::trees {
namespace {

using decoding::TreeParts;

// What a unit's features can vote for. The four courses are an arc's direction and whether it joins
// neighbours.
enum UnitChannel : std::size_t {
  is_root,
  is_opp,
  attacks,
  is_attacked,
  leaves_by_course,
  is_reached_by_course = leaves_by_course + 4,
  branches_by_side = is_reached_by_course + 4,
  is_earlier_sibling = branches_by_side + 2,
  is_later_sibling,
};
static_assert(is_later_sibling + 1 == Crf::unit_channels);

// What an ordered pair's features can vote for. An objection is an attack on the writer's side, and an answer
// is an attack on the other.
enum ArcChannel : std::size_t { is_arc, is_objection, is_answer, are_siblings };
static_assert(are_siblings + 1 == Crf::arc_channels);

// A number for each row and channel of a piece: its score, or the loss's slope by that score.
struct Votes {
  explicit Votes(std::size_t n) : units(n), arcs(n * n) {}

  std::vector<std::array<float, Crf::unit_channels>> units;
  std::vector<std::array<float, Crf::arc_channels>> arcs;
};

// Calls link(part, vote) for each vote that is a term of a part's score. Scoring sums along these links and
// the gradient flows back along them, so the two cannot disagree.
template <typename Link>
void for_each_link(const TreeParts& parts, Votes& votes, const Link& link) {
  const std::size_t n = parts.units();
  for (std::size_t unit = 0; unit < n; ++unit) {
    link(TreeParts::root(unit), votes.units[unit][is_root]);
    for (const Role role : {Role::pro, Role::opp}) {
      link(parts.branches(unit, role, TreeParts::Side::left), votes.units[unit][branches_by_side]);
      link(parts.branches(unit, role, TreeParts::Side::right), votes.units[unit][branches_by_side + 1]);
    }
    for (std::size_t later = unit + 1; later < n; ++later) {
      for (const bool same_role : {false, true}) {
        const std::size_t part = parts.siblings(unit, later, same_role);
        link(part, votes.units[unit][is_earlier_sibling]);
        link(part, votes.units[later][is_later_sibling]);
        // The two orders of a pair are two rows, which serve the two kinds of siblings.
        link(part, votes.arcs[same_role ? unit * n + later : later * n + unit][are_siblings]);
      }
    }
  }
  decoding::for_each_arc(n, [&](std::size_t unit, Role role, std::size_t head, Role head_role) {
    const std::size_t part = parts.arc(unit, role, head, head_role);
    const std::size_t course = (head > unit ? 2 : 0) + (head + 1 == unit || unit + 1 == head ? 1 : 0);
    link(part, votes.units[unit][leaves_by_course + course]);
    link(part, votes.units[head][is_reached_by_course + course]);
    link(part, votes.arcs[unit * n + head][is_arc]);
    if (role == Role::opp) link(part, votes.units[unit][is_opp]);
    if (role == head_role) return;
    link(part, votes.units[unit][attacks]);
    link(part, votes.units[head][is_attacked]);
    link(part, votes.arcs[unit * n + head][role == Role::opp ? is_objection : is_answer]);
  });
}

TreeParts score_parts(const PieceRows& rows, std::span<const float> weights, std::size_t first_arc_weight) {
  Votes votes(rows.units.size());
  for (std::size_t i = 0; i < rows.units.size(); ++i)
    votes.units[i] = scores_of<Crf::unit_channels>(rows.units[i], weights);
  for (std::size_t i = 0; i < rows.arcs.size(); ++i) {
    votes.arcs[i] = scores_of<Crf::arc_channels>(rows.arcs[i], weights.subspan(first_arc_weight));
  }
  TreeParts scores(rows.units.size());
  for_each_link(scores, votes, [&](std::size_t part, float vote) { scores[part] += vote; });
  return scores;
}

// The gold tree's parts, or where its arcs cross, those of the nearest tree whose arcs do not.
TreeParts gold_parts(const std::vector<ArgumentUnit>& gold) {
  TreeParts rewards(gold.size());
  for (std::size_t unit = 0; unit < gold.size(); ++unit)
    rewards[TreeParts::root(unit)] = gold[unit].head ? 0 : 100;
  decoding::for_each_arc(gold.size(), [&](std::size_t unit, Role role, std::size_t head, Role head_role) {
    rewards[rewards.arc(unit, role, head, head_role)] =
        (gold[unit].head == head ? 2 : 0) + (gold[unit].role == role ? 1 : 0);
  });
  return decoding::best_parts(rewards);
}

void add_margin(const std::vector<ArgumentUnit>& gold, double margin, TreeParts& scores) {
  for (std::size_t unit = 0; unit < gold.size(); ++unit)
    scores[TreeParts::root(unit)] += gold[unit].head ? margin : 0;
  decoding::for_each_arc(gold.size(), [&](std::size_t unit, Role role, std::size_t head, Role head_role) {
    if (gold[unit].head != head) scores[scores.arc(unit, role, head, head_role)] += margin;
  });
}

double head_probability(const TreeParts& marginals, std::size_t unit, std::size_t head,
                        std::optional<bool> attack = {}) {
  double sum = 0;
  for (const Role role : {Role::pro, Role::opp}) {
    for (const Role head_role : {Role::pro, Role::opp}) {
      if (!attack || *attack == (role != head_role))
        sum += marginals[marginals.arc(unit, role, head, head_role)];
    }
  }
  return sum;
}

}  // namespace

PieceRows Crf::rows_of(const FeatureMaker& maker, const Piece& piece) const {
  PieceRows rows;
  for (std::size_t from = 0; from < piece.size(); ++from) {
    rows.units.push_back(unit_space.row_of(maker.of_unit_in(piece, from)));
    for (std::size_t to = 0; to < piece.size(); ++to) {
      rows.arcs.push_back(from == to ? Row() : arc_space.row_of(maker.of_arc(piece, from, to)));
    }
  }
  return rows;
}

std::function<double(std::span<const float>, std::span<float>)> Crf::loss_of(const std::vector<Case>& cases,
                                                                             double margin) const {
  const std::size_t first_arc_weight = unit_space.size() * unit_channels;
  std::vector<TreeParts> golds;
  golds.reserve(cases.size());
  for (const Case& item : cases) golds.push_back(gold_parts(item.gold));
  return [&cases, margin, first_arc_weight, golds](std::span<const float> at, std::span<float> gradient) {
    double loss = 0;
    for (std::size_t c = 0; c < cases.size(); ++c) {
      const PieceRows& rows = cases[c].rows;
      TreeParts scores = score_parts(rows, at, first_arc_weight);
      add_margin(cases[c].gold, margin, scores);
      const decoding::PartMarginals marginals = decoding::part_marginals(scores);
      loss += marginals.log_partition;
      for (std::size_t part = 0; part < scores.size(); ++part) loss -= golds[c][part] * scores[part];
      Votes slopes(rows.units.size());
      for_each_link(scores, slopes, [&](std::size_t part, float& slope) {
        slope += static_cast<float>(marginals.probabilities[part] - golds[c][part]);
      });
      for (std::size_t i = 0; i < rows.units.size(); ++i)
        add_gradient(rows.units[i], slopes.units[i], gradient);
      for (std::size_t i = 0; i < rows.arcs.size(); ++i)
        add_gradient(rows.arcs[i], slopes.arcs[i], gradient.subspan(first_arc_weight));
    }
    return loss;
  };
}

std::vector<ArgumentUnit> Crf::parse(const PieceRows& rows, const Guidance& guidance) const {
  constexpr double certain = 1e4;
  const std::size_t n = rows.units.size();
  TreeParts scores = score_parts(rows, weights, unit_space.size() * unit_channels);
  TreeParts gains(n);
  if (guidance.root)
    scores[TreeParts::root(*guidance.root)] = gains[TreeParts::root(*guidance.root)] = certain;
  if (guidance.arc) {
    decoding::for_each_arc(n, [&](std::size_t unit, Role role, std::size_t head, Role head_role) {
      const double added = guidance.arc(unit, role, head, head_role);
      const std::size_t part = scores.arc(unit, role, head, head_role);
      scores[part] += std::max(added, -certain);
      if (std::isinf(added)) gains[part] = -certain;
    });
  }
  const TreeParts marginals = decoding::part_marginals(scores).probabilities;
  for (std::size_t unit = 0; unit < n; ++unit)
    gains[TreeParts::root(unit)] += 2 * marginals[TreeParts::root(unit)];
  decoding::for_each_arc(n, [&](std::size_t unit, Role role, std::size_t head, Role head_role) {
    gains[gains.arc(unit, role, head, head_role)] +=
        head_probability(marginals, unit, head) + head_probability(marginals, unit, head, role != head_role);
  });
  std::vector<ArgumentUnit> units = decoding::units_of(decoding::best_parts(gains));
  for (std::size_t unit = 0; unit < n; ++unit) {
    const std::optional<std::size_t> head = units[unit].head;
    units[unit].probability =
        std::min(1.0, head ? head_probability(marginals, unit, *head) : marginals[TreeParts::root(unit)]);
  }
  return units;
}

}  // namespace argmine::trees
