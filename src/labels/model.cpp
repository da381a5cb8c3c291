#include "labels/model.h"

#include <numeric>

#include "labels/network.h"
#include "learning/job.h"
#include "learning/model_folder.h"
#include "learning/plain_arrays.h"
#include "learning/trainer.h"
#include "support/parallel.h"

namespace argmine::labels {
namespace {

using torch::Tensor;

constexpr std::string_view checkpoint_folder = "argmine-checkpoints";

std::string member_prefix(std::size_t index) { return fmt::format("member{}.", index); }
std::string shares_name(std::size_t head) { return fmt::format("log_shares.{}", heads[head].name); }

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

Tensor log_shares_of(std::span<const Example> examples, std::size_t head) {
  std::vector<float> counts(heads[head].classes.size(), 1);
  for (const Example& example : examples) {
    for (const std::int64_t label : example.classes[head]) {
      if (label >= 0) ++counts[label];
    }
  }
  return torch::tensor(counts).log().log_softmax(0);
}

// Actions x stances: 1 where the action has that stance.
Tensor stances_of_actions() {
  std::vector<std::int64_t> indexes;
  for (const std::string_view action : heads[rebuttal_action].classes)
    indexes.push_back(static_cast<std::int64_t>(heads[stance].index_of(stance_of(action))));
  return torch::one_hot(torch::tensor(indexes), std::ssize(heads[stance].classes)).to(torch::kFloat32);
}

std::uint64_t fingerprint_of(const learning::Job& job, std::span<const Example> examples) {
  std::uint64_t hash = stable_hash(job.recipe.settings().dump() + job.start_from + job.options.encoder);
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

}  // namespace

struct Model::State {
  learning::Recipe recipe;
  std::optional<encoder::EncoderName> encoder;
  std::int64_t encoder_width = 0;
  learning::KeyIndex features;
  std::array<Tensor, head_count> log_shares;  // of the classes, in training
  std::vector<std::shared_ptr<Network>> members;

  void add_member(std::uint64_t seed) {
    members.push_back(std::make_shared<Network>(recipe, features.size(), encoder_width, Random({seed})));
  }

  static std::shared_ptr<State> from(const learning::StoredModel& stored) {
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
      learning::assign_weights(*state->members.back(), stored.weights, member_prefix(m));
    }
    return state;
  }

  // Cross-entropy, with more weight on rare classes.
  Tensor loss(const Network& network, const Tensors& input, const Example& example, Random& random) const {
    constexpr double usual_sentences = 50;
    const double balance = recipe.number("loss.balance", 0, 1);
    const auto logits = network.logits(input, &random);
    Tensor sum = torch::zeros({});
    for (std::size_t h = 0; h < head_count; ++h) {
      if (!logits[h].defined()) continue;
      const Tensor weights = (-balance * log_shares[h]).exp();
      sum =
          sum + torch::cross_entropy_loss(logits[h], torch::tensor(example.classes[h], torch::kInt64),
                                          weights / weights.dot(log_shares[h].exp()), at::Reduction::Sum, -1);
    }
    return sum / usual_sentences;
  }
};

Model Model::load(const std::string& name) {
  const learning::StoredModel stored = learning::load_model("labels", name);
  Model model;
  model.state_ = at_place("label model " + name, [&] { return State::from(stored); });
  return model;
}

Model Model::train(const learning::Job& job, std::span<const Example> examples,
                   const encoder::Encoder* encoder) {
  auto state = std::make_shared<State>(job.recipe);
  if (job.start_from.empty()) {
    state->features = frequent_features(examples, job.recipe);
    state->encoder_width = encoder == nullptr ? 0 : encoder->width();
    for (std::size_t h = 0; h < head_count; ++h) state->log_shares[h] = log_shares_of(examples, h);
  } else {
    learning::StoredModel stored = learning::load_model("labels", job.start_from);
    if (stored.encoder.has_value() != (encoder != nullptr))
      throw bad_input("--from {}: the model and the recipe must both have an encoder, or neither",
                      job.start_from);
    stored.recipe = job.recipe;
    state = at_place("--from " + job.start_from, [&] { return State::from(stored); });
  }
  if (encoder != nullptr) state->encoder = encoder->name();

  std::vector<std::vector<Tensors>> views(examples.size());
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
    if (job.start_from.empty()) state->add_member(schedule.seed);
    Network& network = *state->members[m];
    const learning::Lesson lesson{
        .title = fmt::format("member {}/{}", m + 1, count),
        .examples = [&](int /*epoch*/) { return all; },
        .loss =
            [&](std::size_t e, Random& random) {
              return state->loss(network, views[e][random.below(views[e].size())], examples[e], random);
            },
        .checkpoint = job.output / checkpoint_folder / (member_prefix(m) + "safetensors"),
        .fingerprint = fingerprint_of(job, examples)};
    learning::fit(network, lesson, schedule, job.options);
  }
  Model model;
  model.state_ = std::move(state);
  return model;
}

void Model::save(const std::string& folder, const std::string& card) const {
  learning::StoredModel stored{state_->recipe, state_->encoder, Json::object()};
  stored.weights["features"] = learning::to_tensor(state_->features);
  for (std::size_t h = 0; h < head_count; ++h) stored.weights[shares_name(h)] = state_->log_shares[h];
  for (std::size_t m = 0; m < state_->members.size(); ++m)
    stored.weights.merge(learning::weights_of(*state_->members[m], member_prefix(m)));
  learning::save_model(folder, stored, card);
  std::filesystem::remove_all(std::filesystem::path(folder) / checkpoint_folder);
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

  Prediction prediction;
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

std::size_t Model::window_words() const { return state_->recipe.integer("encoder.window_words"); }

}  // namespace argmine::labels
