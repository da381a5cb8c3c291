#include <numeric>

#include "learning/migration.h"
#include "learning/model_card.h"
#include "learning/torch/trainable.h"
#include "learning/torch/trainer.h"
#include "reviews/labels/state.h"
#include "reviews/training/invented.h"
#include "reviews/training/labels.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::labels {
namespace {

using State = Model::State;
using torch::Tensor;

constexpr std::string_view checkpoint_folder = "argmine-checkpoints";

struct Example {
  std::vector<Input> views;  // they differ only in how many sentences the encoder read at once
  std::array<std::vector<std::int64_t>, head_count> classes;  // for each sentence; -1 where unknown
};

Example example_of(const formats::PairRecord& record, const encoder::SpanEncoder& encoder,
                   const std::vector<int>& windows, bool vectors_from_last) {
  const reviews::SideLabels gold = reviews::gold_labels(record);
  Example example;
  for (const int window_words : windows)
    example.views.push_back(reviews::label_input(record.document, encoder, window_words, vectors_from_last));
  for (std::size_t h = 0; h < heads.size(); ++h) {
    for (const SentenceLabels& sentence : gold[heads[h].side]) {
      const std::string& label = sentence.*heads[h].field;
      const std::size_t index = heads[h].index_of(label);
      if (index == heads[h].classes.size() && !label.empty())
        throw bad_input("{}: '{}' is no label for {}", record.place, label, heads[h].name);
      example.classes[h].push_back(label.empty() ? -1 : static_cast<std::int64_t>(index));
    }
  }
  return example;
}

learning::KeyIndex frequent_features(std::span<const Example> examples, const learning::Recipe& recipe) {
  learning::KeyCounter counter;
  for (std::size_t d = 0; d < examples.size(); ++d) {
    for (const SideInput& side : examples[d].views.front().sides) {
      for (const std::uint64_t key : side.keys) counter.add(key, d);
    }
  }
  return counter.frequent(
      std::min<std::size_t>(recipe.integer("network.fewest_documents", 1), examples.size()),
      recipe.integer("network.most_features", 1));
}

std::vector<float> log_shares_of(std::span<const Example> examples, std::size_t head) {
  std::vector<float> counts(heads[head].classes.size(), 1);
  for (const Example& example : examples) {
    for (const std::int64_t label : example.classes[head]) {
      if (label >= 0) ++counts[label];
    }
  }
  return learning::to_vector(torch::tensor(counts).log().log_softmax(0));
}

std::uint64_t fingerprint_of(const learning::Job& job, std::span<const Example> examples) {
  std::uint64_t hash =
      stable_hash(learning::checkpoint_key(job.recipe) + job.start_from + job.options.encoder);
  for (const Example& example : examples) {
    for (const SideInput& side : example.views.front().sides) {
      for (const std::uint64_t key : side.keys) hash = Random({hash, key}).next();
    }
    for (const auto& classes : example.classes) {
      for (const std::int64_t label : classes)
        hash = Random({hash, static_cast<std::uint64_t>(label)}).next();
    }
  }
  return hash;
}

// Cross-entropy, with more weight on rare classes.
Tensor label_loss(const State& state, const Network& network, const InputArrays& input,
                  const Example& example, Random& random) {
  constexpr double usual_sentences = 50;
  const double balance = state.recipe.number("loss.balance", 0, 1);
  const auto logits = network.logits(input, &random);
  Tensor sum = torch::zeros({});
  for (std::size_t h = 0; h < head_count; ++h) {
    if (!logits[h]) continue;
    const Tensor log_shares = torch::tensor(state.log_shares[h]);
    const Tensor weights = (-balance * log_shares).exp();
    sum = sum + torch::cross_entropy_loss(learning::tensor_of(logits[h]),
                                          torch::tensor(example.classes[h], torch::kInt64),
                                          weights / weights.dot(log_shares.exp()), at::Reduction::Sum, -1);
  }
  return sum / usual_sentences;
}

learning::StoredModel fit_labels(const learning::Job& job, std::span<const Example> examples,
                                 const encoder::SpanEncoder& encoder) {
  auto state = std::make_shared<State>(job.recipe);
  learning::Weights start, trained;
  if (job.start_from.empty()) {
    state->features = frequent_features(examples, job.recipe);
    state->encoder_width = static_cast<std::int64_t>(encoder.width());
    for (std::size_t h = 0; h < head_count; ++h) state->log_shares[h] = log_shares_of(examples, h);
  } else {
    learning::StoredModel stored = learning::load_model("labels", job.start_from);
    if (stored.encoder.has_value() != static_cast<bool>(encoder))
      throw bad_input("--from {}: the model and the recipe must both have an encoder, or neither",
                      job.start_from);
    stored.recipe = job.recipe;
    state = at_place("--from " + job.start_from, [&] { return State::from(stored); });
    start = stored.weights;
  }
  state->encoder = encoder.name();

  std::vector<std::vector<InputArrays>> views(examples.size());
  for (std::size_t e = 0; e < examples.size(); ++e) {
    for (const Input& view : examples[e].views)
      views[e].emplace_back(view, state->features, state->encoder_width);
  }
  std::vector<std::size_t> all(examples.size());
  std::iota(all.begin(), all.end(), 0);
  const std::size_t count = job.recipe.integer("members", 1, 64);
  for (std::size_t m = 0; m < count; ++m) {
    learning::Schedule schedule = learning::Schedule::from(job.recipe);
    schedule.seed = Random({schedule.seed, m}).next();
    learning::Trainable parameters(Random({schedule.seed}));
    const Network network(job.recipe, std::ssize(state->features.keys()), state->encoder_width, parameters);
    if (!start.empty()) learning::assign_weights(parameters, start, learning::member_prefix(m));
    const learning::Lesson lesson{
        .title = fmt::format("member {}/{}", m + 1, count),
        .examples = [&](int /*epoch*/) { return all; },
        .loss =
            [&](std::size_t e, Random& random) {
              return label_loss(*state, network, views[e][random.below(views[e].size())], examples[e],
                                random);
            },
        .checkpoint = job.output / checkpoint_folder / (learning::member_prefix(m) + "safetensors"),
        .fingerprint = fingerprint_of(job, examples)};
    learning::fit(parameters, lesson, schedule, job.options);
    trained.merge(parameters.weights(learning::member_prefix(m)));
  }
  return state->store(std::move(trained));
}

const learning::Card label_card = {
    "Says what each sentence of an English peer review and its rebuttal does, in DISAPERE's labels.",
    "pairs --labels",
    "It is often wrong about rare labels, and has not been measured outside machine learning. F1 is the mean "
    "over a "
    "question's labels.\n",
    "The shipped models learned from DISAPERE (Kennard et al. 2022): ICLR reviews, labelled by its "
    "annotators. It is "
    "licensed CC BY-NC 4.0, so they, and models that start from them, are for non-commercial use only.\n"};

}  // namespace

Json train(const learning::Job& job) {
  reviews::Corpus corpus = reviews::read_corpus(job);
  reviews::drop_overlap(corpus.train, corpus.dev);
  if (corpus.train.empty())
    throw bad_input("no document is left to train on once the held-out submissions are set aside");
  std::vector<std::string> data = {fmt::format("{} reviews with their rebuttals", corpus.train.size())};
  const std::size_t invented =
      std::lround(job.recipe.number("data.invented", 0, 100) * static_cast<double>(corpus.train.size()));
  for (std::size_t k = 0; k < invented; ++k) corpus.train.push_back(reviews::invent_labelled(Random({k})));
  if (invented > 0) data.push_back(fmt::format("{} short ones made from model-written phrases", invented));
  make_folder(job.output);
  const encoder::SpanEncoder encoder(learning::encoder_for(job.recipe, job.options), job.options,
                                     {-1, job.recipe.integer("encoder.layer", 0, 100)}, encoder::Cache::on);
  std::vector<int> windows = encoder ? job.recipe.integers("encoder.other_windows") : std::vector<int>();
  windows.push_back(job.recipe.integer("encoder.window_words"));
  std::ranges::sort(windows);
  std::vector<Example> examples(corpus.train.size());
  {
    ProgressBar bar("reading", examples.size());
    parallel_for(examples.size(), job.options.threads, [&](std::size_t d) {
      examples[d] =
          example_of(corpus.train[d], encoder, windows, job.recipe.flag("encoder.vectors_from_last"));
      bar.advance();
    });
  }
  const learning::StoredModel stored = fit_labels(job, examples, encoder);
  const Json scores = corpus.dev.empty() ? Json::object()
                                         : reviews::evaluate_labels(Model(State::from(stored)), encoder,
                                                                    job.options, corpus.dev);
  learning::save_model(job.output, stored,
                       learning::model_card(job, stored.encoder, label_card, data, scores));
  fs::remove_all(job.output / checkpoint_folder);
  return scores;
}

}  // namespace argmine::labels
