#include "papers/dbap/evidence_graph/model.h"

#include <cmath>

#include "decoding/arborescence.h"
#include "decoding/argument_structure.h"
#include "papers/dbap/evidence_graph/elastic_net.h"

namespace argmine::trees::evidence_graph {
namespace {

FeatureSpace space_of(const std::vector<const Example*>& examples, std::vector<Features> TextFeatures::* part,
                      std::size_t least_texts) {
  learning::KeyCounter counter;
  for (const Example* example : examples) {
    const std::size_t text = stable_hash(example->tree->id);
    for (const Features& features : example->features.*part) {
      for (const Key key : features.cues) counter.add(key, text);
    }
  }
  return {counter.frequent(least_texts), dense_features};
}

double probability(const Classifier& classifier, const Row& row) {
  return 1 / (1 + std::exp(-classifier.log_odds(row)));
}

struct Verdict {
  double claim = 0;
  double opponent = 0;
  double support = 0;
  double attack = 0;
};

}  // namespace

Model::Model(const learning::Recipe& recipe, const std::vector<const Example*>& examples)
    : unit_space_(space_of(examples, &TextFeatures::units, recipe.integer("features.least_texts", 1))),
      pair_space_(space_of(examples, &TextFeatures::pairs, recipe.integer("features.least_texts", 1))) {
  const ElasticNet net{recipe.number("training.penalty"), recipe.number("training.l1_share", 0, 1),
                       recipe.integer("training.iterations", 1, 100'000)};
  std::vector<const ArgumentUnit*> units;
  std::vector<Classifier::Case> unit_cases;
  std::vector<Classifier::Case> pair_cases;
  for (const Example* example : examples) {
    const std::vector<ArgumentUnit>& gold = example->tree->units;
    for (std::size_t from = 0; from < gold.size(); ++from) {
      units.push_back(&gold[from]);
      unit_cases.push_back({unit_space_.row_of(example->features.units[from])});
      for (std::size_t to = 0; to < gold.size(); ++to) {
        if (to == from) continue;
        pair_cases.push_back(
            {pair_space_.row_of(example->features.pairs[from * gold.size() + to]), gold[from].head == to});
      }
    }
  }
  const auto fit_units = [&](const auto& is_yes) {
    for (std::size_t i = 0; i < units.size(); ++i) unit_cases[i].yes = is_yes(*units[i]);
    return fit_balanced(unit_cases, unit_space_.size(), net);
  };
  opponent_ = fit_units([](const ArgumentUnit& unit) { return unit.role == Role::opp; });
  for (std::size_t i = 0; i < functions_.size(); ++i)
    functions_[i] =
        fit_units([&](const ArgumentUnit& unit) { return unit.function == static_cast<Function>(i); });
  attached_ = fit_balanced(pair_cases, pair_space_.size(), net);
}

ArgumentTree Model::parse(const Example& example) const {
  std::vector<Verdict> verdicts;
  for (const Features& features : example.features.units) {
    const Row row = unit_space_.row_of(features);
    const double claim = probability(functions_[0], row);
    const double support = probability(functions_[1], row);
    const double attack = probability(functions_[2], row);
    const double total = claim + support + attack;
    verdicts.push_back({claim, probability(opponent_, row), support / total, attack / total});
  }
  // Being the root scores nothing: a likely claim becomes it because its own arcs score so little.
  const std::size_t count = verdicts.size();
  std::vector<float> scores(count * count);
  std::vector<Function> functions(count * count);
  for (std::size_t cell = 0; cell < scores.size(); ++cell) {
    if (cell / count == cell % count) continue;
    const Verdict& source = verdicts[cell / count];
    const Verdict& target = verdicts[cell % count];
    const double same_side =
        source.opponent * target.opponent + (1 - source.opponent) * (1 - target.opponent);
    const double support = same_side + source.support;
    const double attack = 1 - same_side + source.attack;
    const double attached = probability(attached_, pair_space_.row_of(example.features.pairs[cell]));
    scores[cell] = static_cast<float>((1 - source.claim + std::max(support, attack) + attached) / 4);
    functions[cell] = attack > support ? Function::attack : Function::support;
  }
  ArgumentTree tree{.text = example.tree->text};
  for (const std::optional<std::size_t> head : decoding::best_arborescence(scores, count)) {
    const std::size_t unit = tree.units.size();
    tree.units.push_back(
        {example.tree->units[unit].span, head, functions[unit * count + head.value_or(unit)]});
  }
  decoding::complete(tree);
  return tree;
}

}  // namespace argmine::trees::evidence_graph
