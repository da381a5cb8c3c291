#include "trees/training/evaluation.h"

#include <algorithm>

#include "formats/trees/unit_text.h"
#include "metrics/pairing.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "trees/essay/parsing.h"

namespace argmine::trees {
namespace {

Json both_scores(const metrics::TreeScores& given, const metrics::TreeScores& running) {
  Json scores = Json::object();
  add_scores(given, "", scores);
  scores["end_to_end_unit_f1"] = metrics::rounded(running.unit_f1());
  add_scores(running, "end_to_end_", scores);
  return scores;
}

}  // namespace

bool must_leave_out(const Parser& parser, std::size_t known, std::size_t all) {
  if (known == 0) return false;
  if (parser.name != "lite" && parser.name != "base") {
    notify(parser.options,
           fmt::format("the model was trained on {} of these texts, so the scores flatter it", known));
    return false;
  }
  if (known == all) {
    throw bad_input(
        "the model '{0}' was trained on all of these texts; score it on others, or its recipe with `argmine "
        "crossval tree-{0}`",
        parser.name);
  }
  notify(parser.options,
         fmt::format("left out {} texts that the model '{}' was trained on", known, parser.name));
  return true;
}

void add_scores(const metrics::TreeScores& scores, const std::string& prefix, Json& out) {
  for (const auto& [name, value] : scores.percentages()) out[prefix + name] = metrics::rounded(value);
}

Json score_model(const Model& model, const Reader& reader, const std::vector<const Lesson*>& lessons) {
  metrics::TreeScores given;
  metrics::TreeScores running;
  for (const Lesson* lesson : lessons) {
    given.add(lesson->sample->tree, parse(model, reader, lesson->with_units));
    running.add(lesson->sample->tree, parse(model, reader, *lesson->running));
  }
  return both_scores(given, running);
}

Json evaluate(const Parser& parser, Corpus gold) {
  const auto is_known = [&](const Sample& sample) { return parser.learned_from(sample.tree.text); };
  if (must_leave_out(parser, std::ranges::count_if(gold.samples, is_known), gold.samples.size()))
    std::erase_if(gold.samples, is_known);
  std::vector<std::vector<TextTrees>> parsed(gold.samples.size());
  ProgressBar bar("parsing", parsed.size());
  parallel_for(parsed.size(), parser.options.threads, [&](std::size_t i) {
    std::vector<TextInput> inputs(2, formats::input_of(gold.samples[i].tree));
    inputs[1].units.clear();
    parsed[i] = at_place(inputs[0].id, [&] { return parser.parse(inputs); });
    bar.advance();
  });
  metrics::TreeScores given;
  metrics::TreeScores running;
  for (std::size_t i = 0; i < parsed.size(); ++i) {
    given.add(gold.samples[i].tree, parsed[i][0].argument);
    running.add(gold.samples[i].tree, parsed[i][1].argument);
  }
  Json scores = {{"model", parser.name}, {"documents", parsed.size()}};
  scores.update(both_scores(given, running));
  return scores;
}

Json evaluate(const std::vector<ArgumentTree>& predicted, const Corpus& gold) {
  std::vector<ArgumentTree> trees;
  trees.reserve(gold.samples.size());
  for (const Sample& sample : gold.samples) trees.push_back(sample.tree);
  const auto partners = metrics::pair_by_id(trees, predicted);
  metrics::TreeScores pooled;
  for (std::size_t i = 0; i < trees.size(); ++i) pooled.add(trees[i], *partners[i]);
  Json scores = {{"documents", trees.size()}, {"unit_f1", metrics::rounded(pooled.unit_f1())}};
  add_scores(pooled, "", scores);
  return scores;
}

}  // namespace argmine::trees
