#include "reviews/training/span_grid.h"

#include <fmt/ranges.h>
#include "learning/migration.h"
#include "learning/torch/trainable.h"
#include "learning/torch/trainer.h"
#include "metrics/pairs.h"
#include "reviews/span_grid/model.h"
#include "reviews/training/calibration_fitting.h"
#include "reviews/training/matcher.h"
#include "reviews/training/misleading.h"
#include "reviews/training/rewrites.h"
#include "reviews/training/span_grid_loss.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::reviews {
namespace {

using formats::Labelling;

Vocabulary learn_vocabulary(const learning::Job& job, const Corpus& corpus) {
  std::vector<std::array<Outline, 2>> outlines(corpus.train.size());
  parallel_for(outlines.size(), job.options.threads, [&](std::size_t d) {
    outlines[d] = {read_outline(corpus.train[d].document.review),
                   read_outline(corpus.train[d].document.rebuttal)};
  });
  return Vocabulary::learn(outlines, job.recipe.integer("network.fewest_documents", 1));
}

// The matcher's table serves only a model with no encoder.
FeatureReader new_reader(const learning::Job& job, const Corpus& corpus) {
  const std::optional<encoder::EncoderName> name = matched_encoder(job);
  FeatureReader reader{learn_vocabulary(job, corpus)};
  if (const auto matcher = name ? std::nullopt : load_matcher(job.recipe))
    reader.words = stored_word_table(matcher->weights);
  reader.encoder = {name, job.options, {job.recipe.integer("encoder.layer", -1, 100)}, encoder::Cache::on};
  return reader;
}

SpanGridModel starting_model(const learning::Job& job, const Corpus& corpus) {
  if (job.start_from.empty()) return {job.recipe, new_reader(job, corpus)};
  learning::StoredModel stored = learning::load_model("pairs", job.start_from);
  return at_place("--from " + job.start_from, [&] {
    std::optional<encoder::EncoderName> name = learning::encoder_for(job.recipe, job.options);
    if (stored.encoder.has_value() != name.has_value()) {
      throw bad_input("the model and the recipe must both have an encoder, or neither; use the recipe {}",
                      stored.recipe.name());
    }
    if (name && is_same_encoder(*name, *stored.encoder)) name->tuned = stored.encoder->tuned;
    // These shape the network, and a model may be older than they are.
    learning::Recipe recipe = job.recipe;
    recipe.set("network.paragraphs", stored.recipe.flag("network.paragraphs"));
    if (stored.recipe.number("loss.mismatch") == 0) recipe.set("loss.mismatch", 0);
    stored.recipe = recipe;
    return SpanGridModel(stored,
                         {name, job.options, {recipe.integer("encoder.layer", -1, 100)}, encoder::Cache::on});
  });
}

// The share of a journal's responses that an epoch shows with every quotation and reply in place.
constexpr double as_published = 0.06;

class Training {
 public:
  Training(const learning::Job& job, const Corpus& corpus, std::filesystem::path checkpoints)
      : job_(job),
        corpus_(corpus),
        checkpoints_(std::move(checkpoints)),
        schedule_(learning::Schedule::from(job.recipe)),
        weights_(LossWeights::from(job.recipe)),
        variants_(job.recipe.integer("data.variants", 0, 100)),
        versions_(1 + variants_ + job.recipe.integer("data.misleading", 0, 100)),
        model_(starting_model(job, corpus)) {}

  learning::StoredModel run() {
    prepare();
    learning::Weights teachers, members;
    if (weights_.teacher > 0) consult(train_ensemble("teacher", "", teachers));
    model_.members = train_ensemble("member", job_.start_from, members);
    if (!corpus_.dev.empty()) calibrate();
    return model_.store(std::move(members));
  }

 private:
  // Each document's versions stand together: as given, its variants, and the misleading ones. A journal's
  // response quotes every point, which teaches little, so all of its rewrites are misleading ones.
  void prepare() {
    const bool resplit = job_.recipe.flag("data.relabel_first_release");
    const std::size_t longest = job_.recipe.integer("network.longest_span", 1);
    examples_.resize(corpus_.train.size() * versions_);
    dev_.resize(corpus_.dev.size());
    dev_gold_.resize(dev_.size());
    const std::vector<Dialogue> dialogues = dialogues_of(corpus_.train, job_.options.threads);
    ProgressBar bar("reading", corpus_.train.size());
    parallel_for(corpus_.train.size(), job_.options.threads, [&](std::size_t d) {
      Script script(corpus_.train[d]);
      if (!is_well_labelled(corpus_.train[d])) return bar.advance();
      const bool coarse = script.labelling == Labelling::first_release;
      script.open_bounds = coarse && resplit;
      for (std::size_t v = 0; v < versions_; ++v) {
        // By the text and not by the seed, so that every fold and seed finds its encodings cached.
        Random random({stable_hash(corpus_.train[d].document.review.text), v});
        const bool misleading = v > variants_ || (v > 0 && script.labelling == Labelling::quotations);
        const Example example = misleading ? mislead(dialogues[d], dialogues, random)
                                : v > 0
                                    ? vary(script, random)
                                    : render(script, script.open_bounds ? Layout::running : Layout::given);
        examples_[d * versions_ + v] = Prepared::from(example, model_.reader, longest);
      }
      bar.advance();
    });
    parallel_for(dev_.size(), job_.options.threads, [&](std::size_t d) {
      const formats::PairRecord& record = corpus_.dev[d];
      Random random({d});
      dev_gold_[d] = record.labelling == Labelling::quotations
                         ? to_document(ignore_some(Dialogue(record), {}, random))
                         : record.document;
      dev_[d] = model_.reader.read(dev_gold_[d].review, dev_gold_[d].rebuttal, Labelling::standard);
    });
  }

  std::vector<std::size_t> choose_examples(std::uint64_t seed, int epoch) const {
    const bool finishing = epoch >= schedule_.epochs - job_.recipe.integer("data.finishing_epochs") &&
                           std::ranges::any_of(corpus_.train, is_standard, &formats::PairRecord::labelling);
    const double varied = variants_ > 0 ? job_.recipe.number("data.varied_share", 0, 1) : 0;
    const std::size_t misleading = versions_ - 1 - variants_;
    const double misled = job_.recipe.number("data.misleading_share", 0, 1);
    const int repeats = job_.recipe.integer("data.standard_repeats", 1, 100);
    Random random({seed, static_cast<std::uint64_t>(epoch), 1});
    std::vector<std::size_t> chosen;
    for (std::size_t d = 0; d < corpus_.train.size(); ++d) {
      const Labelling labelling = corpus_.train[d].labelling;
      if (!is_well_labelled(corpus_.train[d])) continue;
      const auto version = [&]() -> std::size_t {
        if (labelling == Labelling::quotations)
          return versions_ == 1 || random.chance(as_published) ? 0 : 1 + random.below(versions_ - 1);
        if (misleading > 0 && random.chance(misled)) return 1 + variants_ + random.below(misleading);
        return random.chance(varied) ? 1 + random.below(variants_) : 0;
      };
      for (int left = labelling == Labelling::standard       ? repeats
                      : finishing && !is_standard(labelling) ? 0
                                                             : 1;
           left > 0; --left)
        chosen.push_back(d * versions_ + version());
    }
    return chosen;
  }

  // Adds the networks' weights to `trained`, and returns the networks as they will predict.
  Ensemble train_ensemble(const std::string& role, const std::string& start,
                          learning::Weights& trained) const {
    const std::size_t count = job_.recipe.integer(role + "s", 1, 64);
    Ensemble ensemble;
    for (std::size_t m = 0; m < count; ++m) {
      learning::Schedule schedule = schedule_;
      schedule.seed = Random({schedule_.seed, stable_hash(role), m}).next();
      learning::Trainable parameters(Random({schedule.seed}));
      const SpanGrid network(model_.recipe, model_.reader, parameters);
      if (!start.empty())
        learning::assign_weights(parameters, learning::load_model("pairs", start).weights,
                                 learning::member_prefix(m));
      const auto for_prediction = [&] {
        const learning::Weights now = parameters.weights();
        learning::StoredParameters stored(now);
        return SpanGrid(model_.recipe, model_.reader, stored);
      };
      learning::Lesson lesson{fmt::format("{} {}/{}", role, m + 1, count),
                              [&](int epoch) { return choose_examples(schedule.seed, epoch); },
                              [&](std::size_t e, Random& random) {
                                return span_grid_loss(network, examples_[e], weights_, random);
                              }};
      if (!dev_.empty()) lesson.dev_scores = [&] { return dev_scores({for_prediction()}); };
      if (!checkpoints_.empty())
        lesson.checkpoint = checkpoints_ / fmt::format("{}-{}.safetensors", role, m + 1);
      lesson.fingerprint =
          stable_hash(learning::checkpoint_key(job_.recipe) + job_.start_from + job_.options.encoder,
                      corpus_.fingerprint());
      learning::fit(parameters, lesson, schedule, job_.options);
      trained.merge(parameters.weights(learning::member_prefix(m)));
      ensemble.push_back(for_prediction());
    }
    return ensemble;
  }

  void consult(const Ensemble& teachers) {
    parallel_for(examples_.size(), job_.options.threads, [&](std::size_t e) {
      std::vector<SpanGrid::State> states;
      for (const auto& teacher : teachers) states.push_back(teacher.read(examples_[e].features, nullptr));
      examples_[e].teacher_marginals = span_marginals(teachers, states, examples_[e].features);
    });
  }

  std::vector<Decoded> predict_dev(const Ensemble& ensemble) const {
    std::vector<Decoded> predictions(dev_.size());
    parallel_for(dev_.size(), job_.options.threads, [&](std::size_t d) {
      predictions[d] = model_.predict(ensemble, dev_gold_[d].review, dev_gold_[d].rebuttal, dev_[d]);
    });
    return predictions;
  }

  std::string dev_scores(const Ensemble& ensemble) const {
    const std::vector<Decoded> predictions = predict_dev(ensemble);
    std::map<std::string, metrics::PairScores> parts;
    for (std::size_t d = 0; d < dev_.size(); ++d) {
      const bool bare = corpus_.dev[d].labelling == Labelling::quotations;
      parts[bare ? "responses without their quotations: " : ""].add(dev_gold_[d], predictions[d].document);
    }
    std::vector<std::string> lines;
    lines.reserve(parts.size());
    for (const auto& [name, scores] : parts)
      lines.push_back(
          fmt::format("{}AM F1 {:.1f}, APE F1 {:.1f}", name, scores.arguments().f1(), scores.pairs().f1()));
    return fmt::to_string(fmt::join(lines, "; "));
  }

  void calibrate() {
    const std::vector<Decoded> predictions = predict_dev(model_.members);
    std::vector<Evidence> evidence;
    std::vector<bool> answered;
    for (std::size_t d = 0; d < dev_.size(); ++d) {
      if (dev_[d].rebuttal == 0) continue;
      const std::vector<bool> touches = metrics::touch_answered(dev_gold_[d], predictions[d].document);
      evidence.insert(evidence.end(), predictions[d].evidence.begin(), predictions[d].evidence.end());
      answered.insert(answered.end(), touches.begin(), touches.end());
    }
    model_.calibration = fit_calibration(evidence, answered);
  }

  const learning::Job& job_;
  const Corpus& corpus_;
  std::filesystem::path checkpoints_;
  learning::Schedule schedule_;
  LossWeights weights_;
  std::size_t variants_;
  std::size_t versions_;
  SpanGridModel model_;
  std::vector<Prepared> examples_;
  std::vector<ArgumentPairs> dev_gold_;
  std::vector<Features> dev_;
};

}  // namespace

learning::StoredModel train_span_grid(const learning::Job& job, const Corpus& corpus,
                                      const std::filesystem::path& checkpoints) {
  return Training(job, corpus, checkpoints).run();
}

}  // namespace argmine::reviews
