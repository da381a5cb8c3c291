#include "trees/evaluation.h"

#include <algorithm>

#include "formats/unit_text.h"
#include "metrics/pairing.h"
#include "support/progress.h"
#include "trees/parsing.h"

namespace argmine::trees {
namespace {

Json both_scores(const metrics::TreeScores& given, const metrics::TreeScores& running) {
  Json scores = Json::object();
  add_scores(given, "", scores);
  scores["end_to_end_unit_f1"] = metrics::rounded(running.unit_f1());
  add_scores(running, "end_to_end_", scores);
  return scores;
}

void leave_out_training_texts(const Pipeline& pipeline, Corpus& gold) {
  const auto is_known = [&](const Sample& sample) {
    return pipeline.model.training_texts.find(fingerprint(sample.tree.text)).has_value();
  };
  const auto known = std::ranges::count_if(gold.samples, is_known);
  if (known == 0) return;
  if (pipeline.name != "lite" && pipeline.name != "base") {
    notify(pipeline.options,
           fmt::format("the model was trained on {} of these texts, so the scores flatter it", known));
    return;
  }
  std::erase_if(gold.samples, is_known);
  if (gold.samples.empty()) {
    throw bad_input(
        "the model '{0}' was trained on all of these texts; score its recipe with `argmine crossval "
        "tree-{0}`",
        pipeline.name);
  }
  notify(pipeline.options,
         fmt::format("left out {} texts that the model '{}' was trained on", known, pipeline.name));
}

}  // namespace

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

Json evaluate(const Pipeline& pipeline, Corpus gold) {
  leave_out_training_texts(pipeline, gold);
  const std::vector<Lesson> lessons = prepare_lessons(gold, pipeline.reader, pipeline.options);
  Json scores = {{"model", pipeline.name}, {"documents", lessons.size()}};
  scores.update(score_model(pipeline.model, pipeline.reader, all_of(lessons)));
  return scores;
}

Json evaluate(const dbap::Pipeline& pipeline, const Corpus& gold) {
  metrics::TreeScores given;
  metrics::TreeScores running;
  ProgressBar bar("parsing", gold.samples.size());
  for (const Sample& sample : gold.samples) {
    at_place(sample.tree.id, [&] {
      TextInput input = formats::input_of(sample.tree);
      given.add(sample.tree, pipeline.parse(input).argument);
      input.units.clear();
      running.add(sample.tree, pipeline.parse(input).argument);
    });
    bar.advance();
  }
  Json scores = {{"model", pipeline.name}, {"documents", gold.samples.size()}};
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
