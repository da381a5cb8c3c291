#include "reviews/span_grid/model.h"

#include <algorithm>

#include "decoding/semi_markov.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::reviews {
namespace {

// Above this many cells, the members take turns, and each has all the threads.
constexpr std::size_t most_cells_side_by_side = 100'000;
// Above this many in all, a member's grid is computed twice rather than kept beside the others'.
constexpr std::size_t most_cells_kept = 6'000'000;
// Links are scored for this many points and replies at a time, which bounds a long document's time and
// memory.
constexpr std::size_t spans_at_once = 64;
constexpr std::size_t cells_at_once = 4096;  // which stay in the cache

Vocabulary read_vocabulary(const learning::Weights& weights) {
  Vocabulary vocabulary{learning::stored_keys(weights, "vocabulary.features"),
                        learning::stored_keys(weights, "vocabulary.stems"),
                        learning::stored_floats(weights, "vocabulary.idfs")};
  if (vocabulary.idfs.size() != vocabulary.stems.size() + 1)
    throw bad_input("the vocabulary's arrays differ in length");
  return vocabulary;
}

void add_scaled(std::span<float> sum, std::span<const float> values, std::size_t of) {
  for (std::size_t k = 0; k < values.size(); ++k) sum[k] += values[k] / static_cast<float>(of);
}

std::vector<std::span<const Range>> in_groups(std::span<const Range> spans,
                                              std::size_t size = spans_at_once) {
  std::vector<std::span<const Range>> groups;
  for (std::size_t first = 0; first < spans.size(); first += size)
    groups.push_back(spans.subspan(first, std::min(size, spans.size() - first)));
  return groups;
}

// Adds the share of each member from `first` on, one for each state, to the links and the answered logits.
void vote(const Ensemble& members, std::size_t first, std::span<const SpanGrid::State> states, int threads,
          Candidates& candidates) {
  const auto groups = in_groups(candidates.ranges[review_side]);
  parallel_for(groups.size(), threads, [&](std::size_t g) {
    const std::size_t row = g * spans_at_once;
    for (std::size_t k = 0; k < states.size(); ++k) {
      std::vector<arrays::Array> links;
      for (const auto replies : in_groups(candidates.ranges[rebuttal_side]))
        links.push_back(members[first + k].link_logits(states[k], groups[g], replies));
      add_scaled(std::span(candidates.links.values).subspan(row * candidates.links.columns),
                 sigmoid(join_columns(links)).values(), members.size());
      // Each point reads a whole line of the grid, so few go together where that is long.
      const std::size_t few = 1 + cells_at_once * states[k].review / states[k].grid.rows();
      for (std::size_t done = 0; const auto points : in_groups(groups[g], few)) {
        add_scaled(std::span(candidates.answered).subspan(row + std::exchange(done, done + few)),
                   members[first + k].answered_logits(states[k], points).values(), members.size());
      }
    }
  });
}

}  // namespace

std::vector<float> span_marginals(const Ensemble& members, const std::vector<SpanGrid::State>& states,
                                  const Features& features) {
  std::vector<float> mean;
  for (std::size_t m = 0; m < members.size(); ++m) {
    const arrays::Array scores = members[m].span_scores(states[m], features);
    mean.resize(scores.size());
    add_scaled(mean, decoding::semi_markov_marginals(scores.values(), scores.columns()).probabilities,
               members.size());
  }
  return mean;
}

WordTable stored_word_table(const learning::Weights& weights) {
  if (!weights.contains("table.vectors")) return {};
  const std::vector<std::int64_t>& shape = weights.at("table.vectors").shape;
  WordTable table{learning::stored_keys(weights, "table.stems"),
                  static_cast<std::size_t>(shape.empty() ? 0 : shape.back()),
                  learning::real_weight(weights, "table.vectors")};
  if (table.vectors.size() != table.stems.size() * table.width)
    throw bad_input("the word table's arrays differ in length");
  return table;
}

void store_word_table(const WordTable& table, learning::Weights& weights) {
  if (table.width == 0) return;
  weights["table.stems"] = learning::Weight::of(table.stems);
  weights["table.vectors"] = table.vectors;
}

SpanGridModel::SpanGridModel(learning::Recipe recipe, FeatureReader reader)
    : recipe(std::move(recipe)), reader(std::move(reader)), thresholds(Thresholds::from(this->recipe)) {
  this->reader.window_words = this->recipe.integer("encoder.window_words");
  this->reader.paragraphs = this->recipe.flag("network.paragraphs");
  this->reader.only_content = this->recipe.flag("network.only_content");
}

SpanGridModel::SpanGridModel(const learning::StoredModel& stored, encoder::SpanEncoder encoder)
    : SpanGridModel(stored.recipe, {read_vocabulary(stored.weights), std::move(encoder),
                                    stored_word_table(stored.weights)}) {
  const auto weights = stored.details.at("calibration").get<std::vector<double>>();
  if (weights.size() > calibration.weights.size()) throw bad_input("its calibration has too many weights");
  std::ranges::copy(weights, calibration.weights.begin());  // An older model has fewer.
  for (int m = 0; m < recipe.integer("members", 1, 64); ++m) {
    learning::StoredParameters parameters(stored.weights, learning::member_prefix(m));
    members.emplace_back(recipe, reader, parameters);
  }
}

ArgumentPairs SpanGridModel::predict(const Passage& review, const Passage& rebuttal) const {
  return predict(members, review, rebuttal, reader.read(review, rebuttal, formats::Labelling::standard))
      .document;
}

Decoded SpanGridModel::predict(const Ensemble& ensemble, const Passage& review, const Passage& rebuttal,
                               const Features& features, std::span<const Range> required) const {
  const bool keep_grids = features.cells.rows * ensemble.size() <= most_cells_kept;
  const ThreadLimit limit(threads_available(threads));
  std::vector<SpanGrid::State> states(ensemble.size());
  const auto read = [&](std::size_t m) {
    states[m] = ensemble[m].read(features, nullptr);
    if (!keep_grids) states[m].grid = {};
  };
  if (features.cells.rows <= most_cells_side_by_side) {
    parallel_for(ensemble.size(), threads, read);
  } else {
    for (std::size_t m = 0; m < ensemble.size(); ++m) read(m);
  }
  const std::vector<float> marginals = span_marginals(ensemble, states, features);
  Candidates candidates =
      Candidates::select(marginals, features.review, features.rebuttal, thresholds.candidate);
  candidates.require(required, marginals, marginals.size() / features.size());
  candidates.links = {candidates.ranges[review_side].size(), candidates.ranges[rebuttal_side].size()};
  candidates.answered.resize(candidates.links.rows);
  if (!candidates.links.values.empty()) {
    if (keep_grids) vote(ensemble, 0, states, threads, candidates);
    for (std::size_t m = 0; !keep_grids && m < ensemble.size(); ++m)
      vote(ensemble, m, std::array{ensemble[m].read(features, nullptr)}, threads, candidates);
  }
  Decoded decoded = decode(review, rebuttal, candidates, thresholds, calibration);
  if (ensemble.front().mismatch_logits(states.front())) {
    std::vector<float> chances(mismatch_names.size());
    for (std::size_t m = 0; m < ensemble.size(); ++m)
      add_scaled(chances, softmax(ensemble[m].mismatch_logits(states[m])).values(), ensemble.size());
    const auto likeliest = std::ranges::max_element(chances);
    if (*likeliest >= thresholds.mismatch)
      decoded.document.mismatch = mismatch_names.at(likeliest - chances.begin());
  }
  for (Argument& point : decoded.document.review.arguments) {
    if (!decoded.document.mismatch.empty() && point.status == Status::answered) point.status = Status::unsure;
  }
  return decoded;
}

learning::StoredModel SpanGridModel::store(learning::Weights weights) const {
  weights["vocabulary.features"] = learning::Weight::of(reader.vocabulary.features);
  weights["vocabulary.stems"] = learning::Weight::of(reader.vocabulary.stems);
  weights["vocabulary.idfs"] = learning::Weight::of(reader.vocabulary.idfs);
  store_word_table(reader.words, weights);
  return {recipe, reader.encoder.name(), {{"calibration", calibration.weights}}, std::move(weights)};
}

std::unique_ptr<PairModel> open_span_grid(const learning::StoredModel& stored, const Options& options,
                                          encoder::Cache cache) {
  const int layer = stored.recipe.integer("encoder.layer", -1, 100);
  auto model = std::make_unique<SpanGridModel>(
      stored, encoder::SpanEncoder(learning::encoder_for(stored, options), options, {layer}, cache));
  model->threads = options.threads;
  return model;
}

}  // namespace argmine::reviews
