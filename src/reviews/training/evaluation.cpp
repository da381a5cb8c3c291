#include "reviews/training/evaluation.h"

#include <algorithm>
#include <map>

#include "reviews/training/misleading.h"
#include "reviews/training/rewrites.h"
#include "support/errors.h"
#include "support/progress.h"

namespace argmine::reviews {
namespace {

bool changes_only_layout(const std::string& variant) {
  return variant == "given" || variant == "running" || variant == "wrapped" || variant == "flat";
}

ArgumentPairs rewrite(const formats::PairRecord& record, const std::string& variant,
                      std::span<const Dialogue> all, Random random) {
  if (variant == "given") return record.document;
  if (variant == "bare") return to_document(ignore_some(Dialogue(record), {}, random));
  if (variant == "dodged") return to_document(ignore_some(Dialogue(record), all, random));
  if (variant == "foreign") return to_document(exchange_rebuttal(Dialogue(record), all, random));
  Script script(record);
  if (variant == "renumbered") number_as_today(script, random);
  if (variant == "no-rebuttal") remove_rebuttal(script);
  if (variant == "half-deleted" || variant == "all-deleted") {
    quote_points(script, random);
    delete_replies(script, variant == "all-deleted" ? 1 : 0.5, random);
  }
  const Layout layout = variant == "wrapped" ? Layout::wrapped
                        : variant == "flat"  ? Layout::flat
                                             : Layout::running;
  ArgumentPairs document = to_document(render(script, variant == "no-rebuttal" ? Layout::given : layout));
  document.id = record.document.id;
  return document;
}

}  // namespace

const std::vector<std::string>& gold_variants() {
  static const std::vector<std::string> names = {"given",      "running",      "wrapped",     "flat",
                                                 "renumbered", "half-deleted", "all-deleted", "no-rebuttal",
                                                 "bare",       "dodged",       "foreign"};
  return names;
}

Json evaluate_model(const PairMiner& miner, const Records& gold, const std::string& variant) {
  constexpr std::size_t batch = 64;
  metrics::PairScores scores;
  const std::vector<Dialogue> all =
      variant == "dodged" || variant == "foreign" ? dialogues_of(gold, 0) : std::vector<Dialogue>();
  ProgressBar bar("scoring", gold.size());
  for (std::size_t first = 0; first < gold.size(); first += batch) {
    std::vector<ArgumentPairs> shown;
    std::vector<Exchange> exchanges;
    for (std::size_t d = first; d < std::min(first + batch, gold.size()); ++d) {
      shown.push_back(rewrite(gold[d], variant, all, Random({d})));
      exchanges.push_back({shown.back().id, shown.back().review, shown.back().rebuttal});
    }
    const std::vector<ArgumentPairs> predictions = miner.mine(exchanges);
    // Labels carried over to our own sentences would hide the splitter's mistakes.
    for (std::size_t k = 0; k < shown.size(); ++k)
      scores.add(changes_only_layout(variant) ? gold[first + k].document : shown[k], predictions[k]);
    bar.advance(shown.size());
  }
  return scores.to_json();
}

Json evaluate_predictions(const Records& predictions, const Records& gold) {
  std::map<std::string, std::size_t> by_id;
  for (std::size_t p = 0; p < predictions.size(); ++p) by_id.emplace(predictions[p].document.id, p);
  const auto missing =
      std::ranges::find_if(gold, [&](const auto& record) { return !by_id.contains(record.document.id); });
  const bool use_ids = missing == gold.end() && by_id.size() == predictions.size();
  if (!use_ids && predictions.size() != gold.size()) {
    const formats::PairRecord& record = missing == gold.end() ? gold.front() : *missing;
    throw bad_input(
        "{}: no single prediction has the id '{}', and {} predictions cannot be matched in order to {} gold "
        "records",
        record.place, record.document.id, predictions.size(), gold.size());
  }
  metrics::PairScores scores;
  for (std::size_t d = 0; d < gold.size(); ++d) {
    const formats::PairRecord& prediction = predictions[use_ids ? by_id.at(gold[d].document.id) : d];
    at_place(prediction.place, [&] { scores.add(gold[d].document, prediction.document); });
  }
  return scores.to_json();
}

}  // namespace argmine::reviews
