#include "pairs/pair_model.h"

#include "pairs/span_grid/model.h"
#include "support/errors.h"

namespace argmine::pairs {

std::unique_ptr<PairModel> open_pair_model(const learning::StoredModel& stored, const Options& options,
                                           bool cached) {
  const std::string kind = stored.recipe.text("model");
  if (kind != "span-grid") throw bad_input("this version knows no pair model called '{}'", kind);
  auto model = std::make_unique<SpanGridModel>(
      stored, open_span_grid_encoder(learning::encoder_for(stored, options), stored.recipe, options, cached));
  model->threads = options.threads;
  return model;
}

}  // namespace argmine::pairs
