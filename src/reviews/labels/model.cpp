#include "reviews/labels/model.h"

#include <fmt/format.h>

#include <algorithm>

#include "learning/model_folder.h"
#include "reviews/labels/state.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::labels {
namespace {

using arrays::Array;

std::string shares_name(std::size_t head) { return fmt::format("log_shares.{}", heads[head].name); }

// Actions x stances: 1 where the action has that stance.
Array stances_of_actions() {
  Array table = Array::filled(std::ssize(heads[rebuttal_action].classes), std::ssize(heads[stance].classes));
  for (std::int64_t action = 0; action < table.rows(); ++action)
    table.row(action)[heads[stance].index_of(stance_of(heads[rebuttal_action].classes[action]))] = 1;
  return table;
}

arrays::Indexes best_columns(const Array& scores) {
  const std::vector<float> values = scores.values();
  arrays::Indexes best;
  for (auto row = values.begin(); row != values.end(); row += scores.columns())
    best.push_back(std::max_element(row, row + scores.columns()) - row);
  return best;
}

}  // namespace

std::shared_ptr<Model::State> Model::State::from(const learning::StoredModel& stored) {
  auto state = std::make_shared<State>(stored.recipe, stored.encoder);
  if (stored.encoder) {
    const std::vector<std::int64_t>& shape =
        learning::weight_named(stored.weights, "member0.tokens.weight").shape;
    state->encoder_width = shape.empty() ? 1 : shape.back();
  }
  state->features = learning::stored_keys(stored.weights, "features");
  for (std::size_t h = 0; h < head_count; ++h) {
    learning::weight_named(stored.weights, shares_name(h), std::array{std::ssize(heads[h].classes)});
    state->log_shares[h] = learning::stored_floats(stored.weights, shares_name(h));
  }
  for (int m = 0; m < stored.recipe.integer("members", 1, 64); ++m) {
    learning::StoredParameters parameters(stored.weights, learning::member_prefix(m));
    state->members.emplace_back(stored.recipe, state->features.size(), state->encoder_width, parameters);
  }
  return state;
}

Model Model::load(const std::string& name) {
  const learning::StoredModel stored = learning::load_model("labels", name);
  return Model(at_place("label model " + name, [&] { return State::from(stored); }));
}

learning::StoredModel Model::State::store(learning::Weights weights) const {
  weights["features"] = learning::Weight::of(features);
  for (std::size_t h = 0; h < head_count; ++h) weights[shares_name(h)] = learning::Weight::of(log_shares[h]);
  return {recipe, encoder, Json::object(), std::move(weights)};
}

Prediction Model::predict(const Input& input) const {
  const ThreadLimit alone(1);
  const InputArrays arrays(input, state_->features, state_->encoder_width);
  const auto log_shares = [&](std::size_t h, double factor) {
    return static_cast<float>(factor) *
           Array::view(state_->log_shares[h], 1, std::ssize(state_->log_shares[h]));
  };
  const double balance = state_->recipe.number("loss.balance");
  const float share = 1 / static_cast<float>(state_->members.size());
  std::array<Array, head_count> means;
  for (const Network& member : state_->members) {
    const auto logits = member.logits(arrays, nullptr);
    for (std::size_t h = 0; h < head_count && logits[h]; ++h) {
      // Adding the shares takes back the weight that training gave to rare classes.
      const Array vote = share * softmax(logits[h] + log_shares(h, balance));
      means[h] = means[h] ? means[h] + vote : vote;
    }
  }
  static const Array stances = stances_of_actions();
  if (means[stance]) means[stance] = 0.5F * (means[stance] + product(means[rebuttal_action], stances));

  Prediction prediction{.explained_weight =
                            static_cast<float>(state_->recipe.number("decoding.explained", 0, 10))};
  arrays::Indexes best;
  for (std::size_t h = 0; h < head_count && means[h]; ++h) {
    const Head& head = heads[h];
    Array scores =
        means[h] * exp(log_shares(h, -state_->recipe.number(fmt::format("decoding.{}", head.name), 0, 1)));
    // An action is chosen among those of the stance, which was chosen just before.
    if (h == rebuttal_action) scores = (scores + 1e-6F) * pick_rows(transpose(stances), best);
    best = best_columns(scores);
    prediction.probabilities[h] = means[h].values();
    std::vector<SentenceLabels>& labels = prediction.labels[head.side];
    labels.resize(best.size());
    for (std::size_t i = 0; i < labels.size(); ++i) labels[i].*head.field = head.classes[best[i]];
  }
  return prediction;
}

const std::optional<encoder::EncoderName>& Model::encoder() const { return state_->encoder; }

std::vector<int> Model::layers() const { return {-1, state_->recipe.integer("encoder.layer", 0, 100)}; }

bool Model::vectors_from_last() const { return state_->recipe.flag("encoder.vectors_from_last"); }

bool Model::can_read(const encoder::EncoderName& encoder) const {
  const std::string middle = fmt::format("{}layer{}.query.weight", encoder::tuned_prefix, layers().back());
  return !encoder.tuned || (!vectors_from_last() && !encoder.tuned->arrays().contains(middle));
}

std::size_t Model::window_words() const { return state_->recipe.integer("encoder.window_words"); }

}  // namespace argmine::labels
