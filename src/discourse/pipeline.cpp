#include "discourse/pipeline.h"

#include "learning/model_folder.h"

namespace argmine::discourse {

Pipeline Pipeline::open(const std::string& name, const Options& options) {
  std::optional<Pipeline> pipeline;
  learning::open_model("discourse", name, options, [&](const learning::StoredModel& stored) {
    Model model = Model::load(stored);
    const encoder::SpanEncoder encoder(learning::encoder_for(stored, options), options, model.layers(),
                                       encoder::Cache::off);
    pipeline = {std::move(model), encoder, options};
  });
  return std::move(*pipeline);
}

}  // namespace argmine::discourse
