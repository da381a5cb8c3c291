#include "trees/dbap/preparation.h"

#include "decoding/discourse_reduction.h"
#include "formats/unit_text.h"
#include "support/errors.h"
#include "trees/dbap/discourse_source.h"
#include "trees/dbap/model.h"
#include "trees/dbap/settings.h"

namespace argmine::trees::dbap {
namespace {

// Those that lie in an argument unit: the gold tree says nothing of the others.
std::vector<Span> argumentative_units(const DiscourseTree& tree, const std::vector<Span>& argument_units) {
  const auto owners = decoding::owners_of(tree.units, argument_units);
  std::vector<Span> units;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    if (owners[i]) units.push_back(tree.units[i].span);
  }
  if (units.empty()) throw bad_input("no discourse unit lies in an argument unit");
  return units;
}

}  // namespace

std::vector<Example> examples_of(const std::vector<Sample>& samples, const learning::Job& job) {
  const Settings settings(job.recipe);
  const DiscourseSource source{job.recipe.text("discourse.trees"), job.recipe.text("discourse.model"),
                               job.data, discourse::WordEncoder::Cache::on};
  const auto trees = settings.reads_discourse() ? discourse_trees(samples, source, job.options)
                                                : std::vector<DiscourseTree>();
  std::vector<Example> examples;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const ArgumentTree& gold = samples[i].tree;
    Example example{.text = gold.text, .sample = &samples[i]};
    std::vector<Span> units = formats::input_of(gold).units;
    if (settings.end_to_end) units = at_place(gold.id, [&] { return argumentative_units(trees[i], units); });
    at_place(gold.id, [&] { check_unit_count(units.size()); });
    if (settings.reads_discourse()) {
      example.units = decoding::reduce_arcs(trees[i], units);
    } else {
      for (const Span unit : units) example.units.push_back({unit});
    }
    example.gold = settings.end_to_end ? arcs_over(example.units, gold) : arcs_of(gold);
    examples.push_back(std::move(example));
  }
  return examples;
}

}  // namespace argmine::trees::dbap
