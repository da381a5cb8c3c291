#include "reviews/labels/model.h"

#include <numeric>

#include "learning/model_folder.h"
#include "learning/plain_arrays.h"
#include "reviews/labels/state.h"
#include "support/parallel.h"

namespace argmine::labels {
namespace {

using torch::Tensor;

std::string shares_name(std::size_t head) { return fmt::format("log_shares.{}", heads[head].name); }

// Actions x stances: 1 where the action has that stance.
Tensor stances_of_actions() {
  std::vector<std::int64_t> indexes;
  for (const std::string_view action : heads[rebuttal_action].classes)
    indexes.push_back(static_cast<std::int64_t>(heads[stance].index_of(stance_of(action))));
  return torch::one_hot(torch::tensor(indexes), std::ssize(heads[stance].classes)).to(torch::kFloat32);
}

}  // namespace

void Model::State::add_member(std::uint64_t seed) {
  members.push_back(std::make_shared<Network>(recipe, features.size(), encoder_width, Random({seed})));
}

std::shared_ptr<Model::State> Model::State::from(const learning::StoredModel& stored) {
  auto state = std::make_shared<State>(stored.recipe, stored.encoder);
  if (stored.encoder)
    state->encoder_width = learning::weight_named(stored.weights, "member0.tokens.weight").size(-1);
  state->features = learning::stored_keys(stored.weights, "features");
  for (std::size_t h = 0; h < head_count; ++h) {
    state->log_shares[h] = torch::empty(std::ssize(heads[h].classes));
    learning::copy_weights(stored.weights, {{shares_name(h), state->log_shares[h]}});
  }
  for (int m = 0; m < stored.recipe.integer("members", 1, 64); ++m) {
    state->add_member(0);
    learning::assign_weights(*state->members.back(), stored.weights, learning::member_prefix(m));
  }
  return state;
}

Model Model::load(const std::string& name) {
  const learning::StoredModel stored = learning::load_model("labels", name);
  return Model(at_place("label model " + name, [&] { return State::from(stored); }));
}

learning::StoredModel Model::State::store() const {
  learning::StoredModel stored{recipe, encoder, Json::object()};
  stored.weights["features"] = learning::to_tensor(features);
  for (std::size_t h = 0; h < head_count; ++h) stored.weights[shares_name(h)] = log_shares[h];
  for (std::size_t m = 0; m < members.size(); ++m)
    stored.weights.merge(learning::weights_of(*members[m], learning::member_prefix(m)));
  return stored;
}

Prediction Model::predict(const Input& input) const {
  const ThreadLimit alone(1);  // More threads would change the rounding.
  const torch::NoGradGuard no_gradients;
  const Tensors tensors(input, state_->features, state_->encoder_width);
  std::array<std::vector<Tensor>, head_count> votes;
  for (const auto& member : state_->members) {
    const auto logits = member->logits(tensors, nullptr);
    for (std::size_t h = 0; h < head_count; ++h) {
      // Adding the shares takes back the weight that training gave to rare classes.
      if (logits[h].defined())
        votes[h].push_back(
            (logits[h] + state_->recipe.number("loss.balance") * state_->log_shares[h]).softmax(1));
    }
  }
  std::array<Tensor, head_count> means;
  for (std::size_t h = 0; h < head_count; ++h) {
    if (!votes[h].empty()) means[h] = torch::stack(votes[h]).mean(0);
  }
  static const Tensor stances = stances_of_actions();
  if (means[stance].defined()) means[stance] = (means[stance] + means[rebuttal_action].mm(stances)) / 2;

  Prediction prediction{.explained_weight =
                            static_cast<float>(state_->recipe.number("decoding.explained", 0, 10))};
  Tensor best;
  for (std::size_t h = 0; h < head_count && means[h].defined(); ++h) {
    const Head& head = heads[h];
    const double favour = state_->recipe.number(fmt::format("decoding.{}", head.name), 0, 1);
    Tensor scores = means[h] * (-favour * state_->log_shares[h]).exp();
    // An action is chosen among those of the stance, which was chosen just before.
    if (h == rebuttal_action) scores = (scores + 1e-6) * stances.t().index_select(0, best);
    best = scores.argmax(1);
    prediction.probabilities[h] = learning::to_vector(means[h]);
    std::vector<SentenceLabels>& labels = prediction.labels[head.side];
    labels.resize(best.size(0));
    for (std::size_t i = 0; i < labels.size(); ++i)
      labels[i].*head.field = head.classes[best.const_data_ptr<std::int64_t>()[i]];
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
