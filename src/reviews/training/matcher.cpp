#include "reviews/training/matcher.h"

#include "encoder/checkpoint.h"
#include "encoder/hub/snapshot.h"
#include "encoder/plain/transformer.h"
#include "encoder/tokenizers/tokenizer.h"
#include "learning/encoder_choice.h"
#include "learning/migration.h"
#include "learning/model_card.h"
#include "learning/torch/tensors.h"
#include "learning/torch/trainer.h"
#include "reviews/span_grid/model.h"
#include "reviews/training/dialogue.h"
#include "reviews/training/distillation.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

using torch::Tensor;

// The first sentences of a point and of its reply. They are encoded one at a time, as in prediction.
using Match = std::array<std::vector<encoder::Sequence>, 2>;
using Matches = std::vector<Match>;

// Dropout would draw from libtorch's one generator, and one epoch needs none.
class MatcherNetwork : public encoder::Transformer {
 public:
  using Transformer::Transformer;
  void train(bool /*on*/) override { Transformer::train(false); }
};

Matches matches_in(const formats::PairRecord& record, const encoder::Tokenizer& tokenizer,
                   std::size_t most_tokens) {
  const Dialogue dialogue(record);
  const auto opening = [&](const Dialogue::Rows& rows) {
    std::vector<std::string> sentences;
    for (const Script::Row& row : rows) sentences.push_back(text::to_utf8(row.text));
    std::vector<encoder::Sequence> sequences;
    std::size_t room = most_tokens;
    for (const Sentence& sentence : read_outline(Passage::from_sentences(sentences))) {
      std::vector<int> ids = tokenizer.tokenize(sentence.plain).ids;
      if (ids.empty() || (sentence.heading && rows.size() > 1) ||
          (!sequences.empty() && 2 * room < ids.size()))
        continue;
      ids.resize(std::min(ids.size(), room));
      room -= ids.size();
      sequences.push_back(tokenizer.frame(ids));
      if (room < 8) break;
    }
    return sequences;
  };
  Matches matches;
  std::set<int> used;  // A second reply to a point would count as a wrong one.
  for (const Dialogue::Answer& answer : dialogue.answers) {
    if (answer.points.empty() || !used.insert(answer.points[0]).second) continue;
    Match match = {opening(dialogue.point(answer.points[0])), opening(answer.body)};
    if (!match[0].empty() && !match[1].empty()) matches.push_back(std::move(match));
  }
  return matches;
}

// A step tells each reply's point from the others of its document, and from another document's of that
// corpus.
std::vector<Matches> deal_matches(const learning::Job& job, const Records& records,
                                  const encoder::Tokenizer& tokenizer) {
  const std::size_t size = job.recipe.integer("data.matches", 2, 1000);
  const std::size_t most = job.recipe.integer("data.most_of_a_document", 1);
  std::vector<Matches> found(records.size());
  parallel_for(records.size(), job.options.threads, [&](std::size_t d) {
    found[d] = matches_in(records[d], tokenizer, job.recipe.integer("data.tokens", 8, 500));
    found[d].resize(std::min(found[d].size(), most));
  });
  std::vector<std::size_t> order(records.size());
  std::iota(order.begin(), order.end(), 0);
  Random({static_cast<std::uint64_t>(job.recipe.integer("seed"))}).shuffle(order);
  std::ranges::stable_sort(order, {}, [&](std::size_t d) { return records[d].labelling; });
  // The pair model trusts the matcher too much where that has seen the document, so its scarcest data is
  // spared.
  const auto is_scarce = [&](std::size_t d) { return records[d].labelling == formats::Labelling::standard; };
  if (job.recipe.flag("data.spare_standard") && !std::ranges::all_of(order, is_scarce))
    std::erase_if(order, is_scarce);
  std::vector<Matches> steps;
  for (const std::size_t d : order) {
    for (Match& match : found[d]) {
      if (steps.empty() || steps.back().size() == size) steps.emplace_back();
      steps.back().push_back(std::move(match));
    }
  }
  if (steps.empty()) throw bad_input("the training data has no pairs");
  return steps;
}

Tensor match_loss(const MatcherNetwork& network, const Matches& matches, double temperature) {
  // Sentences of about one length go together, so that little is padding.
  constexpr std::size_t sentences_at_once = 12;
  std::vector<std::pair<const encoder::Sequence*, std::int64_t>> sentences;
  for (std::int64_t k = 0; k < 2 * std::ssize(matches); ++k) {
    for (const encoder::Sequence& sequence : matches[k / 2][k % 2]) sentences.emplace_back(&sequence, k);
  }
  std::ranges::stable_sort(sentences, {}, [](const auto& sentence) { return sentence.first->size(); });
  Tensor sums = torch::zeros({2 * std::ssize(matches), network.architecture().width});
  for (std::size_t first = 0; first < sentences.size(); first += sentences_at_once) {
    std::vector<encoder::Sequence> sequences;
    std::vector<std::int64_t> owners;
    for (std::size_t k = first; k < std::min(first + sentences_at_once, sentences.size()); ++k) {
      sequences.push_back(*sentences[k].first);
      owners.push_back(sentences[k].second);
    }
    const encoder::TokenBatch batch = network.pad(sequences);
    // Prediction pools no special token, and each sequence starts and ends with one.
    const Tensor inner = batch.real & batch.real.roll(-1, 1);
    inner.select(1, 0).fill_(false);
    inner.select(1, -1).fill_(false);
    sums =
        sums.index_add(0, torch::tensor(owners), (network.forward(batch).back() * inner.unsqueeze(2)).sum(1));
  }
  const Tensor units = (sums / (sums.norm(2, 1, true) + 1e-6)).view({std::ssize(matches), 2, -1});
  const Tensor logits = units.select(1, 0).mm(units.select(1, 1).t()) / temperature;
  return -(logits.log_softmax(0).diag().mean() + logits.log_softmax(1).diag().mean()) / 2;
}

// Returns the tuned layers, as a file that an encoder can map.
std::shared_ptr<formats::SafetensorsFile> tune_layers(const learning::Job& job, const Corpus& corpus,
                                                      const encoder::Snapshot& snapshot,
                                                      const fs::path& checkpoints) {
  const std::vector<Matches> steps = deal_matches(job, corpus.train, encoder::Tokenizer(snapshot.folder));
  MatcherNetwork network(encoder::Checkpoint(snapshot.folder), -1,
                         {encoder::Tuning::Kind::whole, job.recipe.integer("encoder.first_tuned", 1)});
  std::vector<std::size_t> all(steps.size());
  std::iota(all.begin(), all.end(), 0);
  const double temperature = job.recipe.number("loss.temperature", 0.001, 10);
  learning::fit(network,
                {.title = "matcher",
                 .examples = [&](int /*epoch*/) { return all; },
                 .loss = [&](std::size_t step,
                             Random& /*random*/) { return match_loss(network, steps[step], temperature); },
                 .checkpoint = checkpoints / "matcher.safetensors",
                 .fingerprint = stable_hash(learning::checkpoint_key(job.recipe) + job.options.encoder,
                                            corpus.fingerprint())},
                learning::Schedule::from(job.recipe), job.options);
  learning::Tensors layers = learning::trained_tensors(network, std::string(encoder::tuned_prefix));
  for (auto& [name, tensor] : layers) tensor = tensor.to(torch::kFloat16);
  learning::save_weights(checkpoints / "layers", learning::to_weights(layers));
  return std::make_shared<formats::SafetensorsFile>(checkpoints / "layers");
}

}  // namespace

std::optional<learning::StoredModel> load_matcher(const learning::Recipe& recipe) {
  const std::string source = recipe.text("matcher");
  if (source.empty()) return std::nullopt;
  return learning::load_model(source == "lite" || source == "base" ? "pairs" : "matcher", source);
}

std::optional<encoder::EncoderName> matched_encoder(const learning::Job& job) {
  const std::optional<encoder::EncoderName> name = learning::encoder_for(job.recipe, job.options);
  const auto matcher = name ? load_matcher(job.recipe) : std::nullopt;
  return matcher && matcher->encoder && is_same_encoder(*matcher->encoder, *name) ? matcher->encoder : name;
}

bool is_same_encoder(const encoder::EncoderName& a, const encoder::EncoderName& b) {
  std::error_code no_folders;
  return a.name == b.name || std::filesystem::equivalent(a.name, b.name, no_folders);
}

Json train_matcher(const learning::Job& job) {
  if (!job.start_from.empty()) throw bad_input("--from: a matcher always starts from the published encoder");
  const auto name = learning::encoder_for(job.recipe, job.options);
  if (!name) throw bad_input("a matcher needs an encoder: set encoder.name");
  Corpus corpus = read_corpus(job);
  drop_overlap(corpus.train, corpus.dev);
  make_folder(job.output);
  const fs::path checkpoints = job.output / "argmine-checkpoints";
  const encoder::Snapshot snapshot = encoder::fetch_encoder(*name, job.options);
  learning::StoredModel model{job.recipe, snapshot.name, Json::object()};
  model.encoder->tuned = tune_layers(job, corpus, snapshot, checkpoints);

  const encoder::SpanEncoder tuned(model.encoder, job.options, {-1}, encoder::Cache::on);
  const WordTable table = distil_words(corpus.train, tuned, job);
  store_word_table(table, model.weights);
  Json scores = Json::object();
  if (!corpus.dev.empty()) {
    const encoder::SpanEncoder frozen(snapshot.name, job.options, {-1}, encoder::Cache::off);
    for (const auto& [key, encoder] : {std::pair{"frozen_accuracy", frozen}, {"tuned_accuracy", tuned}}) {
      scores[key] = match_accuracy(
          corpus.dev, [&](const Outline& a, const Outline& b) { return encode_document(a, b, encoder, 0); },
          job.options.threads);
    }
    scores["table_accuracy"] =
        match_accuracy(corpus.dev, std::bind_front(&WordTable::read, &table), job.options.threads);
  }
  learning::Card card = learning::Card::from(job.recipe);
  card.command = "train pairs-base --set matcher=";
  const std::string data = fmt::format("{} reviews with their rebuttals", corpus.train.size());
  learning::save_model(job.output, model, learning::model_card(job, model.encoder, card, {data}, scores));
  fs::remove_all(checkpoints);
  return scores;
}

}  // namespace argmine::reviews
