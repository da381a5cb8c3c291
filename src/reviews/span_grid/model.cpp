#include "reviews/span_grid/model.h"

#include "decoding/semi_markov.h"
#include "learning/plain_arrays.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::reviews {
namespace {

// Above this many cells, a member's grid is computed twice rather than kept beside the others'.
constexpr std::size_t most_cells_kept = 100'000;
// Links are scored for this many points and replies at a time, which bounds a long document's time and
// memory.
constexpr std::size_t spans_at_once = 64;

template <typename T>
std::vector<T> to_vector(const torch::Tensor& tensor) {
  const torch::Tensor dense = tensor.to(c10::CppTypeToScalarType<T>::value).contiguous();
  return {dense.const_data_ptr<T>(), dense.const_data_ptr<T>() + dense.numel()};
}

Vocabulary read_vocabulary(const learning::Weights& weights) {
  Vocabulary vocabulary{to_vector<std::int64_t>(learning::weight_named(weights, "vocabulary.features")),
                        to_vector<std::int64_t>(learning::weight_named(weights, "vocabulary.stems")),
                        to_vector<float>(learning::weight_named(weights, "vocabulary.idfs"))};
  if (vocabulary.idfs.size() != vocabulary.stems.size() + 1)
    throw bad_input("the vocabulary's arrays differ in length");
  return vocabulary;
}

void add_scaled(std::span<float> sum, std::span<const float> values, std::size_t of) {
  for (std::size_t k = 0; k < values.size(); ++k) sum[k] += values[k] / static_cast<float>(of);
}

// One member's view of the candidates, laid out as Candidates has it.
struct Votes {
  std::vector<float> links;
  std::vector<float> answered;
};

std::vector<std::span<const Range>> in_groups(std::span<const Range> spans) {
  std::vector<std::span<const Range>> groups;
  for (std::size_t first = 0; first < spans.size(); first += spans_at_once)
    groups.push_back(spans.subspan(first, std::min(spans_at_once, spans.size() - first)));
  return groups;
}

Votes vote(const SpanGrid& member, const SpanGrid::State& state, const Candidates& candidates) {
  Votes votes;
  for (const auto points : in_groups(candidates.ranges[review_side])) {
    std::vector<torch::Tensor> links;
    for (const auto replies : in_groups(candidates.ranges[rebuttal_side]))
      links.push_back(member.link_logits(state, points, replies));
    std::ranges::copy(to_vector<float>(torch::cat(links, 1).sigmoid()), std::back_inserter(votes.links));
    std::ranges::copy(to_vector<float>(member.answered_logits(state, points)),
                      std::back_inserter(votes.answered));
  }
  return votes;
}

}  // namespace

std::vector<float> span_marginals(const Ensemble& members, const std::vector<SpanGrid::State>& states,
                                  const Features& features) {
  std::vector<float> mean;
  for (std::size_t m = 0; m < members.size(); ++m) {
    const torch::Tensor scores = members[m]->span_scores(states[m], features);
    mean.resize(scores.numel());
    add_scaled(mean, decoding::semi_markov_marginals(to_vector<float>(scores), scores.size(1)).probabilities,
               members.size());
  }
  return mean;
}

WordTable stored_word_table(const learning::Weights& weights) {
  if (!weights.contains("table.vectors")) return {};
  const torch::Tensor& vectors = weights.at("table.vectors");
  WordTable table{learning::stored_keys(weights, "table.stems"), static_cast<std::size_t>(vectors.size(-1)),
                  to_vector<float>(vectors)};
  if (table.vectors.size() != table.stems.size() * table.width)
    throw bad_input("the word table's arrays differ in length");
  return table;
}

void store_word_table(const WordTable& table, learning::Weights& weights) {
  if (table.width == 0) return;
  weights["table.stems"] = learning::to_tensor(table.stems);
  weights["table.vectors"] = torch::tensor(table.vectors).view({-1, static_cast<std::int64_t>(table.width)});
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
    members.push_back(std::make_shared<SpanGrid>(recipe, reader, Random({0})));
    learning::assign_weights(*members.back(), stored.weights, learning::member_prefix(m));
  }
}

ArgumentPairs SpanGridModel::predict(const Passage& review, const Passage& rebuttal) const {
  return predict(members, review, rebuttal, reader.read(review, rebuttal, formats::Labelling::standard))
      .document;
}

Decoded SpanGridModel::predict(const Ensemble& ensemble, const Passage& review, const Passage& rebuttal,
                               const Features& features, std::span<const Range> required) const {
  // Threads inside one network would change the rounding, and its products are too small to gain from them.
  const ThreadLimit alone(1);
  const torch::NoGradGuard no_gradients;
  const bool keep_grids = features.cells.rows <= most_cells_kept;
  std::vector<SpanGrid::State> states(ensemble.size());
  std::vector<torch::Tensor> mismatches(ensemble.size());
  const int spread = keep_grids && ensemble.size() > 1 ? threads : 1;
  parallel_for(ensemble.size(), spread, [&](std::size_t m) {
    const torch::NoGradGuard on_this_thread_too;
    states[m] = ensemble[m]->read(features, nullptr);
    mismatches[m] = ensemble[m]->mismatch_logits(states[m]);
    if (!keep_grids) states[m].grid.reset();
  });
  const std::vector<float> marginals = span_marginals(ensemble, states, features);
  Candidates candidates =
      Candidates::select(marginals, features.review, features.rebuttal, thresholds.candidate);
  candidates.require(required, marginals, marginals.size() / features.size());
  candidates.links = {candidates.ranges[review_side].size(), candidates.ranges[rebuttal_side].size()};
  candidates.answered.resize(candidates.links.rows);
  std::vector<Votes> votes(candidates.links.values.empty() ? 0 : ensemble.size());
  parallel_for(votes.size(), spread, [&](std::size_t m) {
    const torch::NoGradGuard on_this_thread_too;
    votes[m] = vote(*ensemble[m], keep_grids ? states[m] : ensemble[m]->read(features, nullptr), candidates);
  });
  for (const Votes& own : votes) {
    add_scaled(candidates.links.values, own.links, votes.size());
    add_scaled(candidates.answered, own.answered, votes.size());
  }
  Decoded decoded = decode(review, rebuttal, candidates, thresholds, calibration);
  if (mismatches.front().defined()) {
    const std::vector<float> chances = to_vector<float>(torch::stack(mismatches).softmax(1).mean(0));
    const auto likeliest = std::ranges::max_element(chances);
    if (*likeliest >= thresholds.mismatch)
      decoded.document.mismatch = mismatch_names.at(likeliest - chances.begin());
  }
  for (Argument& point : decoded.document.review.arguments) {
    if (!decoded.document.mismatch.empty() && point.status == Status::answered) point.status = Status::unsure;
  }
  return decoded;
}

learning::StoredModel SpanGridModel::store() const {
  learning::StoredModel stored{recipe, reader.encoder.name(), {{"calibration", calibration.weights}}};
  stored.weights = {{"vocabulary.features", torch::tensor(reader.vocabulary.features, torch::kInt64)},
                    {"vocabulary.stems", torch::tensor(reader.vocabulary.stems, torch::kInt64)},
                    {"vocabulary.idfs", torch::tensor(reader.vocabulary.idfs, torch::kFloat32)}};
  for (std::size_t m = 0; m < members.size(); ++m)
    stored.weights.merge(learning::weights_of(*members[m], learning::member_prefix(m)));
  store_word_table(reader.words, stored.weights);
  return stored;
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
