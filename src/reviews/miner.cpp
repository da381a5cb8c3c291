#include "argmine/pairs.h"
#include "reviews/analyser.h"
#include "support/errors.h"
#include "support/progress.h"
#include "text/arguments.h"

namespace argmine {

PairMiner::PairMiner(const std::string& model, Options options, const std::string& labels)
    : analyser_(
          in_public([&] { return std::make_shared<reviews::Analyser>(model, std::move(options), labels); })) {
}

const std::string& PairMiner::model() const { return analyser_->name(); }

ArgumentPairs PairMiner::mine(const std::string& review, const std::string& rebuttal) const {
  return mine(Exchange{"", at_place("the review", [&] { return Passage::from_text(review); }),
                       at_place("the rebuttal", [&] { return Passage::from_text(rebuttal); })});
}

ArgumentPairs PairMiner::mine(const Exchange& exchange) const {
  return std::move(mine(std::span(&exchange, 1)).front());
}

std::vector<ArgumentPairs> PairMiner::mine(std::span<const Exchange> exchanges) const {
  for (const Exchange& exchange : exchanges) {
    try {
      text::check_passage(exchange.review, "review");
      text::check_passage(exchange.rebuttal, "rebuttal");
    } catch (const Error& error) {
      throw Error(error.kind(), reviews::prefix_of(exchange) + error.what());
    }
  }
  std::vector<ArgumentPairs> results;
  for (reviews::Analysis& analysis : in_public([&] { return analyser_->analyse(exchanges); })) {
    // In order, and on the caller's thread.
    if (!analysis.notice.empty()) notify(analyser_->options(), analysis.notice);
    results.push_back(std::move(analysis.document));
  }
  return results;
}

}  // namespace argmine
