#include "trees/training/fitting.h"

#include <algorithm>

#include "formats/trees/unit_text.h"
#include "learning/encoder_choice.h"
#include "learning/torch/convex.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "trees/crf/pieces.h"

namespace argmine::trees {
namespace {

using learning::Recipe;
using Lessons = std::vector<const Lesson*>;

Projections fit_projections(const Recipe& recipe, const Lessons& lessons) {
  Projections projections;
  for (std::size_t source = 0; source < source_count; ++source) {
    const int components =
        recipe.integer(fmt::format("features.{}.components", source_names[source]), 0, 4096);
    if (components == 0) continue;
    std::vector<float> rows;
    std::size_t units = 0;
    for (const Lesson* lesson : lessons) {
      if (lesson->sample->paraphrase) continue;
      const Evidence& evidence = lesson->with_units.evidence;
      rows.insert(rows.end(), evidence.vectors[source].begin(), evidence.vectors[source].end());
      units += evidence.units.size();
    }
    if (rows.empty()) continue;
    projections[source] = learning::principal_components(rows, rows.size() / units, components,
                                                         recipe.number("features.whitening", 0, 1));
  }
  return projections;
}

// Chooses the features, and gives them all the weight 0.
void choose_features(Model& model, const Lessons& lessons) {
  FeatureCounter units;
  FeatureCounter arcs;
  for (const Lesson* lesson : lessons) {
    const std::size_t text = stable_hash(lesson->sample->tree.id);
    // Only the keys are counted, so the vectors need no projecting.
    const FeatureMaker maker(lesson->with_units.evidence, {}, model.recipe);
    for (const GoldPiece& gold : gold_pieces(lesson->with_units.evidence, lesson->sample->tree)) {
      for (std::size_t from = 0; from < gold.piece.size(); ++from) {
        units.add(maker.of_unit_in(gold.piece, from), text);
        for (std::size_t to = 0; to < gold.piece.size(); ++to) {
          if (to != from) arcs.add(maker.of_arc(gold.piece, from, to), text);
        }
      }
    }
    if (!lesson->running) continue;
    for (const UnitEvidence& clause : lesson->running->evidence.units) {
      units.add({clause.cues}, text);
      units.add({clause.links}, text);
    }
  }
  model.crf.unit_space = units.space(model.recipe, dense_unit_features(model.projections));
  model.crf.arc_space = arcs.space(model.recipe, likeness_features);
  model.crf.weights.resize(model.crf.weight_count());
  model.starts.weights.resize(model.crf.unit_space.size());
  model.claims.weights.resize(model.crf.unit_space.size());
}

// The gold unit that the middle of a clause lies in.
std::optional<std::size_t> owner_of(Span clause, const ArgumentTree& gold) {
  const std::size_t middle = clause.start + clause.size() / 2;
  const auto found = std::ranges::upper_bound(gold.units, middle, {},
                                              [](const ArgumentUnit& unit) { return unit.span.end; });
  if (found == gold.units.end() || found->span.start > middle) return std::nullopt;
  return found - gold.units.begin();
}

struct Cases {
  std::vector<Crf::Case> trees;
  std::vector<Classifier::Case> starts;
  std::vector<Classifier::Case> claims;
};

void add_cases(const Model& model, const Lesson& lesson, Cases& cases) {
  const ArgumentTree& gold = lesson.sample->tree;
  const FeatureMaker maker(lesson.with_units.evidence, model.projections, model.recipe);
  for (GoldPiece& piece : gold_pieces(lesson.with_units.evidence, gold)) {
    cases.trees.push_back({model.crf.rows_of(maker, piece.piece), std::move(piece.units)});
  }
  for (std::size_t i = 0; i < gold.units.size(); ++i) {
    const ArgumentUnit& unit = gold.units[i];
    const bool claim = !unit.head || (unit.restatement && !gold.units[*unit.head].head);
    cases.claims.push_back({model.crf.unit_space.row_of(maker.of_wording(i)), claim});
  }
  if (!lesson.running) return;
  const std::vector<UnitEvidence>& clauses = lesson.running->evidence.units;
  const FeatureMaker clause_maker(lesson.running->evidence, model.projections, model.recipe);
  for (std::size_t i = 1; i < clauses.size(); ++i) {
    if (clauses[i].before != discourse::Break::none) continue;
    cases.starts.push_back({model.crf.unit_space.row_of(clause_maker.of_unit(i)),
                            owner_of(clauses[i].span, gold) != owner_of(clauses[i - 1].span, gold)});
  }
}

}  // namespace

Reader reader_for(const learning::Job& job) {
  const auto encoder =
      job.recipe.has("encoder.layers") ? learning::encoder_for(job.recipe, job.options) : std::nullopt;
  return {job.recipe, encoder, job.options, encoder::Cache::on};
}

std::vector<Lesson> prepare_lessons(const Corpus& corpus, const Reader& reader, const Options& options) {
  std::vector<Lesson> lessons(corpus.samples.size());
  ProgressBar bar("reading", lessons.size());
  parallel_for(lessons.size(), options.threads, [&](std::size_t i) {
    const Sample& sample = corpus.samples[i];
    lessons[i] = {&sample,
                  at_place(sample.tree.id, [&] { return reader.prepare(formats::input_of(sample.tree)); })};
    if (!sample.paraphrase) lessons[i].running = reader.without_units(lessons[i].with_units);
    lessons[i].with_units.states = {};  // Its evidence is all that is needed from here on.
    bar.advance();
  });
  return lessons;
}

Lessons all_of(const std::vector<Lesson>& lessons) {
  Lessons all;
  all.reserve(lessons.size());
  for (const Lesson& lesson : lessons) all.push_back(&lesson);
  return all;
}

Model fit_model(const Recipe& recipe, const Lessons& lessons, const Model* start) {
  const ThreadLimit alone(1);  // so that the weights do not depend on the number of threads
  Model model = start != nullptr ? *start : Model{recipe, fit_projections(recipe, lessons)};
  if (start == nullptr) choose_features(model, lessons);
  Cases cases;
  std::vector<Key> texts = model.training_texts.keys();
  for (const Lesson* lesson : lessons) {
    add_cases(model, *lesson, cases);
    texts.push_back(fingerprint(lesson->sample->tree.text));
  }
  if (cases.trees.empty()) throw bad_input("the data has no tree of two units or more to learn from");
  model.training_texts = learning::KeyIndex(std::move(texts));
  const int iterations = recipe.integer("training.iterations", 1, 100'000);
  // Each starts from the weights that it has, and its penalty pulls towards them.
  const auto fit = [&](std::vector<float>& weights, const learning::Objective& loss, const char* penalty) {
    weights = learning::minimise(loss, weights, recipe.number(penalty, 1e-3), iterations);
  };
  const auto logistic = [](const std::vector<Classifier::Case>& own) {
    return std::bind_front(logistic_loss, std::cref(own), std::array{1.0, 1.0});
  };
  fit(model.crf.weights, model.crf.loss_of(cases.trees, recipe.number("training.margin")),
      "training.penalty");
  fit(model.starts.weights, logistic(cases.starts), "training.start_penalty");
  fit(model.claims.weights, logistic(cases.claims), "training.claim_penalty");
  return model;
}

}  // namespace argmine::trees
