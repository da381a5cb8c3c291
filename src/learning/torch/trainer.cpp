#include "learning/torch/trainer.h"

#include <chrono>

#include "learning/migration.h"
#include "learning/torch/optimizer.h"
#include "learning/torch/tensors.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::learning {
namespace {

constexpr std::string_view checkpoint_format = "1";

void save_checkpoint(const Lesson& lesson, const Schedule& schedule, const Tensors& state, int epochs_done) {
  make_folder(lesson.checkpoint.parent_path());
  formats::StoredMetadata metadata = {{"format", std::string(checkpoint_format)},
                                      {"fingerprint", std::to_string(lesson.fingerprint)},
                                      {"epochs", std::to_string(epochs_done)}};
  if (!schedule.first_release) metadata["recipes"] = "2";
  save_weights(lesson.checkpoint, to_weights(state), metadata);
}

// Returns the number of epochs that are done.
int resume(const Lesson& lesson, const Tensors& state, const std::vector<std::string>& trained) {
  if (lesson.checkpoint.empty() || !fs::exists(lesson.checkpoint)) return 0;
  try {
    const formats::SafetensorsFile file(lesson.checkpoint);
    return at_place(lesson.checkpoint.string(), [&] {
      auto metadata = file.metadata();
      Weights stored = weights_in(file);
      if (metadata["format"].empty() && stored.contains("epochs")) {
        metadata["epochs"] = std::to_string(tensor_named(stored, "epochs").item<int>());
        for (const auto& [then, now] : unversioned_checkpoint_names(trained))
          stored[now] = weight_named(stored, then);
        stored.merge(to_weights({{"averaged_steps", torch::zeros({})}}));
      } else if (metadata["format"] != checkpoint_format) {
        throw bad_input("this version cannot read its format");
      }
      if (metadata["fingerprint"] != std::to_string(lesson.fingerprint)) {
        throw bad_input("it belongs to a training with another recipe or other data");
      }
      copy_weights(stored, state);
      return static_cast<int>(std::strtol(metadata["epochs"].c_str(), nullptr, 10));
    });
  } catch (const Error& error) {
    throw Error(error.kind(),
                fmt::format("{}; choose another folder, or delete the file to start afresh", error.what()));
  }
}

// Each example's gradient is taken alone, and they are summed in order, so threads change nothing.
// Returns the summed loss.
double learn_batch(Optimizer& optimizer, const Lesson& lesson, std::span<const std::size_t> batch,
                   Random& random, double progress, int threads) {
  const std::vector<torch::Tensor>& parameters = optimizer.parameters();
  std::vector<std::vector<torch::Tensor>> gradients(lesson.batch_loss ? 1 : batch.size());
  std::vector<double> losses(gradients.size());
  const auto take = [&](std::size_t i, const torch::Tensor& loss) {
    losses[i] = loss.item<double>();
    if (!loss.requires_grad()) return;
    gradients[i] = torch::autograd::grad({loss}, parameters,
                                         {torch::full_like(loss, 1.0 / static_cast<double>(batch.size()))},
                                         false, false, /*allow_unused=*/true);
  };
  if (lesson.batch_loss) {
    take(0, lesson.batch_loss(batch, random));
  } else {
    const std::uint64_t key = random.next();
    parallel_for(batch.size(), threads, [&](std::size_t i) {
      const ThreadLimit alone(1);
      Random own({key, i});
      take(i, lesson.loss(batch[i], own));
    });
  }
  const double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
  if (!std::isfinite(loss))
    throw failure("{}: the loss is no longer finite; lower training.learning_rate", lesson.title);

  const ThreadLimit alone(1);
  std::vector<torch::Tensor> total;
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    total.push_back(torch::zeros_like(parameters[p]));
    for (const auto& example : gradients) {
      if (!example.empty() && example[p].defined()) total.back() += example[p];
    }
  }
  optimizer.step(total, progress);
  if (lesson.after_step) lesson.after_step();
  return loss;
}

// The trainable weights after the best epoch so far.
struct BestEpoch {
  explicit BestEpoch(Tensors live) : live(std::move(live)) {
    for (const auto& [name, weight] : this->live) weights[name] = weight.clone();
  }

  void consider(int epochs_done, double merit) const {
    if (merit < score.item<double>()) return;
    score.fill_(merit);
    epoch.fill_(epochs_done);
    copy_weights(to_weights(live), weights);
  }

  void add_to(Tensors& state) const {
    state.insert({{"best_epoch", epoch}, {"best_score", score}});
    for (const auto& [name, weight] : weights) state["best." + name] = weight;
  }

  Tensors live;
  Tensors weights;
  torch::Tensor epoch = torch::zeros({}, torch::kInt32);
  torch::Tensor score = torch::zeros({}, torch::kFloat64);
};

}  // namespace

Schedule Schedule::from(const Recipe& recipe) {
  Schedule schedule{
      recipe.integer("training.epochs", 1, 100'000),  recipe.integer("training.batch", 1, 100'000),
      recipe.number("training.learning_rate", 0, 10), recipe.number("training.weight_decay", 0, 100),
      recipe.number("training.warmup", 0, 0.99),      recipe.number("training.clip"),
      recipe.number("training.averaging", 0, 1),      static_cast<std::uint64_t>(recipe.integer("seed"))};
  if (recipe.has("training.beta2")) schedule.beta2 = recipe.number("training.beta2", 0, 0.9999);
  schedule.first_release = recipe.is_as_first_released();
  return schedule;
}

void fit(torch::nn::Module& network, const Lesson& lesson, const Schedule& schedule, const Options& options) {
  Optimizer optimizer(network, schedule);
  Tensors state = trained_tensors(network, "network.");
  for (const auto& buffer : network.named_buffers()) state["network." + buffer.key()] = buffer.value();
  state.merge(optimizer.state());
  const BestEpoch best(lesson.merit ? trained_tensors(network) : Tensors());
  if (lesson.merit) best.add_to(state);
  const int done = resume(lesson, state, optimizer.names());
  if (done > 0) notify(options, fmt::format("{}: resuming after epoch {}", lesson.title, done));

  for (int epoch = done; epoch < schedule.epochs && epoch - best.epoch.item<int>() < lesson.patience;
       ++epoch) {
    const auto start = std::chrono::steady_clock::now();
    const std::string label = fmt::format("{}, epoch {}/{}", lesson.title, epoch + 1, schedule.epochs);
    Random random({schedule.seed, static_cast<std::uint64_t>(epoch)});
    std::vector<std::size_t> examples = lesson.examples(epoch);
    random.shuffle(examples);
    const auto count = static_cast<double>(std::max<std::size_t>(1, examples.size()));

    network.train();
    double loss = 0;
    {
      std::optional<ProgressBar> bar;
      if (lesson.logged) bar.emplace(label, examples.size());
      for (std::size_t first = 0; first < examples.size(); first += schedule.batch) {
        const auto batch = std::span(examples).subspan(
            first, std::min<std::size_t>(schedule.batch, examples.size() - first));
        const double progress = (epoch + (static_cast<double>(first) + 0.5) / count) / schedule.epochs;
        loss += learn_batch(optimizer, lesson, batch, random, progress, options.threads);
        if (bar) bar->advance(batch.size());
      }
    }
    if (epoch + 1 == schedule.epochs) optimizer.finish();
    network.eval();
    if (lesson.merit) best.consider(epoch + 1, lesson.merit());
    if (!lesson.checkpoint.empty()) save_checkpoint(lesson, schedule, state, epoch + 1);

    if (!lesson.logged) continue;
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    notify(options, fmt::format("{}: loss {:.3f}, {:.0f} s{}", label, loss / count, seconds.count(),
                                lesson.dev_scores ? "; dev " + lesson.dev_scores() : ""));
  }
  copy_weights(to_weights(best.weights), best.live);
  network.eval();
}

}  // namespace argmine::learning
