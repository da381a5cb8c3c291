#include "papers/pigeon/training/training.h"

#include <ctime>

#include "learning/migration.h"
#include "learning/torch/optimizer.h"
#include "metrics/pairs.h"
#include "papers/pigeon/tagging/model.h"
#include "reviews/training/matcher.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::reviews::pigeon {
namespace {

using formats::Labelling;

// A model that is trained further keeps the layers that it learned with.
std::optional<encoder::EncoderName> starting_encoder(const learning::Job& job) {
  if (job.start_from.empty()) return matched_encoder(job);
  std::optional<encoder::EncoderName> name = learning::encoder_for(job.recipe, job.options);
  const auto stored = learning::load_model("pairs", job.start_from).encoder;
  if (name && stored && is_same_encoder(*name, *stored)) name->tuned = stored->tuned;
  return name;
}

// With the path of a user's own probe made absolute, so that the model finds it from any folder.
learning::Recipe anchored(learning::Recipe recipe) {
  const std::string probe = recipe.has("graph.probe") ? recipe.text("graph.probe") : "";
  if (std::error_code ignored; probe != "base" && fs::is_directory(probe, ignored))
    recipe.set("graph.probe", fs::absolute(probe).string());
  return recipe;
}

// The training loop sees this module. Its parameters are the network's; all else that a checkpoint must hold
// is a buffer: the fine-tuned encoder, that encoder's own optimizer, and the best weights so far.
class Training : public torch::nn::Module {
 public:
  Training(const learning::Job& job, const Corpus& corpus)
      : job_(job),
        corpus_(corpus),
        schedule_(learning::Schedule::from(job.recipe)),
        keep_best_(job.recipe.flag("training.keep_best") && !corpus.dev.empty()),
        model_(anchored(job.recipe), starting_encoder(job), job.options, encoder::Cache::on) {
    if (!job.start_from.empty()) {
      at_place("--from " + job.start_from,
               [&] { model_.load(learning::load_model("pairs", job.start_from).weights); });
    }
    register_module("network", model_.network);
    for (const Tensor& parameter : parameters()) weights_.push_back(parameter.detach());
    if (model_.encoder.tuned() != nullptr) prepare_tuning();
    for (std::size_t i = 0; keep_best_ && i < weights_.size(); ++i)
      best_.push_back(keep(weights_[i].clone()));
    best_score_ = keep(torch::full({}, -1.0));
  }

  learning::StoredModel run(const std::filesystem::path& checkpoints) {
    train_ = read(corpus_.train);
    dev_ = read(corpus_.dev);
    learning::Lesson lesson{job_.recipe.name(), [&](int epoch) { return start_epoch(epoch); },
                            [&](std::size_t d, Random& random) { return loss(d, random); }};
    if (keep_best_) lesson.dev_scores = [&] { return judge(); };
    if (!checkpoints.empty()) lesson.checkpoint = checkpoints / "network.safetensors";
    lesson.fingerprint =
        stable_hash(learning::checkpoint_key(job_.recipe) + job_.start_from + job_.options.encoder,
                    corpus_.fingerprint());
    const std::clock_t start = std::clock();
    learning::fit(*this, lesson, schedule_, job_.options);
    notify(job_.options, fmt::format("{}: the epochs took {:.1f} s of CPU time", lesson.title,
                                     static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC));
    if (keep_best_) {
      if (!judged_) judge();
      for (std::size_t i = 0; i < weights_.size(); ++i) weights_[i].copy_(best_[i]);
    } else if (tuner_) {
      tuner_->finish();
    }
    if (job_.recipe.flag("decoding.choose") && !dev_.empty()) choose_threshold();
    return model_.store();
  }

 private:
  Tensor keep(const Tensor& tensor) {
    return register_buffer(fmt::format("kept{}", buffers(false).size()), tensor);
  }

  // The encoder has a learning rate and a device of its own, and so an optimizer of its own.
  void prepare_tuning() {
    if (schedule_.batch != 1) throw bad_input("fine-tuning the encoder needs training.batch=1");
    learning::Schedule schedule = schedule_;
    schedule.learning_rate = job_.recipe.number("encoder.learning_rate", 0, 10);
    tuner_.emplace(*model_.encoder.tuned(), schedule);
    for (const Tensor& parameter : tuner_->parameters()) weights_.push_back(keep(parameter.detach()));
    for (const auto& [name, tensor] : tuner_->state()) keep(tensor);
    tuned_steps_ = keep(torch::zeros({}, torch::kFloat64));
    for (int epoch = 0; epoch < schedule_.epochs; ++epoch) steps_ += examples(epoch).size();
  }

  std::vector<Document> read(const Records& records) const {
    std::vector<Document> documents(records.size());
    ProgressBar bar("encoding and probing", records.size());
    parallel_for(records.size(), job_.options.threads, [&](std::size_t d) {
      const formats::PairRecord& record = records[d];
      if (&records == &corpus_.train && !is_shown(record)) return bar.advance();
      documents[d] = at_place(record.place, [&] {
        return model_.reader.read(record.document.review, record.document.rebuttal, record.labelling);
      });
      bar.advance();
    });
    return documents;
  }

  // A network's time grows with the square of a document's length, and a journal's letters are long.
  bool is_shown(const formats::PairRecord& record) const {
    const std::size_t most = job_.recipe.integer("training.journal_sentences");
    const std::size_t sentences =
        record.document.review.sentences.size() + record.document.rebuttal.sentences.size();
    return record.labelling != Labelling::quotations || most == 0 ||
           (sentences <= most && is_well_labelled(record));
  }

  // The last epochs show only the documents with standard labels, by whose rules the model will predict.
  std::vector<std::size_t> examples(int epoch) const {
    const bool finishing =
        epoch >= schedule_.epochs - job_.recipe.integer("training.finishing_epochs") &&
        std::ranges::count(corpus_.train, Labelling::standard, &formats::PairRecord::labelling) > 0;
    std::vector<std::size_t> chosen;
    for (std::size_t d = 0; d < corpus_.train.size(); ++d) {
      if (finishing ? corpus_.train[d].labelling == Labelling::standard : is_shown(corpus_.train[d]))
        chosen.push_back(d);
    }
    return chosen;
  }

  std::vector<std::size_t> start_epoch(int epoch) {
    // A checkpoint is written before its epoch is judged.
    if (keep_best_ && epoch > 0 && !judged_) judge();
    return examples(epoch);
  }

  Tensor loss(std::size_t d, Random& random) {
    if (tuner_) {
      model_.encoder.tuned()->train();
      torch::manual_seed(random.next());  // for the encoder's dropout
    }
    Tensor loss = model_.network->loss(train_[d], Labels::of(corpus_.train[d].document), random);
    if (tuner_) tune(loss);
    return loss;
  }

  // The loop's own backward pass follows, and stops short of the encoder.
  void tune(const Tensor& loss) {
    const std::vector<Tensor>& parameters = tuner_->parameters();
    std::vector<Tensor> gradients =
        torch::autograd::grad({loss}, parameters, {}, /*retain_graph=*/true, false,
                              /*allow_unused=*/true);
    for (std::size_t p = 0; p < parameters.size(); ++p)
      gradients[p] = gradients[p].defined() ? gradients[p].contiguous() : torch::zeros_like(parameters[p]);
    tuner_->step(gradients, (tuned_steps_.add_(1).item<double>() - 0.5) / static_cast<double>(steps_));
  }

  // The paper judges by the mean of AM F1 and APE F1.
  static float merit(const metrics::PairScores& scores) {
    return static_cast<float>((scores.arguments().f1() + scores.pairs().f1()) / 2);
  }

  metrics::PairScores dev_scores() const {
    if (tuner_) model_.encoder.tuned()->eval();
    std::vector<Extraction> extractions(dev_.size());
    parallel_for(dev_.size(), job_.options.threads,
                 [&](std::size_t d) { extractions[d] = model_.extract(dev_[d]); });
    metrics::PairScores scores;
    for (std::size_t d = 0; d < dev_.size(); ++d) {
      const ArgumentPairs& gold = corpus_.dev[d].document;
      scores.add(gold, extractions[d].to_result(gold.review, gold.rebuttal));
    }
    return scores;
  }

  void choose_threshold() {
    const auto [setting, values] = model_.network->threshold();
    std::pair<float, double> best = {-1, 0};
    for (const double value : values) {
      model_.set(setting, value);
      if (const float score = merit(dev_scores()); score > best.first) best = {score, value};
    }
    model_.set(setting, best.second);
    notify(job_.options,
           fmt::format("{}: the dev data chose {} = {}", job_.recipe.name(), setting, best.second));
  }

  std::string judge() {
    const metrics::PairScores scores = dev_scores();
    const float score = merit(scores);
    if (score >= best_score_.item<float>()) {
      best_score_.fill_(score);
      for (std::size_t i = 0; i < weights_.size(); ++i) best_[i].copy_(weights_[i]);
    }
    judged_ = true;
    return fmt::format("AM F1 {:.1f}, APE F1 {:.1f}", scores.arguments().f1(), scores.pairs().f1());
  }

  const learning::Job& job_;
  const Corpus& corpus_;
  learning::Schedule schedule_;
  bool keep_best_;
  Model model_;
  std::vector<Document> train_, dev_;

  std::optional<learning::Optimizer> tuner_;
  std::size_t steps_ = 0;
  Tensor tuned_steps_;

  std::vector<Tensor> weights_, best_;  // all that training changes
  Tensor best_score_;
  bool judged_ = false;  // in this process
};

}  // namespace

learning::StoredModel train(const learning::Job& job, const Corpus& corpus,
                            const std::filesystem::path& checkpoints) {
  return std::make_shared<Training>(job, corpus)->run(checkpoints);
}

}  // namespace argmine::reviews::pigeon
