#include "pairs/pair_model.h"

#include "pairs/span_grid/model.h"
#include "pairs/tagging/model.h"

namespace argmine::pairs {

std::unique_ptr<PairModel> open_pair_model(const learning::StoredModel& stored, const Options& options,
                                           bool cached) {
  if (stored.recipe.text("model") != "span-grid") {
    auto tagger = std::make_unique<tagging::Model>(stored.recipe, learning::encoder_for(stored, options),
                                                   options, cached);
    tagger->load(stored.weights);
    return tagger;
  }
  auto model = std::make_unique<SpanGridModel>(
      stored, open_span_grid_encoder(learning::encoder_for(stored, options), stored.recipe, options, cached));
  model->threads = options.threads;
  return model;
}

}  // namespace argmine::pairs
