#include "papers/dbap/training/preparation.h"

#include "decoding/discourse_reduction.h"
#include "formats/trees/unit_text.h"
#include "papers/dbap/discourse_source.h"
#include "papers/dbap/model.h"
#include "papers/dbap/settings.h"
#include "support/errors.h"
#include "trees/training/job_data.h"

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

Corpus read_paper_corpus(const learning::Job& job) {
  const bool only_paraphrases = job.recipe.flag("data.only_paraphrases");
  CorpusChoice choice = corpus_choice(job);
  choice.paraphrases = choice.paraphrases || only_paraphrases;
  Corpus corpus = read_corpus(job.data, choice);
  if (choice.paraphrases && std::ranges::none_of(corpus.samples, &Sample::paraphrase))
    throw bad_input(
        "the data has no paraphrases; make them with `argmine paraphrase` and add that file to --data");
  if (!only_paraphrases) return corpus;
  std::erase_if(corpus.samples, [](const Sample& sample) { return !sample.paraphrase; });
  for (Sample& sample : corpus.samples) sample.paraphrase = false;
  return corpus;
}

std::vector<Example> examples_of(const std::vector<Sample>& samples, const learning::Job& job) {
  const Settings settings(job.recipe);
  const DiscourseSource source{job.recipe.text("discourse.trees"), job.recipe.text("discourse.model"),
                               job.data, encoder::Cache::on};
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
