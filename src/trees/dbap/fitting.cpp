#include "trees/dbap/fitting.h"

#include "support/errors.h"
#include "support/files.h"
#include "support/progress.h"

namespace argmine::trees::dbap {
namespace {

using learning::Recipe;
using learning::Weights;
using torch::Tensor;

// Parameters that share a learning rate, with Adam's state.
struct Group {
  double rate = 0;
  double decay = 0;
  std::vector<Tensor> parameters, means, squares;
};

class Trainer {
 public:
  Trainer(Network& network, const Recipe& recipe)
      : network_(network), recipe_(recipe), batch_(recipe.integer("training.batch", 1, 100'000)) {
    const double decay = recipe.number("training.weight_decay", 0, 100);
    groups_ = {{recipe.number("training.learning_rate", 0, 10), decay},
               {recipe.number("encoder.learning_rate", 0, 10), decay},
               {recipe.number("coefficients.learning_rate", 0, 10),
                recipe.number("coefficients.weight_decay", 0, 100)}};
    for (const auto& item : network.named_parameters()) {
      if (!item.value().requires_grad()) continue;
      const std::string& name = item.key();
      Group& group = groups_[name.starts_with("encoder.") ? 1 : name.starts_with("coefficients.") ? 2 : 0];
      group.parameters.push_back(item.value());
      state["weights." + name] = item.value().detach();
      state["mean." + name] = group.means.emplace_back(torch::zeros_like(item.value()));
      state["square." + name] = group.squares.emplace_back(torch::zeros_like(item.value()));
      state["best." + name] = best[name] = item.value().detach().clone();
      steps_ = steps_.to(item.value().device());
    }
    state.insert(
        {{"steps", steps_}, {"epochs", epochs}, {"best_epoch", best_epoch}, {"best_score", best_score}});
    std::erase_if(groups_, [](const Group& group) { return group.parameters.empty(); });
  }

  // Returns the mean loss of a text.
  double run_epoch(std::vector<Input> texts, Random random) {
    random.shuffle(texts);
    network_.train();
    double total = 0;
    for (std::size_t first = 0; first < texts.size(); first += batch_) {
      const auto batch = std::span(texts).subspan(first, std::min(batch_, texts.size() - first));
      const Tensor loss = network_.loss(batch, &random);
      total += loss.item<double>();
      if (!std::isfinite(total)) throw failure("the loss is no longer finite; lower the learning rates");
      (loss / static_cast<double>(batch.size())).backward();
      step();
    }
    network_.eval();
    epochs += 1;
    return total / static_cast<double>(texts.size());
  }

  // The share of units with the right head and label, as a percentage.
  double validate(std::span<const Input> texts) const {
    double right = 0;
    double units = 0;
    for (std::size_t first = 0; first < texts.size(); first += batch_) {
      const auto batch = texts.subspan(first, std::min(batch_, texts.size() - first));
      const auto trees = network_.parse(batch, recipe_.flag("data.end_to_end"));
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::vector<Arc>& gold = batch[i].example->gold;
        for (std::size_t unit = 0; unit < gold.size(); ++unit, ++units)
          right += trees[i][unit].head == gold[unit].head && trees[i][unit].label == gold[unit].label ? 1 : 0;
      }
    }
    return 100 * right / std::max(units, 1.0);
  }

  // All that a checkpoint holds. It shares the memory of the network and of the members.
  Weights state;
  Weights best;
  Tensor epochs = torch::zeros({}, torch::kInt32);
  Tensor best_epoch = torch::zeros({}, torch::kInt32);
  Tensor best_score = torch::zeros({}, torch::kFloat64);

 private:
  void step() {
    const torch::NoGradGuard no_gradients;
    steps_ += 1;
    for (Group& group : groups_) {
      std::vector<Tensor> gradients;
      gradients.reserve(group.parameters.size());
      for (const Tensor& parameter : group.parameters)
        gradients.push_back(parameter.grad().defined() ? parameter.grad() : torch::zeros_like(parameter));
      torch::_fused_adamw_(group.parameters, gradients, group.means, group.squares, {},
                           std::vector(gradients.size(), steps_), group.rate, 0.9,
                           recipe_.number("training.beta2", 0, 0.9999), group.decay, 1e-8, /*amsgrad=*/false,
                           /*maximize=*/false);
      for (const Tensor& parameter : group.parameters) parameter.mutable_grad().reset();
    }
    if (network_.coefficients) network_.coefficients->constrain(recipe_.number("coefficients.most", 0, 6));
  }

  Network& network_;
  const Recipe& recipe_;
  std::size_t batch_;
  std::vector<Group> groups_;
  Tensor steps_ = torch::zeros({});
};

std::string fingerprint(const Recipe& recipe, const TrainingRun& run) {
  std::uint64_t hash = stable_hash(recipe.settings().dump() + run.snapshot.name.name);
  for (const Examples* examples : {&run.training, &run.validation}) {
    for (const Example* example : *examples) {
      hash = stable_hash(example->text, hash);
      for (std::size_t i = 0; i < example->units.size(); ++i) {
        const DiscourseUnit& unit = example->units[i];
        hash = Random({stable_hash(unit.relation, hash), unit.span.start, unit.head.value_or(i),
                       example->gold[i].head.value_or(i), static_cast<std::uint64_t>(example->gold[i].label)})
                   .next();
      }
    }
  }
  return std::to_string(hash);
}

void resume(const fs::path& checkpoint, const std::string& expected, const Weights& state) {
  const formats::SafetensorsFile file(checkpoint);
  if (auto metadata = file.metadata(); metadata["fingerprint"] != expected) {
    throw bad_input(
        "{}: it belongs to a training with another recipe or other data; choose another folder, or delete "
        "the file to start afresh",
        checkpoint.string());
  }
  at_place(checkpoint.string(), [&] { learning::copy_weights(learning::load_weights(file), state); });
}

}  // namespace

Weights trained_weights(const Network& network) {
  Weights weights;
  for (const auto& item : network.named_parameters()) {
    if (item.value().requires_grad()) weights[item.key()] = item.value().detach();
  }
  return weights;
}

void fit_network(Network& network, const Recipe& recipe, const TrainingRun& run,
                 const std::vector<Input>& training, const std::vector<Input>& validation) {
  Trainer trainer(network, recipe);
  const int epochs = recipe.integer("training.epochs", 1, 100'000);
  const int patience = recipe.integer("training.patience", 1);
  const auto seed = static_cast<std::uint64_t>(recipe.integer("seed"));
  const std::string mark = fingerprint(recipe, run);
  if (!run.checkpoint.empty() && fs::exists(run.checkpoint)) {
    resume(run.checkpoint, mark, trainer.state);
    notify(run.options,
           fmt::format("{}: resuming after epoch {}", recipe.name(), trainer.epochs.item<int>()));
  }
  for (int done = trainer.epochs.item<int>();
       done < epochs && done - trainer.best_epoch.item<int>() < patience;) {
    const double loss = trainer.run_epoch(training, Random({seed, static_cast<std::uint64_t>(done++)}));
    const double score = trainer.validate(validation);
    if (score >= trainer.best_score.item<double>()) {
      trainer.best_score.fill_(score);
      trainer.best_epoch.fill_(done);
      learning::copy_weights(trained_weights(network), trainer.best);
    }
    if (run.checkpoint.empty()) continue;
    make_folder(run.checkpoint.parent_path());
    learning::save_weights(run.checkpoint, trainer.state, {{"fingerprint", mark}});
    notify(run.options, fmt::format("{}, epoch {}/{}: loss {:.3f}{}", recipe.name(), done, epochs, loss,
                                    validation.empty() ? "" : fmt::format("; validation LAS {:.1f}", score)));
  }
  learning::copy_weights(trainer.best, trained_weights(network));
  network.eval();
}

}  // namespace argmine::trees::dbap
