#include "reviews/analyser.h"

#include "learning/model_folder.h"
#include "learning/registry.h"
#include "reviews/labels/features.h"
#include "reviews/span_grid/model.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "text/language.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

std::string language_notice(const Exchange& exchange) {
  const auto foreign = [](const Passage& passage) {
    return text::detect_language(text::to_utf32(passage.text)) != text::Language::english;
  };
  const char* side = foreign(exchange.review) ? "review" : foreign(exchange.rebuttal) ? "rebuttal" : nullptr;
  if (side == nullptr) return "";
  return fmt::format(
      "{}the {} does not look like English, the only language that the model knows; expect poor pairs",
      prefix_of(exchange), side);
}

// Whether a pair model's pass of the encoder has the layer that label models take their sentence vectors
// from.
bool reads_last_layer(const learning::StoredModel& stored) {
  return stored.encoder && stored.recipe.text("model") == "span-grid" &&
         stored.recipe.integer("encoder.layer", -1) == -1;
}

}  // namespace

std::string prefix_of(const Exchange& exchange) { return exchange.id.empty() ? "" : exchange.id + ": "; }

Analyser::Analyser(const std::string& model, Options options, const std::string& labels)
    : options_(std::move(options)) {
  const ThreadLimit limit(options_.threads);
  if (!labels.empty() && labels != "none") labeller_ = labels::Model::load(labels);
  learning::open_model("pairs", model, options_,
                       [&](const learning::StoredModel& stored) { open(stored, labels.empty()); });
}

void Analyser::open(const learning::StoredModel& stored, bool choose_labels) {
  const auto can_share = [&] {
    return reads_last_layer(stored) && labeller_ && labeller_->encoder() &&
           labeller_->encoder()->name == stored.encoder->name && labeller_->can_read(*stored.encoder);
  };
  if (choose_labels && reads_last_layer(stored)) labeller_ = labels::Model::load("base");
  if (choose_labels && !can_share()) labeller_ = labels::Model::load("lite");
  name_ = stored.name;
  if (can_share()) {
    encoder_ = {learning::encoder_for(stored, options_), options_, labeller_->layers(), encoder::Cache::off};
    auto grid = std::make_unique<SpanGridModel>(stored, encoder_);
    grid->threads = options_.threads;
    window_words_ = grid->reader.window_words;
    grid_ = grid.get();
    sharing_ = true;
    model_ = std::move(grid);
    return;
  }
  model_ = learning::Registry<OpenPairModel>::find(stored.recipe)(stored, options_, encoder::Cache::off);
  grid_ = dynamic_cast<const SpanGridModel*>(model_.get());
  if (!labeller_ || !labeller_->encoder()) return;
  // An encoder in the options stands in for the pair model's, if that has one.
  const bool replaced = !options_.encoder.empty() && !stored.encoder;
  encoder_ = {replaced ? encoder::EncoderName{options_.encoder} : *labeller_->encoder(), options_,
              labeller_->layers(), encoder::Cache::off};
  window_words_ = labeller_->window_words();
}

Analysis Analyser::read(const Exchange& exchange) const {
  Analysis analysis{.outlines = {read_outline(exchange.review), read_outline(exchange.rebuttal)},
                    .notice = language_notice(exchange)};
  const auto& [review, rebuttal] = analysis.outlines;
  analysis.roles = find_roles(review, rebuttal);
  TokenStates tokens = encode_document(review, rebuttal, encoder_, window_words_);
  const labels::Input input =
      labeller_ ? label_input(analysis.outlines, analysis.roles, tokens, labeller_->vectors_from_last())
                : labels::Input();
  analysis.keep_vectors(tokens);
  Features features;
  // Neither needs the other, so a lone document gives each a core.
  parallel_for(2, options_.threads, [&](std::size_t task) {
    if (task == 0 && labeller_) {
      analysis.labels = labeller_->predict(input);
    } else if (task == 1 && grid_ != nullptr) {
      features =
          grid_->reader.read(read_document(analysis.outlines, analysis.roles, grid_->reader.vocabulary),
                             formats::Labelling::standard, sharing_ ? std::move(tokens) : TokenStates());
    }
  });
  analysis.document = grid_ == nullptr
                          ? model_->predict(exchange.review, exchange.rebuttal)
                          : grid_
                                ->predict(grid_->members, exchange.review, exchange.rebuttal, features,
                                          numbered_requests(analysis, grid_->thresholds.numbered_request))
                                .document;
  analysis.document.id = exchange.id;
  analysis.document.model = name_;
  analysis.document.fields = exchange.fields;
  return analysis;
}

std::vector<Analysis> Analyser::analyse(std::span<const Exchange> exchanges, const Amend& amend) const {
  std::vector<Analysis> analyses(exchanges.size());
  parallel_for(exchanges.size(), options_.threads, [&](std::size_t i) {
    analyses[i] = read(exchanges[i]);
    if (amend) amend(i, analyses[i]);
    describe(analyses[i]);
  });
  return analyses;
}

}  // namespace argmine::reviews
