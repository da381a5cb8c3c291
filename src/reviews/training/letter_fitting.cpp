#include "learning/migration.h"
#include "learning/model_card.h"
#include "learning/model_folder.h"
#include "learning/torch/chain_loss.h"
#include "learning/torch/tensors.h"
#include "learning/torch/trainable.h"
#include "learning/torch/trainer.h"
#include "reviews/letters/network.h"
#include "reviews/training/letter_layouts.h"
#include "reviews/training/letters.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "text/unicode.h"

namespace argmine::letters {
namespace {

struct Specimen {
  Features features;
  std::vector<Tag> tags;
};

// No letter is ever set the same way twice.
Specimen draw_letter(std::span<const reviews::Dialogue> dialogues, std::size_t d,
                     const learning::Recipe& recipe, Random& random) {
  Content content = plain_content(dialogues[d]);
  if (content.size() < 4 || content.size() > 80 || random.chance(recipe.number("data.varied_share", 0, 1)))
    content = varied_content(dialogues[d], dialogues, random);
  const Rendered rendered = render(content, Layout::draw(random), random);
  std::u32string originals;
  if (random.chance(recipe.number("data.with_reviews", 0, 1))) {
    // Letters retell some comments, and the reviews then lack those words.
    for (const Paragraph& paragraph : content) {
      if (voice_of(paragraph.role) == Voice::reviewer && random.chance(0.9))
        originals += paragraph.text + U"\n\n";
    }
  }
  const Letter letter(rendered.document, threads::split_at_headings(rendered.document),
                      text::to_utf8(originals));
  return {features_of(letter), rendered.tags_for(letter)};
}

learning::KeyIndex frequent_keys(std::span<const reviews::Dialogue> dialogues, const learning::Job& job) {
  std::vector<Features> found(dialogues.size());
  parallel_for(found.size(), job.options.threads, [&](std::size_t d) {
    Random random({d});
    found[d] = draw_letter(dialogues, d, job.recipe, random).features;
  });
  std::array<learning::KeyCounter, 2> counters;
  for (std::size_t d = 0; d < found.size(); ++d) {
    for (std::size_t b = 0; b < counters.size(); ++b) {
      for (const std::uint64_t key : found[d].bags[b] | std::views::join) counters[b].add(key, d);
    }
  }
  const std::size_t fewest =
      std::min<std::size_t>(job.recipe.integer("network.fewest_documents", 1), found.size());
  std::vector<std::uint64_t> keys =
      counters[0].frequent(fewest, job.recipe.integer("network.most_words", 1)).keys();
  const learning::KeyIndex cues = counters[1].frequent((fewest + 2) / 3);
  keys.insert(keys.end(), cues.keys().begin(), cues.keys().end());
  return learning::KeyIndex(keys);
}

// The chain's loss, and the first reading's own.
torch::Tensor letter_loss(const Network& network, const Specimen& specimen, Random& random) {
  if (specimen.tags.empty()) return torch::zeros({});
  const Network::Scores scores = network.read(specimen.features, &random);
  std::vector<int> tags;
  std::vector<std::int64_t> voices;
  for (const Tag tag : specimen.tags) {
    tags.push_back(static_cast<int>(tag));
    voices.push_back(static_cast<std::int64_t>(voice_of(tag)));
  }
  const torch::Tensor first = torch::cross_entropy_loss(learning::tensor_of(scores.voices),
                                                        torch::tensor(voices), {}, at::Reduction::None)
                                  .dot(torch::tensor(specimen.features.weights));
  return learning::chain_loss(learning::tensor_of(scores.emissions), learning::tensor_of(scores.transitions),
                              tags) +
         0.5 * first;
}

}  // namespace

Json train(const learning::Job& job) {
  reviews::Corpus corpus = reviews::read_corpus(job);
  reviews::drop_overlap(corpus.train, corpus.dev);
  if (corpus.train.empty())
    throw bad_input("no document is left to train on once the held-out submissions are set aside");
  make_folder(job.output);
  const fs::path checkpoints = job.output / "argmine-checkpoints";
  const std::vector<reviews::Dialogue> dialogues = reviews::dialogues_of(corpus.train, job.options.threads);
  const auto start =
      job.start_from.empty() ? std::nullopt : std::optional(learning::load_model("letters", job.start_from));
  const auto keys = std::make_shared<learning::KeyIndex>(start ? learning::stored_keys(start->weights, "keys")
                                                               : frequent_keys(dialogues, job));
  std::vector<std::size_t> all;
  for (std::size_t d = 0; d < dialogues.size(); ++d)
    all.insert(all.end(),
               dialogues[d].labelling == formats::Labelling::quotations
                   ? job.recipe.integer("data.journal_repeats", 1, 100)
                   : 1,
               d);

  learning::StoredModel stored{
      job.recipe, std::nullopt, Json::object(), {{"keys", learning::Weight::of(*keys)}}};
  const std::size_t count = job.recipe.integer("members", 1, 64);
  for (std::size_t m = 0; m < count; ++m) {
    learning::Schedule schedule = learning::Schedule::from(job.recipe);
    schedule.seed = Random({schedule.seed, m}).next();
    learning::Trainable parameters(Random({schedule.seed}));
    const Network network(job.recipe, keys, parameters);
    if (start)
      at_place("--from " + job.start_from,
               [&] { learning::assign_weights(parameters, start->weights, learning::member_prefix(m)); });
    learning::fit(parameters,
                  {.title = fmt::format("member {}/{}", m + 1, count),
                   .examples = [&](int /*epoch*/) { return all; },
                   .loss =
                       [&](std::size_t d, Random& random) {
                         return letter_loss(network, draw_letter(dialogues, d, job.recipe, random), random);
                       },
                   .checkpoint = checkpoints / (learning::member_prefix(m) + "safetensors"),
                   .fingerprint = stable_hash(learning::checkpoint_key(job.recipe) + job.start_from,
                                              corpus.fingerprint())},
                  schedule, job.options);
    stored.weights.merge(parameters.weights(learning::member_prefix(m)));
  }
  const Json scores = corpus.dev.empty() ? Json::object() : evaluate(Model(stored), corpus.dev, job.options);
  learning::Card card = learning::Card::from(job.recipe);
  card.command = "pairs --letter FILE --splitter";
  const std::string data =
      fmt::format("{} reviews with their rebuttals, set as letters with model-written phrases around them",
                  dialogues.size());
  learning::save_model(job.output, stored, learning::model_card(job, std::nullopt, card, {data}, scores));
  fs::remove_all(checkpoints);
  return scores;
}

}  // namespace argmine::letters
