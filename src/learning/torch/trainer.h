#pragma once

#include <torch/torch.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "argmine/options.h"
#include "learning/recipe.h"
#include "support/random.h"

namespace argmine::learning {

// A recipe's [training] table.
struct Schedule {
  int epochs = 1;
  int batch = 1;
  double learning_rate = 1e-3;
  double weight_decay = 0;
  double warmup = 0;     // share of the steps over which the rate rises, before it decays linearly
  double clip = 0;       // largest gradient norm; 0 for none
  double averaging = 0;  // share of the steps, at the end, over which the weights are averaged
  std::uint64_t seed = 0;
  bool decays = true;  // false keeps the rate constant
  double beta2 = 0.999;

  // The parameters whose names start with `prefix` learn at a rate of their own.
  struct Group {
    std::string prefix;
    double learning_rate = 0;
    double weight_decay = 0;
  };
  std::vector<Group> groups;
  bool first_release = false;  // see Recipe::as_first_released

  // Reads training.epochs, .batch, .learning_rate, .weight_decay, .warmup, .clip, .averaging, any .beta2, and
  // seed.
  static Schedule from(const Recipe& recipe);
};

// What a model gives the training loop.
struct Lesson {
  std::string title;  // starts each line of the log
  // The examples of an epoch, as numbers that `loss` understands. The loop shuffles them.
  std::function<std::vector<std::size_t>(int epoch)> examples;
  // Runs on several threads at once. All its chance must come from `random`, dropout included.
  std::function<torch::Tensor(std::size_t example, Random& random)> loss;
  // The dev scores to log after an epoch. May be unset.
  std::function<std::string()> dev_scores;
  // Where to keep the state after each epoch; empty for nowhere. A run that finds it resumes from it.
  std::filesystem::path checkpoint;
  // Stands for the recipe and the data: a checkpoint with another fingerprint is refused.
  std::uint64_t fingerprint = 0;

  // In place of `loss`, where a step costs about the same for a batch as for one example: the batch's sum.
  std::function<torch::Tensor(std::span<const std::size_t> batch, Random& random)> batch_loss;
  // May move the weights back into their allowed range.
  std::function<void()> after_step;
  // If set, the epoch for which it is highest is kept, and training stops `patience` epochs after that one.
  std::function<double()> merit;
  int patience = std::numeric_limits<int>::max();
  bool logged = true;
};

// The one training loop: AdamW on a batch's mean loss. Its result depends on the seed alone, not on the
// thread count or on interruptions. It leaves the network in evaluation mode.
void fit(torch::nn::Module& network, const Lesson& lesson, const Schedule& schedule, const Options& options);

}  // namespace argmine::learning
