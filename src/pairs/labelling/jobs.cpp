#include "pairs/labelling/jobs.h"

#include <algorithm>

#include "labels/model.h"
#include "metrics/labels.h"
#include "pairs/example.h"
#include "pairs/labelling/features.h"
#include "pairs/labelling/plain_cases.h"
#include "report/scores.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/shipped.h"

namespace argmine::pairs {
namespace {

using labels::heads;
using Labels = std::array<std::vector<SentenceLabels>, 2>;

Labels labels_of(const formats::PairRecord& record) {
  if (record.document.review.labels.empty())
    throw bad_input(
        "{}: the record has no sentence labels; give DISAPERE, or JSON as `argmine pairs` writes it",
        record.place);
  Labels both = {record.document.review.labels, record.document.rebuttal.labels};
  both[rebuttal_side].resize(record.document.rebuttal.sentences.size());
  return both;
}

labels::Input input_of(const ArgumentPairs& document, const encoder::Encoder* encoder,
                       std::size_t window_words) {
  const std::array<Outline, 2> outlines = {read_outline(document.review), read_outline(document.rebuttal)};
  const auto& [review, rebuttal] = outlines;
  return label_input(outlines, find_roles(review, rebuttal),
                     encode_document(review, rebuttal, encoder, window_words));
}

labels::Example example_of(const formats::PairRecord& record, const encoder::Encoder* encoder,
                           const std::vector<int>& windows) {
  const Labels gold = labels_of(record);
  labels::Example example;
  for (const int window_words : windows)
    example.views.push_back(input_of(record.document, encoder, window_words));
  for (std::size_t h = 0; h < heads.size(); ++h) {
    for (const SentenceLabels& sentence : gold[heads[h].side]) {
      const std::string& label = sentence.*heads[h].field;
      const std::size_t index = heads[h].index_of(label);
      if (index == heads[h].classes.size() && !label.empty())
        throw bad_input("{}: '{}' is no label for {}", record.place, label, heads[h].name);
      example.classes[h].push_back(label.empty() ? -1 : static_cast<std::int64_t>(index));
    }
  }
  return example;
}

Json score(const Records& gold, const std::vector<Labels>& predictions) {
  std::array<metrics::LabelScores, labels::head_count> scores;
  for (std::size_t d = 0; d < gold.size(); ++d) {
    const Labels expected = labels_of(gold[d]);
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

Json score(const labels::Model& model, const encoder::Encoder* encoder, const Options& options,
           const Records& gold) {
  std::vector<Labels> predictions(gold.size());
  ProgressBar bar("scoring", gold.size());
  parallel_for(gold.size(), options.threads, [&](std::size_t d) {
    labels_of(gold[d]);
    labels::Prediction prediction = model.predict(input_of(gold[d].document, encoder, model.window_words()));
    mark_plain_cases(read_outline(gold[d].document.review), read_outline(gold[d].document.rebuttal),
                     prediction);
    predictions[d] = std::move(prediction.labels);
    bar.advance();
  });
  return score(gold, predictions);
}

std::string model_card(const learning::Job& job, const labels::Model& model, std::size_t documents,
                       const Json& scores) {
  std::string card = fmt::format(
      "# {}\n\nSays what each sentence of an English peer review and its rebuttal does, in DISAPERE's "
      "labels.\n"
      "Use it with `argmine pairs --labels FOLDER`. Trained by argmine {} on {} reviews with their "
      "rebuttals;\n"
      "`config.json` has the recipe.\n\n",
      job.recipe.name(), version(), documents);
  card += model.encoder()
              ? fmt::format("It reads text through the frozen encoder `{}`.\n", model.encoder()->name)
              : "It needs no pretrained encoder.\n";
  card +=
      "\n## Credit, licence and limits\n\n"
      "The shipped models learned from DISAPERE (Kennard et al. 2022): ICLR reviews, labelled by its "
      "annotators.\n"
      "It is licensed CC BY-NC 4.0, so they, and models that start from them, are for non-commercial use "
      "only.\n"
      "They are often wrong about rare labels, and have not been measured outside machine learning.\n";
  if (!scores.empty())
    card += "\n## Held-out scores\n\nF1 is the mean over a question's labels.\n\n```\n" +
            report::scores_table(scores) + "```\n";
  return card;
}

}  // namespace

Json train_labels(const learning::Job& job) {
  Corpus corpus = read_corpus(job);
  drop_overlap(corpus.train, corpus.dev);
  if (corpus.train.empty())
    throw bad_input("no document is left to train on once the held-out submissions are set aside");
  make_folder(job.output);
  const encoder::EncoderName name =
      job.options.encoder.empty()
          ? encoder::EncoderName{job.recipe.text("encoder.name"), job.recipe.text("encoder.commit")}
          : encoder::EncoderName{job.options.encoder};
  const auto encoder = name.name.empty()
                           ? nullptr
                           : encoder::open_cached_encoder(name, job.options,
                                                          {-1, job.recipe.integer("encoder.layer", 0, 100)});
  std::vector<int> windows = encoder ? job.recipe.integers("encoder.other_windows") : std::vector<int>();
  windows.push_back(job.recipe.integer("encoder.window_words"));
  std::ranges::sort(windows);
  std::vector<labels::Example> examples(corpus.train.size());
  {
    ProgressBar bar("reading", examples.size());
    parallel_for(examples.size(), job.options.threads, [&](std::size_t d) {
      examples[d] = example_of(corpus.train[d], encoder.get(), windows);
      bar.advance();
    });
  }
  const labels::Model model = labels::Model::train(job, examples, encoder.get());
  const Json scores =
      corpus.dev.empty() ? Json::object() : score(model, encoder.get(), job.options, corpus.dev);
  model.save(job.output, model_card(job, model, examples.size(), scores));
  return scores;
}

Json evaluate_labels(const std::string& model, const Options& options, const Records& gold) {
  const labels::Model loaded = labels::Model::load(model.empty() ? "base" : model);
  std::unique_ptr<encoder::Encoder> encoder;
  try {
    if (loaded.encoder())
      encoder = encoder::open_encoder(
          options.encoder.empty() ? *loaded.encoder() : encoder::EncoderName{options.encoder}, options,
          loaded.layers());
  } catch (const Error& error) {
    if (!model.empty() || !options.encoder.empty() || error.kind() != Error::Kind::unavailable) throw;
    notify(options, fmt::format("using the lite model in place of the model base: {}", error.what()));
    return evaluate_labels("lite", options, gold);
  }
  return score(loaded, encoder.get(), options, gold);
}

Json evaluate_label_predictions(const Records& predictions, const Records& gold) {
  std::vector<Labels> matched;
  for (const formats::PairRecord& record : gold) {
    const auto found = std::ranges::find(predictions, record.document.id,
                                         [](const auto& other) { return other.document.id; });
    if (found == predictions.end())
      throw bad_input("{}: no prediction has the id '{}'", record.place, record.document.id);
    matched.push_back(labels_of(*found));
  }
  return score(gold, matched);
}

}  // namespace argmine::pairs
