#include "trees/essay/network.h"

#include "learning/trainer.h"
#include "trees/essay/tags.h"

namespace argmine::trees {
namespace {

using torch::Tensor;

constexpr std::int64_t stem_buckets = 256;
constexpr std::int64_t likeness_count = 12;  // for the stems, and as many for the encoder's states
constexpr std::int64_t bag_count = 4;
constexpr std::int64_t tag_total = essay_tag_count;

// Minus infinity where a tag would go on with a span that has not begun.
Tensor impossible_moves() {
  Tensor mask = torch::zeros({tag_total + 1, tag_total + 1});
  for (std::int64_t to = 2; to < tag_total; to += 2) {
    mask.select(1, to).fill_(-INFINITY).slice(0, to - 1, to + 1).zero_();
  }
  return mask;
}

// Cosines of each phrase, and of its sentence, to the parts of the text that a thesis or a reason echoes.
Tensor likeness_of(const Tensor& vectors, const Places& places) {
  constexpr std::int64_t most_openings = 16;
  const auto unit = [](const Tensor& rows) { return rows / (rows.norm(2, -1, true) + 1e-4); };
  const Tensor sentence_of = torch::tensor(places.sentences);
  const Tensor paragraph_of = torch::tensor(places.paragraphs);
  const auto sums = [&](const Tensor& groups, std::int64_t count) {
    return torch::zeros({count, vectors.size(1)}).index_add_(0, groups, vectors);
  };
  const Tensor sentences = sums(sentence_of, places.sentences.back() + 1);
  const Tensor paragraphs = sums(paragraph_of, places.paragraphs.back() + 1);
  const Tensor own = sentences.index_select(0, sentence_of);
  const Tensor openings =
      unit(sentences.index_select(0, torch::tensor(places.openings).slice(0, 0, most_openings)));
  const Tensor later = torch::arange(openings.size(0)).unsqueeze(0) > paragraph_of.unsqueeze(1);
  const auto rest_of = [&](std::int64_t paragraph) {
    return paragraphs[paragraph] - own * (paragraph_of == paragraph).unsqueeze(1);
  };
  const Tensor targets = unit(torch::stack({sentences.index_select(0, (sentence_of - 1).clamp_min(0)),
                                            paragraphs.index_select(0, paragraph_of) - own, rest_of(0),
                                            rest_of(places.paragraphs.back()), paragraphs.sum(0) - own},
                                           1));
  std::vector<Tensor> parts;
  for (const Tensor& rows : {unit(vectors), unit(own)}) {
    parts.insert(parts.end(),
                 {(targets * rows.unsqueeze(1)).sum(2), (rows.mm(openings.t()) * later).amax(1, true)});
  }
  return 2 * torch::cat(parts, 1);
}

}  // namespace

EssayNetwork::Input::Input(std::span<const Phrase> phrases, const Tensor& states)
    : phrases(phrases), places(phrases) {
  const Tensor stems = torch::zeros({std::ssize(phrases), stem_buckets});
  std::vector<float> lengths;
  for (const Phrase& phrase : phrases) {
    float* row = stems.data_ptr<float>() + lengths.size() * stem_buckets;
    for (const std::uint64_t stem : phrase.topic)
      row[(stem >> 20) % stem_buckets] += (stem >> 40) % 2 == 0 ? 1 : -1;
    lengths.push_back(static_cast<float>(phrase.words.size()));
  }
  likeness = likeness_of(stems, places);
  if (states.size(1) == 0) return;
  // The mean of a few words would hold their meaning too.
  constexpr double enough_words = 30;
  const Tensor weights = torch::tensor(lengths).unsqueeze(1);
  this->states = states - weights.t().mm(states) / (weights.sum() + enough_words);
  likeness = torch::cat({likeness, likeness_of(this->states.slice(1, 0, 768) * weights, places)}, 1);
}

EssayNetwork::EssayNetwork(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys,
                           std::int64_t state_width, Random random)
    : keys_(std::move(keys)),
      dropout_(recipe.number("network.dropout", 0, 0.95)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.95)),
      state_dropout_(recipe.number("network.state_dropout", 0, 0.95)),
      wordless_(recipe.number("network.wordless_share", 0, 1)) {
  const std::int64_t width = 2 * (recipe.integer("network.width", 2, 2048) / 2);
  const std::int64_t word_width = recipe.integer("network.word_width", 1, 1024);
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return register_module(name, std::make_shared<learning::Dense>(inputs, outputs, random));
  };
  embeddings_ = register_parameter(
      "embeddings",
      learning::uniform_weights({static_cast<std::int64_t>(keys_->size()), word_width}, 0.1, random));
  transitions_ = register_parameter("transitions", torch::zeros({tag_total + 1, tag_total + 1}));
  if (state_width > 0) states_ = dense("states", state_width, width);
  input_ = dense("input", bag_count * word_width + likeness_count * (state_width > 0 ? 2 : 1), width);
  first_ = register_module("first", std::make_shared<learning::BiLstm>(width, width / 2, random));
  guess_ = dense("guess", width, 1);
  stance_ = dense("stance", 2 * width + 2, width);
  second_ = register_module("second", std::make_shared<learning::BiLstm>(width, width / 2, random));
  output_ = dense("output", width, 2 * tag_total + 2);
  whole_ = dense("whole", 2 * width, 1);
}

Tensor EssayNetwork::embed_phrases(const Input& input, Random* random) const {
  // A text of another language has none of the known words, so some are read without them.
  const bool wordless = random != nullptr && random->chance(wordless_);
  std::vector<std::int64_t> rows;
  std::vector<std::int64_t> starts;
  std::vector<float> shares;
  const auto add = [&](const std::vector<Key>& bag, double dropped) {
    starts.push_back(std::ssize(rows));
    for (const Key key : bag) {
      if (random != nullptr && dropped > 0 && random->chance(dropped)) continue;
      if (const auto row = keys_->find(key)) rows.push_back(static_cast<std::int64_t>(*row));
    }
    const double kept = random == nullptr || dropped == 1 ? 1 : 1 - dropped;
    shares.resize(rows.size(), static_cast<float>(2 / kept / std::sqrt(bag.size() + 4)));
  };
  for (std::size_t i = 0; i < input.phrases.size(); ++i) {
    add(input.phrases[i].wording, wordless ? 1 : word_dropout_);
    add(input.phrases[i].edges, wordless ? 1 : word_dropout_);
    add(input.phrases[i].signals, 0);
    add(input.places.cues[i], 0);
  }
  return std::get<0>(torch::embedding_bag(embeddings_, torch::tensor(rows, torch::kInt64),
                                          torch::tensor(starts, torch::kInt64), false, 0, false,
                                          torch::tensor(shares, torch::kFloat32)))
      .view({std::ssize(input.phrases), -1});
}

EssayNetwork::Scores EssayNetwork::read(const Input& input, Random* random) const {
  static const Tensor impossible = impossible_moves();
  const auto dropped = [&](const Tensor& values) { return learning::dropout(values, dropout_, random); };
  Tensor phrases = (*input_)(torch::cat({embed_phrases(input, random), input.likeness}, 1));
  // Scaled down, so that its many inputs do not learn faster than the rest.
  if (states_) phrases = phrases + 0.25 * (*states_)(learning::dropout(input.states, state_dropout_, random));
  phrases = dropped(torch::gelu(phrases));
  const Tensor first = phrases + dropped((*first_)(phrases));
  const Tensor guess = (*guess_)(first).log_softmax(0);
  const Tensor shares = guess.detach().exp();
  const Tensor thesis = shares.t().mm(first).expand_as(first);
  const Tensor informed =
      first +
      dropped(torch::gelu((*stance_)(torch::cat({first * thesis, thesis, shares, shares.cumsum(0)}, 1))));
  const Tensor second = informed + dropped((*second_)(informed));
  const Tensor output = (*output_)(second);
  const Tensor theses = output.slice(1, tag_total, tag_total + 1).log_softmax(0);
  return {output.slice(1, 0, tag_total),
          transitions_ + impossible,
          output.slice(1, tag_total + 2),
          torch::cat({guess, theses}, 1),
          output.select(1, tag_total + 1),
          (*whole_)(torch::cat({second.mean(0), theses.detach().exp().t().mm(second)[0]}))};
}

}  // namespace argmine::trees
