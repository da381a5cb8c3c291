#include "papers/dbap/training/fitting.h"

#include <numeric>

#include "learning/migration.h"
#include "learning/torch/trainer.h"
#include "support/errors.h"

namespace argmine::trees::dbap {
namespace {

using learning::Recipe;

// The paper has three constant rates, and Adam's betas of its own.
learning::Schedule schedule_of(const Recipe& recipe) {
  const double decay = recipe.number("training.weight_decay", 0, 100);
  return {.epochs = recipe.integer("training.epochs", 1, 100'000),
          .batch = recipe.integer("training.batch", 1, 100'000),
          .learning_rate = recipe.number("training.learning_rate", 0, 10),
          .weight_decay = decay,
          .seed = static_cast<std::uint64_t>(recipe.integer("seed")),
          .decays = false,
          .beta2 = recipe.number("training.beta2", 0, 0.9999),
          .groups = {{"encoder.", recipe.number("encoder.learning_rate", 0, 10), decay},
                     {"coefficients.", recipe.number("coefficients.learning_rate", 0, 10),
                      recipe.number("coefficients.weight_decay", 0, 100)}}};
}

// The share of units with the right head and label, as a percentage.
double labelled_score(const Network& network, const Recipe& recipe, std::span<const Input> texts) {
  const std::size_t at_once = recipe.integer("training.batch", 1);
  double right = 0;
  double units = 0;
  for (std::size_t first = 0; first < texts.size(); first += at_once) {
    const auto batch = texts.subspan(first, std::min(at_once, texts.size() - first));
    const auto trees = network.parse(batch, recipe.flag("data.end_to_end"));
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const std::vector<Arc>& gold = batch[i].example->gold;
      for (std::size_t unit = 0; unit < gold.size(); ++unit, ++units)
        right += trees[i][unit].head == gold[unit].head && trees[i][unit].label == gold[unit].label ? 1 : 0;
    }
  }
  return 100 * right / std::max(units, 1.0);
}

std::uint64_t fingerprint_of(const Recipe& recipe, const TrainingRun& run) {
  std::uint64_t hash = stable_hash(learning::checkpoint_key(recipe) + run.snapshot.name.name);
  for (const Examples* examples : {&run.training, &run.validation}) {
    for (const Example* example : *examples) {
      hash = stable_hash(example->text, hash);
      for (std::size_t i = 0; i < example->units.size(); ++i) {
        const DiscourseUnit& unit = example->units[i];
        hash = Random({stable_hash(unit.relation, hash), unit.span.start, unit.head.value_or(i),
                       example->gold[i].head.value_or(i), static_cast<std::uint64_t>(example->gold[i].label)})
                   .next();
      }
    }
  }
  return hash;
}

}  // namespace

void fit_network(Network& network, const Recipe& recipe, const TrainingRun& run,
                 const std::vector<Input>& training, const std::vector<Input>& validation) {
  std::vector<std::size_t> all(training.size());
  std::iota(all.begin(), all.end(), 0);
  double score = 0;
  learning::Lesson lesson{.title = recipe.name(),
                          .examples = [&](int /*epoch*/) { return all; },
                          .checkpoint = run.checkpoint,
                          .fingerprint = fingerprint_of(recipe, run),
                          .batch_loss =
                              [&](std::span<const std::size_t> batch, Random& random) {
                                std::vector<Input> texts;
                                for (const std::size_t i : batch) texts.push_back(training[i]);
                                return network.loss(texts, &random);
                              },
                          .after_step =
                              [&] {
                                if (network.coefficients)
                                  network.coefficients->constrain(recipe.number("coefficients.most", 0, 6));
                              },
                          .merit = [&] { return score = labelled_score(network, recipe, validation); },
                          .patience = recipe.integer("training.patience", 1),
                          .logged = !run.checkpoint.empty()};
  if (!validation.empty()) lesson.dev_scores = [&] { return fmt::format("LAS {:.1f}", score); };
  learning::fit(network, lesson, schedule_of(recipe), run.options);
}

}  // namespace argmine::trees::dbap
