#include "discourse/pipeline.h"

#include "learning/model_folder.h"

namespace argmine::discourse {

Pipeline Pipeline::open(const std::string& name, const Options& options, WordEncoder::Cache cache) {
  std::optional<Pipeline> pipeline;
  learning::open_model("discourse", name, options, [&](const learning::StoredModel& stored) {
    pipeline = {Model::load(stored), {}, options};
    if (const auto encoder = learning::encoder_for(stored, options)) {
      pipeline->encoder = WordEncoder(*encoder, options, pipeline->model.layers(), cache);
    }
  });
  return std::move(*pipeline);
}

}  // namespace argmine::discourse
