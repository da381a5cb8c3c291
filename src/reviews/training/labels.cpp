#include "reviews/training/labels.h"

#include <algorithm>

#include "formats/reviews/pair_record.h"
#include "metrics/labels.h"
#include "reviews/labels/features.h"
#include "reviews/labels/plain_cases.h"
#include "reviews/outline/range.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::reviews {

using labels::heads;

SideLabels gold_labels(const formats::PairRecord& record) {
  if (record.document.review.labels.empty())
    throw bad_input(
        "{}: the record has no sentence labels; give DISAPERE, or JSON as `argmine pairs` writes it",
        record.place);
  SideLabels both = {record.document.review.labels, record.document.rebuttal.labels};
  both[rebuttal_side].resize(record.document.rebuttal.sentences.size());
  return both;
}

labels::Input label_input(const ArgumentPairs& document, const encoder::SpanEncoder& encoder,
                          std::size_t window_words) {
  const std::array<Outline, 2> outlines = {read_outline(document.review), read_outline(document.rebuttal)};
  const auto& [review, rebuttal] = outlines;
  return label_input(outlines, find_roles(review, rebuttal),
                     encode_document(review, rebuttal, encoder, window_words));
}

namespace {

Json score_labels(const Records& gold, const std::vector<SideLabels>& predictions) {
  std::array<metrics::LabelScores, labels::head_count> scores;
  for (std::size_t d = 0; d < gold.size(); ++d) {
    const SideLabels expected = gold_labels(gold[d]);
    for (std::size_t h = 0; h < heads.size(); ++h) {
      const std::size_t side = heads[h].side;
      if (expected[side].size() != predictions[d][side].size())
        throw bad_input("{}: the prediction has other sentences than this record", gold[d].place);
      for (std::size_t i = 0; i < expected[side].size(); ++i) {
        const std::string& label = expected[side][i].*heads[h].field;
        if (!label.empty()) scores[h].add(label, predictions[d][side][i].*heads[h].field);
      }
    }
  }
  Json result = {{"documents", gold.size()}};
  Json classes;
  for (std::size_t h = 0; h < heads.size(); ++h) {
    result[fmt::format("{}_f1", heads[h].name)] = metrics::rounded(scores[h].macro_f1());
    result[fmt::format("{}_accuracy", heads[h].name)] = metrics::rounded(scores[h].accuracy());
    for (const auto& [label, counts] : scores[h].classes())
      classes[heads[h].name][label] = {
          {"f1", metrics::rounded(counts.f1())}, {"gold", counts.gold}, {"predicted", counts.predicted}};
  }
  result["classes"] = std::move(classes);
  return result;
}

}  // namespace

Json evaluate_labels(const labels::Model& model, const encoder::SpanEncoder& encoder, const Options& options,
                     const Records& gold) {
  std::vector<SideLabels> predictions(gold.size());
  ProgressBar bar("scoring", gold.size());
  parallel_for(gold.size(), options.threads, [&](std::size_t d) {
    gold_labels(gold[d]);
    labels::Prediction prediction =
        model.predict(label_input(gold[d].document, encoder, model.window_words()));
    mark_plain_cases(read_outline(gold[d].document.review), read_outline(gold[d].document.rebuttal),
                     prediction);
    predictions[d] = std::move(prediction.labels);
    bar.advance();
  });
  return score_labels(gold, predictions);
}

Json evaluate_labels(const std::string& model, const Options& options, const Records& gold) {
  const labels::Model loaded = labels::Model::load(model.empty() ? "base" : model);
  encoder::SpanEncoder encoder;
  try {
    if (loaded.encoder())
      encoder = {options.encoder.empty() ? *loaded.encoder() : encoder::EncoderName{options.encoder}, options,
                 loaded.layers(), encoder::Cache::off};
  } catch (const Error& error) {
    if (!model.empty() || !options.encoder.empty() || error.kind() != Error::Kind::unavailable) throw;
    notify(options, fmt::format("using the lite model in place of the model base: {}", error.what()));
    return evaluate_labels("lite", options, gold);
  }
  return evaluate_labels(loaded, encoder, options, gold);
}

Json evaluate_label_predictions(const Records& predictions, const Records& gold) {
  std::vector<SideLabels> matched;
  for (const formats::PairRecord& record : gold) {
    const auto found = std::ranges::find(predictions, record.document.id,
                                         [](const auto& other) { return other.document.id; });
    if (found == predictions.end())
      throw bad_input("{}: no prediction has the id '{}'", record.place, record.document.id);
    matched.push_back(gold_labels(*found));
  }
  return score_labels(gold, matched);
}

}  // namespace argmine::reviews
