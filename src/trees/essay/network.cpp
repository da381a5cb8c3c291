#include "trees/essay/network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "trees/essay/tags.h"

namespace argmine::trees {
namespace {

using arrays::Array;
using arrays::Index;
using arrays::Pooling;

constexpr std::int64_t stem_buckets = 256;
constexpr std::int64_t likeness_count = 12;  // for the stems, and as many for the encoder's states
constexpr std::int64_t bag_count = 4;
constexpr std::int64_t tag_total = essay_tag_count;

// Minus infinity where a tag would go on with a span that has not begun.
Array impossible_moves() {
  Array mask = Array::filled(tag_total + 1, tag_total + 1);
  for (Index to = 2; to < tag_total; to += 2) {
    for (Index from = 0; from <= tag_total; ++from)
      mask.row(from)[to] = from == to - 1 || from == to ? 0 : -INFINITY;
  }
  return mask;
}

// A column of 1 where the test holds of a phrase's paragraph, or several columns.
template <typename Test>
Array paragraph_mask(const Places& places, Index columns, const Test& holds) {
  Array mask = Array::unfilled(std::ssize(places.paragraphs), columns);
  for (Index row = 0; row < mask.rows(); ++row) {
    for (Index column = 0; column < columns; ++column)
      mask.row(row)[column] = holds(places.paragraphs[row], column);
  }
  return mask;
}

// Cosines of each phrase, and of its sentence, to the parts of the text that a thesis or a reason echoes.
Array likeness_of(const Array& vectors, const Places& places) {
  constexpr Index most_openings = 16;
  const auto unit = [](const Array& rows) {
    return rows / (sqrt(pool_columns(rows * rows, Pooling::sum)) + 1e-4F);
  };
  const Array sentences = sum_by(vectors, places.sentences, places.sentences.back() + 1);
  const Array paragraphs = sum_by(vectors, places.paragraphs, places.paragraphs.back() + 1);
  const Array own = pick_rows(sentences, places.sentences);
  const Index opened = std::min(most_openings, std::ssize(places.openings));
  const Array openings =
      unit(pick_rows(sentences, {places.openings.begin(), places.openings.begin() + opened}));
  const Array later = paragraph_mask(places, opened, std::less());
  const auto rest_of = [&](Index paragraph) {
    return row_slice(paragraphs, paragraph, paragraph + 1) -
           own * paragraph_mask(places, 1, [&](Index its, Index /*column*/) { return its == paragraph; });
  };
  arrays::Indexes previous = places.sentences;
  for (Index& sentence : previous) sentence = std::max<Index>(sentence - 1, 0);
  const std::array targets = {unit(pick_rows(sentences, previous)),
                              unit(pick_rows(paragraphs, places.paragraphs) - own), unit(rest_of(0)),
                              unit(rest_of(places.paragraphs.back())),
                              unit(pool_rows(paragraphs, Pooling::sum) - own)};
  std::vector<Array> parts;
  for (const Array& rows : {unit(vectors), unit(own)}) {
    for (const Array& target : targets) parts.push_back(pool_columns(target * rows, Pooling::sum));
    parts.push_back(pool_columns(linear(rows, openings) * later, Pooling::max));
  }
  return 2 * join_columns(parts);
}

// Over the rows of one column.
Array log_shares(const Array& scores) { return transpose(log_softmax(transpose(scores))); }

}  // namespace

EssayNetwork::Input::Input(std::span<const Phrase> phrases, const Array& states)
    : phrases(phrases), places(phrases) {
  const Array stems = Array::filled(std::ssize(phrases), stem_buckets);
  std::vector<float> lengths;
  for (const Phrase& phrase : phrases) {
    float* row = stems.row(std::ssize(lengths));
    for (const std::uint64_t stem : phrase.topic)
      row[(stem >> 20) % stem_buckets] += (stem >> 40) % 2 == 0 ? 1 : -1;
    lengths.push_back(static_cast<float>(phrase.words.size()));
  }
  likeness = likeness_of(stems, places);
  if (states.columns() == 0) return;
  // The mean of a few words would hold their meaning too.
  constexpr float enough_words = 30;
  const Array weights = Array::column(lengths);
  this->states = states - 1 / std::reduce(lengths.begin(), lengths.end(), enough_words) *
                              pool_rows(states * weights, Pooling::sum);
  const Array lowest = column_slice(this->states, 0, std::min<Index>(768, states.columns()));
  likeness = arrays::join_columns({likeness, likeness_of(lowest * weights, places)});
}

EssayNetwork::EssayNetwork(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys,
                           std::int64_t state_width, learning::Parameters& parameters)
    : keys_(std::move(keys)),
      dropout_(recipe.number("network.dropout", 0, 0.95)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.95)),
      state_dropout_(recipe.number("network.state_dropout", 0, 0.95)),
      wordless_(recipe.number("network.wordless_share", 0, 1)) {
  const std::int64_t width = 2 * (recipe.integer("network.width", 2, 2048) / 2);
  const std::int64_t word_width = recipe.integer("network.word_width", 1, 1024);
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return learning::Linear(parameters, name, inputs, outputs);
  };
  embeddings_ =
      parameters.embeddings("embeddings", static_cast<std::int64_t>(keys_->size()), word_width, 0.1);
  transitions_ = parameters.learned("transitions", {tag_total + 1, tag_total + 1}, 0);
  if (state_width > 0) states_ = dense("states", state_width, width);
  input_ = dense("input", bag_count * word_width + likeness_count * (state_width > 0 ? 2 : 1), width);
  first_ = {parameters, "first", width, width / 2};
  guess_ = dense("guess", width, 1);
  stance_ = dense("stance", 2 * width + 2, width);
  second_ = {parameters, "second", width, width / 2};
  output_ = dense("output", width, 2 * tag_total + 2);
  whole_ = dense("whole", 2 * width, 1);
}

Array EssayNetwork::embed_phrases(const Input& input, Random* random) const {
  // A text of another language has none of the known words, so some are read without them.
  const bool wordless = random != nullptr && random->chance(wordless_);
  arrays::Bags bags;
  const auto add = [&](const std::vector<Key>& bag, double dropped) {
    bags.open();
    const double kept = random == nullptr || dropped == 1 ? 1 : 1 - dropped;
    const auto share = static_cast<float>(2 / kept / std::sqrt(bag.size() + 4));
    for (const Key key : bag) {
      if (random != nullptr && dropped > 0 && random->chance(dropped)) continue;
      if (const auto row = keys_->find(key)) bags.add(static_cast<Index>(*row), share);
    }
  };
  for (std::size_t i = 0; i < input.phrases.size(); ++i) {
    add(input.phrases[i].wording, wordless ? 1 : word_dropout_);
    add(input.phrases[i].edges, wordless ? 1 : word_dropout_);
    add(input.phrases[i].signals, 0);
    add(input.places.cues[i], 0);
  }
  return reshape(embeddings_(std::move(bags)), std::ssize(input.phrases), bag_count * embeddings_.width);
}

EssayNetwork::Scores EssayNetwork::read(const Input& input, Random* random) const {
  static const Array impossible = impossible_moves();
  const auto dropped = [&](Array values) { return dropout(std::move(values), dropout_, random); };
  Array phrases = input_(arrays::join_columns({embed_phrases(input, random), input.likeness}));
  // Scaled down, so that its many inputs do not learn faster than the rest.
  if (states_) phrases = phrases + 0.25F * states_(dropout(input.states, state_dropout_, random));
  phrases = dropped(gelu(phrases));
  const Array first = phrases + dropped(first_(phrases));
  const Array guess = log_shares(guess_(first));
  const Array shares = exp(detach(guess));
  const Array thesis = pick_rows(pool_rows(first * shares, Pooling::sum), arrays::Indexes(first.rows()));
  const Array informed =
      first +
      dropped(gelu(stance_(arrays::join_columns({first * thesis, thesis, shares, running_sums(shares)}))));
  const Array second = informed + dropped(second_(informed));
  const Array output = output_(second);
  const Array theses = log_shares(column_slice(output, tag_total, tag_total + 1));
  return {column_slice(output, 0, tag_total),
          transitions_ + impossible,
          column_slice(output, tag_total + 2, output.columns()),
          arrays::join_columns({guess, theses}),
          column_slice(output, tag_total + 1, tag_total + 2),
          whole_(arrays::join_columns(
              {pool_rows(second, Pooling::mean), pool_rows(second * exp(detach(theses)), Pooling::sum)}))};
}

}  // namespace argmine::trees
