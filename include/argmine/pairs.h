#pragma once

// Pairs the points of a peer review with the parts of the rebuttal that answer them.
//
//   const argmine::PairMiner miner("lite");
//   const argmine::ArgumentPairs result = miner.mine(review_text, rebuttal_text);
//   for (const argmine::ArgumentPair& pair : result.pairs) {
//     std::cout << result.review.arguments[pair.review].text << "\n  -> "
//               << result.rebuttal.arguments[pair.rebuttal].text << "\n";
//   }
//
// Every span points into the caller's own text, and a passage's arguments are in order and never overlap.

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "argmine/error.h"
#include "argmine/options.h"
#include "argmine/passage.h"

namespace argmine {

// An `answered` point is always in a pair and an `unanswered` one never; an `unsure` one may be.
enum class Status { answered, unsure, unanswered };

// A point of a review, or a reply in a rebuttal: one or more whole sentences.
struct Argument {
  Span span;
  std::size_t first = 0;  // sentence indexes, both included
  std::size_t last = 0;
  std::string text;
  double probability = 1;  // that exactly these sentences form an argument
  // For a review's points only.
  double answered = 0;
  Status status = Status::unanswered;

  bool operator==(const Argument&) const = default;
};

struct ArgumentPassage : Passage {
  std::vector<Argument> arguments;

  bool operator==(const ArgumentPassage&) const = default;
};

struct ArgumentPair {
  std::size_t review = 0;  // argument indexes
  std::size_t rebuttal = 0;
  double probability = 1;  // that both arguments have exactly these bounds, and belong together

  bool operator==(const ArgumentPair&) const = default;
};

struct ArgumentPairs {
  std::string id;
  std::string model;
  ArgumentPassage review;
  ArgumentPassage rebuttal;
  std::vector<ArgumentPair> pairs;  // in order; an argument may be in several

  // The indexes of the review's points whose status is `unanswered`.
  std::vector<std::size_t> unanswered() const {
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < review.arguments.size(); ++i) {
      if (review.arguments[i].status == Status::unanswered) indexes.push_back(i);
    }
    return indexes;
  }

  bool operator==(const ArgumentPairs&) const = default;
};

// One input. With an empty rebuttal, every point is unanswered.
struct Exchange {
  std::string id;
  Passage review;
  Passage rebuttal;
};

// Copies share the loaded model, and any number of threads may mine at once.
class PairMiner {
 public:
  // `model` is "lite", "base" or a model's folder. Empty means `base`, or `lite` with a notice where base's
  // encoder cannot be downloaded.
  explicit PairMiner(const std::string& model = "", Options options = {});

  // The texts are UTF-8. Throws Error for an empty review, or a text past a limit.
  ArgumentPairs mine(const std::string& review, const std::string& rebuttal) const;
  ArgumentPairs mine(const Exchange& exchange) const;
  // Spreads the exchanges over the cores. Each result is the same as if it were mined alone.
  std::vector<ArgumentPairs> mine(std::span<const Exchange> exchanges) const;

  // "lite", "base" or the folder: the one that was loaded.
  const std::string& model() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace argmine
