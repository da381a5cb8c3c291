#include "learning/migration.h"
#include "learning/model_card.h"
#include "learning/model_folder.h"
#include "learning/torch/chain_loss.h"
#include "learning/torch/trainable.h"
#include "learning/torch/trainer.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "trees/essay/body.h"
#include "trees/essay/network.h"
#include "trees/pipeline.h"
#include "trees/training/essay_data.h"
#include "trees/training/essay_scores.h"
#include "trees/training/training.h"

namespace argmine::trees {
namespace {

using Texts = std::vector<EssayCorpus::Text>;

struct Specimen {
  TaggedEssay essay;
  torch::Tensor states;  // in float16, since a corpus has gigabytes of them
};

std::vector<Specimen> read_specimens(const Texts& texts, const encoder::SpanEncoder& encoder, int threads) {
  std::vector<Specimen> specimens(texts.size());
  ProgressBar bar("reading", texts.size());
  parallel_for(texts.size(), threads, [&](std::size_t i) {
    const formats::LabelledEssay& essay = texts[i].essay;
    const auto reading = at_place(essay.id, [&] { return discourse::read({.text = essay.text}); });
    Specimen& own = specimens[i];
    own.essay = {cut_into_phrases(reading, find_body(reading).paragraphs), essay};
    std::vector<float> rows =
        phrase_states(own.essay.phrases, discourse::encode_words(encoder, reading), encoder.layers());
    const std::int64_t count = std::ssize(own.essay.phrases);
    own.states = torch::from_blob(rows.data(), {count, std::ssize(rows) / count}).to(torch::kFloat16);
    bar.advance();
  });
  return specimens;
}

// A model soon memorises a topic, so a word counts only where several topics have it. A text without a topic
// counts as its own, but for less.
learning::KeyIndex choose_keys(const Texts& texts, const std::vector<Specimen>& specimens,
                               const learning::Recipe& recipe) {
  std::vector<std::size_t> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return texts[i].essay.topic; });
  learning::KeyCounter by_topic;
  learning::KeyCounter with_topic;
  learning::KeyCounter without;
  learning::KeyCounter signals;
  std::set<std::string> topics;
  for (const std::size_t i : order) {
    const std::string& topic = texts[i].essay.topic;
    if (!topic.empty()) topics.insert(topic);
    for (const Phrase& phrase : specimens[i].essay.phrases) {
      for (const Key own :
           std::array{std::span(phrase.wording), std::span(phrase.edges)} | std::views::join) {
        (topic.empty() ? without : with_topic).add(own, i);
        if (!topic.empty()) by_topic.add(own, topics.size());
      }
      for (const Key own : phrase.signals) signals.add(own, i);
    }
    const Places places(specimens[i].essay.phrases);
    for (const Key own : places.cues | std::views::join) signals.add(own, i);
  }
  const std::size_t fewest =
      std::min<std::size_t>(recipe.integer("network.fewest_texts", 1), (texts.size() + 3) / 4);
  const std::size_t most = recipe.integer("network.most_words", 1);
  const learning::KeyIndex widespread =
      by_topic.frequent(std::min<std::size_t>(recipe.integer("network.fewest_topics", 1), topics.size()));
  std::vector<Key> keys = with_topic.frequent(2 * fewest, most).keys();
  std::erase_if(keys, [&](Key own) { return !widespread.find(own); });
  for (const learning::KeyIndex& more :
       {without.frequent(fewest, most / 2), signals.frequent((fewest + 3) / 4)})
    keys.insert(keys.end(), more.keys().begin(), more.keys().end());
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return learning::KeyIndex(keys);
}

// All that the networks share, and with `--from` that model's weights.
learning::StoredModel starting_model(const learning::Job& job, const Texts& texts,
                                     const std::vector<Specimen>& specimens) {
  learning::StoredModel stored{anchored(job.recipe, "tree"), std::nullopt, Json::object()};
  std::vector<Key> known;
  if (job.start_from.empty()) {
    stored.weights["keys"] = learning::Weight::of(choose_keys(texts, specimens, job.recipe));
    std::vector<torch::Tensor> sample;
    for (std::size_t i = 0; i < specimens.size(); i += 1 + specimens.size() / 200)
      sample.push_back(specimens[i].states);
    const torch::Tensor rows = torch::cat(sample).to(torch::kFloat32);
    if (rows.numel() > 0)
      stored.weights.merge(
          learning::to_weights({{"mean", rows.mean(0)}, {"deviation", rows.std(0, false) + 0.01}}));
  } else {
    const bool tier = job.start_from == "lite" || job.start_from == "base";
    const learning::StoredModel start = learning::load_model("tree", (tier ? "essay-" : "") + job.start_from);
    if (start.recipe.text("model") != "essay")
      throw bad_input("{}: an essay model cannot start from a model of another kind", job.start_from);
    stored.weights = start.weights;
    known = learning::stored_keys(start.weights, "training_texts").keys();
  }
  for (const EssayCorpus::Text& own : texts) {
    if (own.source == EssayCorpus::Source::essays) known.push_back(fingerprint(own.essay.text));
  }
  stored.weights["training_texts"] = learning::Weight::of(learning::KeyIndex(known));
  return stored;
}

torch::Tensor essay_loss(const EssayNetwork& network, const Specimen& specimen, EssayCorpus::Source source,
                         const learning::Recipe& recipe, Random& random) {
  const TaggedEssay essay = rearrange(specimen.essay, source, recipe, random);
  std::vector<std::int64_t> rows;
  std::vector<std::int64_t> theses;
  std::array<std::vector<float>, 2> ratings;  // whether it is ineffective, and whether it was rated
  for (const TaggedEssay::Label& label : essay.labels) {
    if (label.kind == UnitKind::thesis) theses.push_back(std::ssize(rows));
    rows.push_back(label.row);
    ratings[0].push_back(label.ineffective.value_or(false) ? 1 : 0);
    ratings[1].push_back(label.ineffective ? 1 : 0);
  }
  using learning::tensor_of;
  const torch::Tensor states = specimen.states.index_select(0, torch::tensor(rows));
  const EssayNetwork::Scores scores = network.read(
      {essay.phrases, arrays::Array::of(learning::to_vector(states), states.size(0), states.size(1))},
      &random);
  const auto binary = [](const arrays::Array& logits, const torch::Tensor& truth) {
    return torch::binary_cross_entropy_with_logits(tensor_of(logits).flatten(), truth, {}, {},
                                                   at::Reduction::None);
  };
  const bool unlabelled = source == EssayCorpus::Source::arguing_texts;
  torch::Tensor whole =
      recipe.number("loss.argues") *
      binary(scores.argues, torch::full({1}, unlabelled || !theses.empty() ? 1.0F : 0.0F)).sum();
  if (unlabelled) return whole;
  // The chain alone would teach little of what a phrase says, since its neighbours give its tag away.
  const std::vector<int> tags = essay.tags();
  const torch::Tensor alone = torch::cross_entropy_loss(
      tensor_of(scores.phrases), torch::tensor(std::vector<std::int64_t>(tags.begin(), tags.end())), {},
      at::Reduction::Sum);
  torch::Tensor loss =
      learning::chain_loss(tensor_of(scores.emissions), tensor_of(scores.transitions), tags) +
      recipe.number("loss.phrases") * alone +
      recipe.number("loss.ratings") *
          binary(scores.ineffective, torch::tensor(ratings[0])).dot(torch::tensor(ratings[1])) +
      whole;
  if (theses.empty()) return loss;
  return loss - recipe.number("loss.thesis") *
                    tensor_of(scores.theses).index_select(0, torch::tensor(theses)).logsumexp(0).sum();
}

// Texts of no set topic are few, and are all that the model sees of other writers.
std::vector<std::size_t> epoch_of(const Texts& texts, const learning::Recipe& recipe) {
  std::vector<std::size_t> all;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const bool rare = texts[i].source != EssayCorpus::Source::short_texts && texts[i].essay.topic.empty();
    all.insert(all.end(), rare ? recipe.integer("data.repeats", 1, 100) : 1, i);
  }
  return all;
}

std::vector<std::string> describe_texts(const Texts& texts) {
  std::array<std::size_t, 5> counts{};
  for (const auto& [essay, source] : texts)
    ++counts[source == EssayCorpus::Source::essays && essay.topic.empty() ? 4
                                                                          : static_cast<std::size_t>(source)];
  constexpr std::array names = {"essays on set topics", "short argumentative texts",
                                "texts from treebanks that do not argue",
                                "essays and speeches from treebanks", "other labelled texts"};
  std::vector<std::string> lines;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] > 0) lines.push_back(fmt::format("{} {}", counts[k], names[k]));
  }
  return lines;
}

}  // namespace

Json train_essay_model(const learning::Job& job) {
  EssaySettings::from(job.recipe);  // Training does not read these two, and a bad one would spoil the model.
  tree_model_for(job.recipe);
  const EssayCorpus corpus = read_essay_corpus(job);
  make_folder(job.output);
  const auto name = learning::encoder_for(job.recipe, job.options);
  const encoder::SpanEncoder encoder(name, job.options,
                                     name ? job.recipe.integers("encoder.layers") : std::vector<int>(),
                                     encoder::Cache::on);
  std::vector<Specimen> specimens = read_specimens(corpus.train, encoder, job.options.threads);
  learning::StoredModel stored = starting_model(job, corpus.train, specimens);
  stored.encoder = encoder.name();
  const std::int64_t width = specimens.front().states.size(1);
  if (std::cmp_not_equal(width, stored.weights.contains("mean") ? stored.weights["mean"].size() : 0))
    throw bad_input("--from {}: that model reads another encoder, or other layers", job.start_from);
  std::uint64_t data = 0;
  for (Specimen& own : specimens) {
    if (width > 0)
      own.states = ((own.states - learning::tensor_named(stored.weights, "mean")) /
                    learning::tensor_named(stored.weights, "deviation"))
                       .to(torch::kFloat16);
    for (const int tag : own.essay.tags()) data = Random({data, static_cast<Key>(tag)}).next();
  }
  for (const EssayCorpus::Text& own : corpus.train) data = stable_hash(own.essay.text, data);

  const auto keys = std::make_shared<learning::KeyIndex>(learning::stored_keys(stored.weights, "keys"));
  const fs::path checkpoints = job.output / "argmine-checkpoints";
  const learning::Weights start = stored.weights;
  std::erase_if(stored.weights, [](const auto& item) { return item.first.starts_with("member"); });
  const std::size_t count = job.recipe.integer("members", 1, 64);
  for (std::size_t m = 0; m < count; ++m) {
    learning::Schedule schedule = learning::Schedule::from(job.recipe);
    schedule.seed = Random({schedule.seed, m}).next();
    learning::Trainable parameters(Random({schedule.seed}));
    const EssayNetwork network(job.recipe, keys, width, parameters);
    if (!job.start_from.empty())
      at_place("--from " + job.start_from,
               [&] { learning::assign_weights(parameters, start, learning::member_prefix(m)); });
    learning::fit(parameters,
                  {.title = fmt::format("member {}/{}", m + 1, count),
                   .examples = [&](int /*epoch*/) { return epoch_of(corpus.train, job.recipe); },
                   .loss =
                       [&](std::size_t i, Random& random) {
                         return essay_loss(network, specimens[i], corpus.train[i].source, job.recipe, random);
                       },
                   .checkpoint = checkpoints / (learning::member_prefix(m) + "safetensors"),
                   .fingerprint = stable_hash(learning::checkpoint_key(job.recipe) + job.start_from, data)},
                  schedule, job.options);
    stored.weights.merge(parameters.weights(learning::member_prefix(m)));
  }
  specimens = {};
  stored.name = job.recipe.name();
  const Json scores =
      corpus.dev.empty()
          ? Json::object()
          : evaluate(*Pipeline::open_essay_model(stored, job.options, encoder::Cache::on), corpus.dev);
  learning::save_model(job.output, stored,
                       learning::model_card(job, stored.encoder, learning::Card::from(job.recipe),
                                            describe_texts(corpus.train), scores));
  fs::remove_all(checkpoints);
  return scores;
}

}  // namespace argmine::trees
