#include "papers/dbap/model.h"

#include "learning/model_folder.h"
#include "learning/torch/convex.h"
#include "learning/torch/tensors.h"
#include "papers/dbap/training/fitting.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::trees::dbap {
namespace {

// Its outputs have a mean square of 1 each, as an encoder's states do.
learning::Projection fit_projection(const learning::Recipe& recipe, const Examples& examples) {
  std::vector<float> rows;
  std::size_t units = 0;
  for (const Example* example : examples) {
    rows.insert(rows.end(), example->vectors.begin(), example->vectors.end());
    units += example->units.size();
  }
  learning::Projection projection =
      learning::principal_components(rows, rows.size() / units, recipe.integer("encoder.components", 1, 4096),
                                     recipe.number("encoder.whitening", 0, 1));
  const auto gain = static_cast<float>(std::sqrt(projection.outputs()));
  for (float& value : projection.axes) value *= gain;
  return projection;
}

Input input_of(const Model& model, const Example& example) {
  const std::size_t units = example.units.size();
  if (example.vectors.size() != units * model.projection.mean.size())
    throw bad_input("the encoder is not as wide as the one that the model was trained on");
  Input input{&example};
  if (!example.vectors.empty())
    input.vectors =
        torch::tensor(model.projection.apply(example.vectors)).view({std::ssize(example.units), -1});
  const bool with_root = model.recipe.flag("coefficients.root");
  for (const DiscourseUnit& unit : example.units) {
    const bool unseen = unit.relation.empty() || (!unit.head && !with_root);
    input.relations.push_back(
        unseen ? 0 : static_cast<std::int64_t>(model.relations.number_of(unit.relation)) + 1);
  }
  return input;
}

std::vector<Input> inputs_of(const Model& model, const Examples& examples) {
  std::vector<Input> inputs;
  inputs.reserve(examples.size());
  for (const Example* example : examples) inputs.push_back(input_of(model, *example));
  return inputs;
}

// Only a tuned encoder has enough work for a GPU.
void add_network(Model& model, const encoder::Snapshot& snapshot, const Options& options) {
  model.network = std::make_shared<Network>(model.recipe, model.projection.outputs(),
                                            std::ssize(model.relations.names), snapshot);
  if (model.projection.outputs() == 0) model.network->to(torch::Device(options.device));
  model.network->eval();
}

}  // namespace

void check_unit_count(std::size_t units) {
  constexpr std::size_t most_units = 3000;
  if (units > most_units) {
    throw bad_input("the text has {} units, and a biaffine model reads {} at most; split it into parts",
                    units, most_units);
  }
}

Model Model::fit(const learning::Recipe& recipe, const TrainingRun& run) {
  const bool frozen = Settings(recipe).tuning == Tuning::frozen;
  {
    // libtorch's first use on a thread raises that thread's limit to every core. This undoes it.
    const ThreadLimit restored(1);
    torch::get_num_threads();
  }
  // More threads would not speed up the small network alone, and could change the last bits of its weights.
  const ThreadLimit limit(frozen ? 1 : thread_count(run.options.threads));
  Model model{recipe, Relations::of(run.training)};
  if (frozen) model.projection = fit_projection(recipe, run.training);
  add_network(model, run.snapshot, run.options);
  fit_network(*model.network, recipe, run, inputs_of(model, run.training), inputs_of(model, run.validation));
  return model;
}

Model Model::load(const learning::StoredModel& stored, const encoder::Snapshot& snapshot,
                  const Options& options) {
  Model model{stored.recipe, {stored.details.at("relations").get<std::vector<std::string>>()}};
  if (Settings(stored.recipe).tuning == Tuning::frozen) {
    model.projection = {learning::stored_floats(stored.weights, "projection.mean"),
                        learning::stored_floats(stored.weights, "projection.axes")};
  }
  add_network(model, snapshot, options);
  learning::copy_weights(stored.weights, learning::trained_tensors(*model.network));
  return model;
}

void Model::save(const std::filesystem::path& folder, const encoder::EncoderName& encoder,
                 const std::string& card) const {
  learning::StoredModel stored{recipe,
                               encoder,
                               {{"relations", relations.names}, {"coefficients", learned_coefficients()}},
                               learning::to_weights(learning::trained_tensors(*network))};
  if (projection.outputs() > 0) {
    stored.weights["projection.mean"] = learning::Weight::of(projection.mean);
    stored.weights["projection.axes"] = learning::Weight::of(projection.axes);
  }
  learning::save_model(folder, stored, card);
}

std::vector<Arc> Model::parse(const Example& example, bool join) const {
  const Input input = input_of(*this, example);
  return network->parse({&input, 1}, join && recipe.flag("data.end_to_end")).front();
}

Json Model::learned_coefficients() const {
  Json learned = Json::object();
  if (!network->coefficients) return learned;
  const torch::NoGradGuard no_gradients;
  const DiscourseCoefficients& coefficients = *network->coefficients;
  const torch::Tensor each = torch::arange(std::ssize(relations.names) + 1, coefficients.weights.device());
  const torch::Tensor none = torch::zeros_like(each);
  const auto relative = [](const torch::Tensor& factors, std::size_t relation) {
    return std::round(1000 * (factors[static_cast<std::int64_t>(relation) + 1] / factors[0]).item<double>()) /
           1000;
  };
  const bool both = Settings(recipe).coefficients == Coefficients::both_directions;
  for (std::size_t i = 0; i < relations.names.size(); ++i) {
    Json& factors = learned[relations.names[i]];
    factors["along"] = relative(coefficients(each, none), i);
    if (both && relations.names[i] != "root") factors["against"] = relative(coefficients(none, each), i);
  }
  return learned;
}

}  // namespace argmine::trees::dbap
