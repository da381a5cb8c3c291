#include "reviews/training/span_grid.h"

#include "learning/migration.h"
#include "learning/trainer.h"
#include "metrics/pairs.h"
#include "reviews/span_grid/model.h"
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

SpanGridModel starting_model(const learning::Job& job, const Corpus& corpus) {
  const encoder::SpanEncoder encoder(learning::encoder_for(job.recipe, job.options), job.options,
                                     {job.recipe.integer("encoder.layer", -1, 100)}, encoder::Cache::on);
  if (job.start_from.empty()) return {job.recipe, {learn_vocabulary(job, corpus), encoder}};
  learning::StoredModel stored = learning::load_model("pairs", job.start_from);
  return at_place("--from " + job.start_from, [&] {
    if (stored.encoder.has_value() != static_cast<bool>(encoder)) {
      throw bad_input("the model and the recipe must both have an encoder, or neither; use the recipe {}",
                      stored.recipe.name());
    }
    stored.recipe = job.recipe;
    return SpanGridModel(stored, encoder);
  });
}

class Training {
 public:
  Training(const learning::Job& job, const Corpus& corpus, std::filesystem::path checkpoints)
      : job_(job),
        corpus_(corpus),
        checkpoints_(std::move(checkpoints)),
        schedule_(learning::Schedule::from(job.recipe)),
        weights_(LossWeights::from(job.recipe)),
        versions_(1 + job.recipe.integer("data.variants", 0, 100)),
        model_(starting_model(job, corpus)) {}

  learning::StoredModel run() {
    prepare();
    const Ensemble starts = std::exchange(model_.members, {});
    if (weights_.teacher > 0) consult(train_ensemble("teacher", job_.recipe.integer("teachers", 1, 64), {}));
    model_.members = train_ensemble("member", job_.recipe.integer("members", 1, 64), starts);
    if (!corpus_.dev.empty()) calibrate();
    return model_.store();
  }

 private:
  // Each document's versions stand together: as given, then its variants.
  void prepare() {
    const bool resplit = job_.recipe.flag("data.relabel_first_release");
    const std::size_t longest = job_.recipe.integer("network.longest_span", 1);
    examples_.resize(corpus_.train.size() * versions_);
    dev_.resize(corpus_.dev.size());
    ProgressBar bar("reading", corpus_.train.size());
    parallel_for(corpus_.train.size(), job_.options.threads, [&](std::size_t d) {
      Script script(corpus_.train[d]);
      const bool coarse = script.labelling == Labelling::first_release;
      script.open_bounds = coarse && resplit;
      for (std::size_t v = 0; v < versions_; ++v) {
        // By the text and not by the seed, so that every fold and seed finds its encodings cached.
        Random random({stable_hash(corpus_.train[d].document.review.text), v});
        const Example example = v > 0 ? vary(script, random)
                                      : render(script, script.open_bounds ? Layout::running : Layout::given);
        examples_[d * versions_ + v] = Prepared::from(example, model_.reader, longest);
      }
      bar.advance();
    });
    parallel_for(dev_.size(), job_.options.threads, [&](std::size_t d) {
      dev_[d] = model_.reader.read(corpus_.dev[d].document.review, corpus_.dev[d].document.rebuttal,
                                   Labelling::standard);
    });
  }

  std::vector<std::size_t> choose_examples(std::uint64_t seed, int epoch) const {
    const auto is_standard = [](const formats::PairRecord& record) {
      return record.labelling == Labelling::standard;
    };
    const bool finishing = epoch >= schedule_.epochs - job_.recipe.integer("data.finishing_epochs") &&
                           std::ranges::any_of(corpus_.train, is_standard);
    const double varied = versions_ > 1 ? job_.recipe.number("data.varied_share", 0, 1) : 0;
    const int repeats = job_.recipe.integer("data.standard_repeats", 1, 100);
    Random random({seed, static_cast<std::uint64_t>(epoch), 1});
    std::vector<std::size_t> chosen;
    for (std::size_t d = 0; d < corpus_.train.size(); ++d) {
      for (int left = is_standard(corpus_.train[d]) ? repeats : finishing ? 0 : 1; left > 0; --left) {
        chosen.push_back(d * versions_ + (random.chance(varied) ? 1 + random.below(versions_ - 1) : 0));
      }
    }
    return chosen;
  }

  Ensemble train_ensemble(const std::string& role, std::size_t count, const Ensemble& starts) const {
    Ensemble ensemble;
    for (std::size_t m = 0; m < count; ++m) {
      learning::Schedule schedule = schedule_;
      schedule.seed = Random({schedule_.seed, stable_hash(role), m}).next();
      const auto network =
          starts.empty() ? std::make_shared<SpanGrid>(job_.recipe, model_.reader, Random({schedule.seed}))
                         : starts[m];
      learning::Lesson lesson{fmt::format("{} {}/{}", role, m + 1, count),
                              [&](int epoch) { return choose_examples(schedule.seed, epoch); },
                              [&](std::size_t e, Random& random) {
                                return span_grid_loss(*network, examples_[e], weights_, random);
                              }};
      if (!dev_.empty()) lesson.dev_scores = [&] { return dev_scores({network}); };
      if (!checkpoints_.empty())
        lesson.checkpoint = checkpoints_ / fmt::format("{}-{}.safetensors", role, m + 1);
      lesson.fingerprint =
          stable_hash(learning::checkpoint_key(job_.recipe) + job_.start_from + job_.options.encoder,
                      corpus_.fingerprint());
      learning::fit(*network, lesson, schedule, job_.options);
      ensemble.push_back(network);
    }
    return ensemble;
  }

  void consult(const Ensemble& teachers) {
    parallel_for(examples_.size(), job_.options.threads, [&](std::size_t e) {
      const torch::NoGradGuard no_gradients;
      std::vector<SpanGrid::State> states;
      for (const auto& teacher : teachers) states.push_back(teacher->read(examples_[e].features, nullptr));
      examples_[e].teacher_marginals = span_marginals(teachers, states, examples_[e].features);
    });
  }

  std::vector<Decoded> predict_dev(const Ensemble& ensemble) const {
    std::vector<Decoded> predictions(dev_.size());
    parallel_for(dev_.size(), job_.options.threads, [&](std::size_t d) {
      predictions[d] =
          model_.predict(ensemble, corpus_.dev[d].document.review, corpus_.dev[d].document.rebuttal, dev_[d]);
    });
    return predictions;
  }

  std::string dev_scores(const Ensemble& ensemble) const {
    const std::vector<Decoded> predictions = predict_dev(ensemble);
    metrics::PairScores scores;
    for (std::size_t d = 0; d < dev_.size(); ++d)
      scores.add(corpus_.dev[d].document, predictions[d].document);
    return fmt::format("AM F1 {:.1f}, APE F1 {:.1f}", scores.arguments().f1(), scores.pairs().f1());
  }

  void calibrate() {
    const std::vector<Decoded> predictions = predict_dev(model_.members);
    std::vector<Evidence> evidence;
    std::vector<bool> answered;
    for (std::size_t d = 0; d < dev_.size(); ++d) {
      if (dev_[d].rebuttal == 0) continue;
      const std::vector<bool> touches =
          metrics::touch_answered(corpus_.dev[d].document, predictions[d].document);
      evidence.insert(evidence.end(), predictions[d].evidence.begin(), predictions[d].evidence.end());
      answered.insert(answered.end(), touches.begin(), touches.end());
    }
    model_.calibration = Calibration::fit(evidence, answered);
  }

  const learning::Job& job_;
  const Corpus& corpus_;
  std::filesystem::path checkpoints_;
  learning::Schedule schedule_;
  LossWeights weights_;
  std::size_t versions_;
  SpanGridModel model_;
  std::vector<Prepared> examples_;
  std::vector<Features> dev_;
};

}  // namespace

learning::StoredModel train_span_grid(const learning::Job& job, const Corpus& corpus,
                                      const std::filesystem::path& checkpoints) {
  return Training(job, corpus, checkpoints).run();
}

}  // namespace argmine::reviews
