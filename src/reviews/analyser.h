#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "encoder/span_encoder.h"
#include "reviews/analysis.h"
#include "reviews/labels/model.h"
#include "reviews/pair_model.h"

namespace argmine::reviews {

class SpanGridModel;

// What starts a message about an exchange: its id and a colon, if it has one.
std::string prefix_of(const Exchange& exchange);

// A pair model and a label model, which read one pass of the encoder where they can. PairMiner is its public
// face, and takes the same arguments.
class Analyser {
 public:
  Analyser(const std::string& model, Options options, const std::string& labels);

  // May change an analysis's arguments and pairs, before they are described. It runs on several threads.
  using Amend = std::function<void(std::size_t index, Analysis&)>;
  // Spreads the exchanges over the cores. Their passages have passed check_passage.
  std::vector<Analysis> analyse(std::span<const Exchange> exchanges, const Amend& amend = {}) const;

  const Options& options() const { return options_; }
  const std::string& name() const { return name_; }

 private:
  void open(const learning::StoredModel& stored, bool choose_labels);
  Analysis read(const Exchange& exchange) const;

  Options options_;
  std::string name_;
  std::unique_ptr<PairModel> model_;
  std::optional<labels::Model> labeller_;
  encoder::SpanEncoder encoder_;  // the label model's
  std::size_t window_words_ = 0;
  const SpanGridModel* grid_ = nullptr;  // `model_`, where it is one
  bool sharing_ = false;                 // whether that reads this encoder's pass too
};

}  // namespace argmine::reviews
