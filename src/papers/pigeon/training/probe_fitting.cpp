#include "papers/pigeon/training/probe_fitting.h"

#include <numeric>

#include "learning/migration.h"
#include "learning/model_card.h"
#include "learning/torch/trainable.h"
#include "learning/torch/trainer.h"
#include "metrics/counts.h"
#include "papers/pigeon/probe/fast_probe.h"
#include "papers/pigeon/probe/state_cosines.h"
#include "papers/pigeon/training/probe_samples.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"

namespace argmine::reviews::pigeon {
namespace {

using arrays::Array;
using arrays::Index;

// The probed words of some samples, and the pairs of them.
struct Pairs {
  std::vector<Array> states, cues, signals;
  arrays::Indexes observed, hidden;  // among the words
  std::vector<float> distances;
  Index words = 0;

  void add(const Pairs& more) {
    for (const auto part : {&Pairs::states, &Pairs::cues, &Pairs::signals})
      (this->*part).insert((this->*part).end(), (more.*part).begin(), (more.*part).end());
    for (const Index word : more.observed) observed.push_back(words + word);
    for (const Index word : more.hidden) hidden.push_back(words + word);
    distances.insert(distances.end(), more.distances.begin(), more.distances.end());
    words += more.words;
  }

  torch::Tensor log_distances(const ProbeNetwork& network, Random* random) const {
    const Array roles = network.read_words(join_rows(states), join_rows(cues), random);
    return learning::tensor_of(network.log_distances(join_rows(signals), pick_rows(roles, observed),
                                                     pick_rows(roles, hidden)))
        .flatten();
  }
};

Pairs pairs_of(const ProbeSample& sample, const encoder::SpanEncoder& encoder) {
  const auto signals =
      WordSignals::read(std::vector<ProbedSentence>(sample.texts.begin(), sample.texts.end()), encoder);
  Pairs pairs{.distances = sample.distances.values};
  for (std::size_t k = 0; k < 2; ++k) {
    const arrays::Indexes words(sample.words[k].begin(), sample.words[k].end());
    pairs.states.push_back(pick_rows(join_columns(signals[k].states), words));
    pairs.cues.push_back(pick_rows(signals[k].cues, words));
    pairs.words += std::ssize(words);
  }
  const auto& [firsts, seconds] = sample.words;
  arrays::Indexes cells;
  for (Index k = 0; k < std::ssize(firsts); ++k) {
    for (Index t = 0; t < std::ssize(seconds); ++t) {
      cells.push_back(static_cast<Index>(firsts[k] * signals[1].words.size() + seconds[t]));
      pairs.observed.push_back(k);
      pairs.hidden.push_back(std::ssize(firsts) + t);
    }
  }
  pairs.signals = {pick_rows(pair_signals(signals[0], signals[1]), cells)};
  return pairs;
}

double spearman(const ProbeNetwork& network, const Pairs& pairs) {
  const torch::Tensor both =
      torch::stack({pairs.log_distances(network, nullptr).detach(), torch::tensor(pairs.distances)});
  return both.argsort(true, 1).argsort(true, 1).to(torch::kFloat32).corrcoef()[0][1].item<double>();
}

}  // namespace

Json train_probe(const learning::Job& job) {
  const learning::Recipe& recipe = job.recipe;
  if (!job.start_from.empty()) throw bad_input("--from: a probe always starts afresh");
  const auto name = learning::encoder_for(recipe, job.options);
  if (!name) throw bad_input("a probe needs an encoder: set encoder.name");
  const learning::Schedule schedule = learning::Schedule::from(recipe);
  Corpus corpus = read_corpus(job);
  drop_overlap(corpus.train, corpus.dev);
  if (corpus.train.empty())
    throw bad_input("no document is left to train on once the held-out submissions are set aside");
  make_folder(job.output);

  const encoder::SpanEncoder encoder(name, job.options, recipe.integers("encoder.layers"),
                                     encoder::Cache::off);
  Options quick = job.options;
  if (quick.precision == Precision::automatic && quick.device == "cpu") quick.precision = Precision::int8;
  const ExactProbe exact(
      encoder::fetch_encoder({recipe.text("teacher.name"), recipe.text("teacher.commit")}, quick), quick,
      encoder::Cache::on);
  const StateCosines likeness(
      {name, quick, {recipe.integer("data.likeness_layer", -1)}, encoder::Cache::off});
  const auto read = [&](const Records& records, const char* count) {
    const auto samples = draw_probe_samples(records, records.empty() ? 0 : recipe.integer(count, 1), 1,
                                            likeness, exact, job.options.threads);
    std::vector<Pairs> all(samples.size());
    parallel_for(all.size(), job.options.threads,
                 [&](std::size_t i) { all[i] = pairs_of(samples[i], encoder); });
    return all;
  };
  const std::vector<Pairs> examples = read(corpus.train, "data.pairs");
  Pairs dev;
  for (const Pairs& own : read(corpus.dev, "data.dev_pairs")) dev.add(own);

  learning::Trainable parameters(Random({schedule.seed}));
  const ProbeNetwork network(recipe, encoder, parameters);
  std::vector<std::size_t> all(examples.size());
  std::iota(all.begin(), all.end(), 0);
  const fs::path checkpoints = job.output / "argmine-checkpoints";
  learning::Lesson lesson{.title = recipe.name(),
                          .examples = [&](int /*epoch*/) { return all; },
                          .checkpoint = checkpoints / "probe.safetensors",
                          .fingerprint = stable_hash(learning::checkpoint_key(recipe) + job.options.encoder,
                                                     corpus.fingerprint()),
                          .batch_loss =
                              [&](std::span<const std::size_t> batch, Random& random) {
                                Pairs pairs;
                                for (const std::size_t i : batch) pairs.add(examples[i]);
                                // Poisson's loss aims at the mean distance, and heeds the few large ones that
                                // make the graph.
                                const torch::Tensor logarithms = pairs.log_distances(network, &random);
                                return (logarithms.exp() - logarithms * torch::tensor(pairs.distances)).sum();
                              }};
  if (dev.words > 0)
    lesson.dev_scores = [&] { return fmt::format("Spearman {:.3f}", spearman(network, dev)); };
  {
    const ThreadLimit alone(1);  // More threads would change the rounding.
    learning::fit(parameters, lesson, schedule, job.options);
  }
  const Json scores =
      dev.words > 0 ? Json{{"spearman", metrics::rounded(100 * spearman(network, dev))}} : Json::object();
  const learning::StoredModel stored{recipe, encoder.name(), Json::object(), parameters.weights()};
  learning::Card card = learning::Card::from(recipe);
  card.command = "train pigeon --set graph.probe=";
  const std::string data =
      fmt::format("the exact probe of `{}`, on some words of {} pairs of sentences from {} documents",
                  recipe.text("teacher.name"), examples.size(), corpus.train.size());
  learning::save_model(job.output, stored, learning::model_card(job, stored.encoder, card, {data}, scores));
  fs::remove_all(checkpoints);
  return scores;
}

}  // namespace argmine::reviews::pigeon
