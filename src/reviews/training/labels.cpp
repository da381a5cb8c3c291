#include "reviews/training/labels.h"

#include <algorithm>
#include <numeric>

#include "formats/reviews/pair_record.h"
#include "metrics/labels.h"
#include "reviews/labels/features.h"
#include "reviews/labels/outcome.h"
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
                          std::size_t window_words, bool vectors_from_last) {
  const std::array<Outline, 2> outlines = {read_outline(document.review), read_outline(document.rebuttal)};
  const auto& [review, rebuttal] = outlines;
  return label_input(outlines, find_roles(review, rebuttal),
                     encode_document(review, rebuttal, encoder, window_words), vectors_from_last);
}

namespace {

std::vector<std::string_view> actions_in(const SideLabels& labels,
                                         const std::vector<std::size_t>& sentences) {
  std::vector<std::string_view> actions;
  actions.reserve(sentences.size());
  for (const std::size_t j : sentences) actions.emplace_back(labels[rebuttal_side][j].action);
  return actions;
}

// The outcome that is predicted for one reply of a document.
using Outcomes =
    std::function<std::string_view(std::size_t document, const std::vector<std::size_t>& sentences)>;

Json score_labels(const Records& gold, const std::vector<SideLabels>& predictions, const Outcomes& outcome) {
  metrics::LabelScores outcomes;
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
    for (const Argument& reply : gold[d].document.rebuttal.arguments) {
      std::vector<std::size_t> sentences(reply.last + 1 - reply.first);
      std::iota(sentences.begin(), sentences.end(), reply.first);
      outcomes.add(std::string(labels::outcome_of(actions_in(expected, sentences))),
                   std::string(outcome(d, sentences)));
    }
  }
  Json result = {{"documents", gold.size()}};
  Json classes;
  const auto report = [&](std::string_view name, const metrics::LabelScores& own) {
    result[fmt::format("{}_f1", name)] = metrics::rounded(own.macro_f1());
    result[fmt::format("{}_accuracy", name)] = metrics::rounded(own.accuracy());
    for (const auto& [label, counts] : own.classes())
      classes[name][label] = {
          {"f1", metrics::rounded(counts.f1())}, {"gold", counts.gold}, {"predicted", counts.predicted}};
  };
  for (std::size_t h = 0; h < heads.size(); ++h) report(heads[h].name, scores[h]);
  report("outcome", outcomes);
  result["classes"] = std::move(classes);
  return result;
}

}  // namespace

Json evaluate_labels(const labels::Model& model, const encoder::SpanEncoder& encoder, const Options& options,
                     const Records& gold) {
  std::vector<labels::Prediction> predictions(gold.size());
  std::vector<SideLabels> chosen(gold.size());
  ProgressBar bar("scoring", gold.size());
  parallel_for(gold.size(), options.threads, [&](std::size_t d) {
    gold_labels(gold[d]);
    predictions[d] = model.predict(
        label_input(gold[d].document, encoder, model.window_words(), model.vectors_from_last()));
    chosen[d] = predictions[d].labels;
    bar.advance();
  });
  return score_labels(gold, chosen, [&](std::size_t d, const auto& sentences) {
    return labels::outcome_of({labels::telling_action(predictions[d], sentences)});
  });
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
  return score_labels(gold, matched, [&](std::size_t d, const auto& sentences) {
    return labels::outcome_of(actions_in(matched[d], sentences));
  });
}

}  // namespace argmine::reviews
