#include "argmine/pairs.h"
#include "learning/model_folder.h"
#include "pairs/pair_model.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "text/arguments.h"
#include "text/language.h"
#include "text/unicode.h"

namespace argmine {

class pairs::Analyser {
 public:
  Options options;
  std::string name;
  std::unique_ptr<pairs::PairModel> model;
};

PairMiner::PairMiner(const std::string& model, Options options, const std::string& /*labels*/) {
  auto state = std::make_shared<pairs::Analyser>(std::move(options));
  const ThreadLimit limit(state->options.threads);
  learning::open_model("pairs", model, state->options, [&](const learning::StoredModel& stored) {
    state->model = pairs::open_pair_model(stored, state->options, false);
    state->name = stored.name;
  });
  analyser_ = std::move(state);
}

const std::string& PairMiner::model() const { return analyser_->name; }

ArgumentPairs PairMiner::mine(const std::string& review, const std::string& rebuttal) const {
  return mine(Exchange{"", at_place("the review", [&] { return Passage::from_text(review); }),
                       at_place("the rebuttal", [&] { return Passage::from_text(rebuttal); })});
}

ArgumentPairs PairMiner::mine(const Exchange& exchange) const {
  return std::move(mine(std::span(&exchange, 1)).front());
}

std::vector<ArgumentPairs> PairMiner::mine(std::span<const Exchange> exchanges) const {
  const auto label = [](const Exchange& exchange) { return exchange.id.empty() ? "" : exchange.id + ": "; };
  for (const Exchange& exchange : exchanges) {
    try {
      text::check_passage(exchange.review, "review");
      text::check_passage(exchange.rebuttal, "rebuttal");
    } catch (const Error& error) {
      throw Error(error.kind(), label(exchange) + error.what());
    }
  }
  std::vector<ArgumentPairs> results(exchanges.size());
  std::vector<std::string> notices(exchanges.size());
  parallel_for(exchanges.size(), analyser_->options.threads, [&](std::size_t i) {
    const Exchange& exchange = exchanges[i];
    results[i] = analyser_->model->predict(exchange.review, exchange.rebuttal);
    results[i].id = exchange.id;
    results[i].model = analyser_->name;
    const auto foreign = [](const Passage& passage) {
      return text::detect_language(text::to_utf32(passage.text)) != text::Language::english;
    };
    const char* side = foreign(exchange.review)     ? "review"
                       : foreign(exchange.rebuttal) ? "rebuttal"
                                                    : nullptr;
    if (side != nullptr) {
      notices[i] = fmt::format(
          "{}the {} does not look like English, the only language that the model knows; expect poor pairs",
          label(exchange), side);
    }
  });
  // In order, and on the caller's thread.
  for (const std::string& notice : notices) {
    if (!notice.empty()) notify(analyser_->options, notice);
  }
  return results;
}

}  // namespace argmine
