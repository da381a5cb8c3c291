#include "discourse/training/training.h"

#include <fmt/ranges.h>

#include <set>

#include "decoding/discourse_structure.h"
#include "discourse/training/example.h"
#include "formats/trees/unit_text.h"
#include "learning/migration.h"
#include "learning/model_card.h"
#include "learning/model_folder.h"
#include "learning/torch/trainable.h"
#include "learning/torch/trainer.h"
#include "metrics/parseval.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::discourse {
namespace {

using learning::Recipe;

struct Text {
  const DiscourseTree* gold = nullptr;
  Reading reading;
  WordStates states;  // kept for dev texts only
};

struct Part {
  std::string name;
  std::size_t scheme = 0;
  std::vector<Text> train;
  std::vector<Text> dev;
  std::size_t encoded = 0;  // how many of the first training texts
};

// In an order that is arbitrary but fixed, so that a cap takes a fair sample, and a higher cap only adds to
// it.
std::vector<Text> read_texts(const std::vector<DiscourseTree>& trees) {
  std::vector<Text> texts;
  texts.reserve(trees.size());
  for (const DiscourseTree& tree : trees)
    texts.push_back({&tree, at_place(tree.id, [&] { return read(formats::input_of(tree)); })});
  std::ranges::stable_sort(texts, {},
                           [](const Text& text) { return Random({stable_hash(text.gold->id)}).next(); });
  return texts;
}

std::size_t count_words(std::span<const Text> texts) {
  std::size_t words = 0;
  for (const Text& text : texts) words += text.reading.words.size();
  return words;
}

// How many of the first texts it takes to reach a number of words.
std::size_t texts_within(const std::vector<Text>& texts, std::size_t cap) {
  std::size_t count = 0;
  for (std::size_t words = 0; count < texts.size() && words < cap; ++count)
    words += texts[count].reading.words.size();
  return count;
}

learning::KeyIndex choose_keys(const std::vector<Part>& parts, const Recipe& recipe) {
  learning::KeyCounter counter;
  std::size_t number = 0;
  for (const Part& part : parts) {
    for (const Text& text : part.train) {
      for (const WordKeys& word : word_keys(text.reading)) {
        for (const std::uint64_t key : word) counter.add(key, number);
      }
      ++number;
    }
  }
  return counter.frequent(recipe.integer("vocabulary.least_documents", 1),
                          recipe.integer("vocabulary.size", 1));
}

class Training {
 public:
  explicit Training(const learning::Job& job)
      : job_(job),
        parameters_(Random({static_cast<std::uint64_t>(job.recipe.integer("seed"))})),
        treebanks_(read_treebanks(job.data, job.dev, {.encoding = job.encoding})) {
    for (const Treebank& treebank : treebanks_) {
      if (treebank.train.empty())
        throw bad_input("the treebank '{}' has no trees to learn from", treebank.name);
      parts_.push_back({treebank.name, 0, read_texts(treebank.train), read_texts(treebank.dev)});
    }
    if (job.start_from.empty()) {
      start_afresh();
    } else {
      start_from_model();
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      Part& part = parts_[i];
      part.scheme = model_->schemes.for_trees(treebanks_[i].train);
      notice_unknown_labels(treebanks_[i], model_->schemes[part.scheme]);
      part.dev.resize(texts_within(part.dev, job.recipe.integer("training.dev_words")));
      const std::string own_cap = "encoder.words." + part.name;
      const std::string cap = job.recipe.has(own_cap) ? own_cap : "encoder.words.other";
      if (model_->encoder)
        part.encoded =
            job.recipe.has(cap) ? texts_within(part.train, job.recipe.integer(cap)) : part.train.size();
    }
    make_examples();
    make_bundles();
  }

  Json run() {
    const fs::path checkpoint = job_.output / "checkpoint.safetensors";
    const learning::Lesson lesson{job_.recipe.name(),
                                  [this](int epoch) { return bundles_for(epoch); },
                                  [this](std::size_t bundle, Random& random) { return loss(bundle, random); },
                                  [this] { return dev_summary(); },
                                  checkpoint,
                                  fingerprint()};
    learning::fit(parameters_, lesson, learning::Schedule::from(job_.recipe), job_.options);
    const Json scores = dev_scores();
    learning::save_model(job_.output, model_->store(parameters_.weights()), card(scores));
    fs::remove(checkpoint);
    return scores;
  }

 private:
  void start_afresh() {
    const Recipe& recipe = job_.recipe;
    const auto name =
        recipe.has("encoder.layers") ? learning::encoder_for(recipe, job_.options) : std::nullopt;
    if (name) encoder_ = {name, job_.options, recipe.integers("encoder.layers"), encoder::Cache::on};
    model_ = Model::create(recipe, choose_keys(parts_, recipe), Schemes(treebanks_), encoder_.name(),
                           encoder_.width(), parameters_);
  }

  // The model keeps its shape, its relations and its encoder, and takes the job's training settings.
  void start_from_model() {
    const learning::StoredModel stored = learning::load_model("discourse", job_.start_from);
    model_ = Model::like(stored, parameters_);
    learning::assign_weights(parameters_, stored.weights);
    if (const auto name = learning::encoder_for(stored, job_.options)) {
      encoder_ = {name, job_.options, model_->layers(), encoder::Cache::on};
      model_->check_width(encoder_.width());
      model_->encoder = encoder_.name();
    }
    for (const char* key : {"name", "seed", "training", "parsing", "card"})
      model_->recipe.set(key, job_.recipe.settings().at(key));
  }

  void notice_unknown_labels(const Treebank& treebank, const Scheme& scheme) const {
    std::set<std::string> unknown;
    std::size_t nodes = 0;
    for (const DiscourseTree& tree : treebank.train) {
      for (const DiscourseNode& node : tree.nodes) {
        if (scheme.find(node)) continue;
        unknown.insert(fmt::format("{} {}", decoding::name_of(node.nuclearity), node.relation));
        ++nodes;
      }
    }
    if (nodes == 0) return;
    notify(job_.options,
           fmt::format("the model '{}' cannot learn the labels of {} nodes, since it lacks them: {}",
                       job_.start_from, nodes, fmt::join(unknown, ", ")));
  }

  void make_examples() {
    std::size_t total = 0;
    for (const Part& part : parts_)
      total += count_words(std::span(part.train).first(part.encoded)) + count_words(part.dev);
    ProgressBar bar("encoding", total);
    const auto encode = [&](const Text& text) {
      WordStates states = encode_words(encoder_, text.reading);
      bar.advance(text.reading.words.size());
      return states;
    };
    torch::Tensor sums = torch::zeros({1}, torch::kFloat64);
    torch::Tensor squares = sums;
    double words = 0;
    for (Part& part : parts_) {
      for (Text& text : part.dev) text.states = encode(text);
      for (std::size_t i = 0; i < part.train.size(); ++i) {
        torch::Tensor states;
        if (i < part.encoded) {
          states = learning::tensor_of(select_layers(encode(part.train[i]), model_->layers()));
          sums = sums + states.sum(0);
          squares = squares + states.square().sum(0);
          words += static_cast<double>(states.size(0));
          states = states.to(torch::kFloat16);
        }
        examples_.emplace_back(*model_, *part.train[i].gold, part.train[i].reading, part.scheme,
                               std::move(states));
      }
    }
    if (model_->encoder && words == 0) throw bad_input("the recipe's encoder.words leave no text to encode");
    if (words == 0 || !job_.start_from.empty()) return;
    const torch::Tensor mean = sums / words;
    parameters_.named_buffers()["state_mean"].copy_(mean);
    parameters_.named_buffers()["state_deviation"].copy_(
        (squares / words - mean.square()).clamp_min(1e-4).sqrt());
  }

  // A step costs the same however little it learns from, so short texts go in bundles.
  void make_bundles() {
    const std::size_t wanted = job_.recipe.integer("training.bundle_words", 1);
    std::size_t words = wanted;
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      if (words >= wanted || examples_[i].encoded() != examples_[i - 1].encoded()) {
        bundles_.emplace_back();
        words = 0;
      }
      bundles_.back().push_back(i);
      words += examples_[i].words();
    }
  }

  // A model with an encoder takes only a share of the text that was not encoded in each epoch.
  std::vector<std::size_t> bundles_for(int epoch) const {
    const double share = model_->encoder ? job_.recipe.number("training.plain_share", 0, 1) : 1;
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < bundles_.size(); ++i) {
      const double turn = Random({i}).uniform() + share * epoch;
      if (examples_[bundles_[i].front()].encoded() || turn - std::floor(turn) < share) chosen.push_back(i);
    }
    return chosen;
  }

  torch::Tensor loss(std::size_t bundle, Random& random) const {
    constexpr double usual_units = 100;  // keeps the logged loss near that of one unit
    torch::Tensor total = torch::zeros({});
    for (const std::size_t example : bundles_[bundle])
      total = total + examples_[example].loss(*model_, random);
    return total / usual_units;
  }

  Json dev_scores() const {
    const Model model = Model::load(model_->store(parameters_.weights()));
    Json scores = Json::object();
    for (const Part& part : parts_) {
      if (part.dev.empty()) continue;
      std::vector<DiscourseTree> parsed(part.dev.size());
      parallel_for(parsed.size(), job_.options.threads, [&](std::size_t i) {
        parsed[i] = model.analyse(part.dev[i].reading, part.dev[i].states, {.scheme = part.scheme}).tree;
      });
      metrics::Parseval parseval;
      for (std::size_t i = 0; i < parsed.size(); ++i) parseval.add(*part.dev[i].gold, parsed[i]);
      scores[part.name + "_dev_segmentation_f1"] = metrics::rounded(parseval.segmentation.f1());
      scores[part.name + "_dev_span_f1"] = metrics::rounded(parseval.span.f1());
      scores[part.name + "_dev_full_f1"] = metrics::rounded(parseval.full.f1());
    }
    return scores;
  }

  std::string dev_summary() const {
    const Json scores = dev_scores();
    std::vector<std::string> items;
    for (const Part& part : parts_) {
      if (part.dev.empty()) continue;
      items.push_back(fmt::format("{} segmentation {:.1f}, full {:.1f}", part.name,
                                  scores[part.name + "_dev_segmentation_f1"].get<double>(),
                                  scores[part.name + "_dev_full_f1"].get<double>()));
    }
    return items.empty() ? "none given" : fmt::to_string(fmt::join(items, "; "));
  }

  std::uint64_t fingerprint() const {
    std::uint64_t hash = stable_hash(learning::checkpoint_key(model_->recipe), stable_hash(job_.start_from));
    for (const Treebank& treebank : treebanks_) {
      for (const DiscourseTree& tree : treebank.train) {
        hash = stable_hash(tree.text, hash);
        for (const DiscourseNode& node : tree.nodes)
          hash = stable_hash(fmt::format("{} {}", node.split, node.relation), hash);
      }
    }
    return hash;
  }

  std::string card(const Json& scores) const {
    std::vector<std::string> data;
    for (const Part& part : parts_) {
      data.push_back(fmt::format("`{}`: {} trees, {} words and marks", part.name, part.train.size(),
                                 count_words(part.train)));
      if (model_->encoder)
        data.back() +=
            fmt::format(", {} of them encoded", count_words(std::span(part.train).first(part.encoded)));
    }
    return learning::model_card(job_, model_->encoder, learning::Card::from(job_.recipe), data, scores);
  }

  const learning::Job& job_;
  learning::Trainable parameters_;
  std::vector<Treebank> treebanks_;
  std::vector<Part> parts_;
  std::optional<Model> model_;
  encoder::SpanEncoder encoder_;
  std::vector<Example> examples_;
  std::vector<std::vector<std::size_t>> bundles_;
};

}  // namespace

Json train(const learning::Job& job) {
  // A bad setting or folder is refused before the work, not after it.
  learning::Schedule::from(job.recipe);
  ParsingSettings::from(job.recipe);
  make_folder(job.output);
  return Training(job).run();
}

}  // namespace argmine::discourse
