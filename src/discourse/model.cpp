#include "discourse/model.h"

#include <algorithm>

#include "decoding/discourse_structure.h"
#include "discourse/network.h"
#include "discourse/segmentation.h"
#include "learning/model_folder.h"
#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::discourse {
namespace {

std::vector<DiscourseNode> label_brackets(const Network& network, const UnitVectors& vectors,
                                          const UnitLayout& layout,
                                          const std::vector<decoding::Bracket>& brackets,
                                          const Scheme& scheme) {
  if (brackets.empty()) return {};
  const std::vector<float> scores =
      labels_of(network.label_scores(vectors, layout, brackets, nullptr), scheme).values();
  std::vector<DiscourseNode> nodes;
  for (std::size_t i = 0; i < brackets.size(); ++i) {
    const auto own = std::span(scores).subspan(i * scheme.labels.size(), scheme.labels.size());
    const Label& label = scheme.labels[std::ranges::max_element(own) - own.begin()];
    nodes.push_back(
        {brackets[i].start, brackets[i].split, brackets[i].end - 1, label.nuclearity, label.relation});
  }
  return nodes;
}

}  // namespace

Model Model::create(const learning::Recipe& recipe, learning::KeyIndex keys, Schemes schemes,
                    std::optional<encoder::EncoderName> encoder, std::size_t state_width,
                    learning::Parameters& parameters) {
  Model model{recipe.name(), recipe, std::move(keys), std::move(schemes), std::move(encoder), state_width};
  const auto count = [](std::size_t size) { return static_cast<std::int64_t>(size); };
  model.network = std::make_shared<Network>(
      recipe,
      NetworkShape{count(model.keys.size()), count(model.schemes.size()), count(model.schemes.label_count()),
                   count(state_width * model.layers().size())},
      parameters);
  return model;
}

Model Model::load(const learning::StoredModel& stored) {
  learning::StoredParameters parameters(stored.weights);
  return like(stored, parameters);
}

Model Model::like(const learning::StoredModel& stored, learning::Parameters& parameters) {
  Model model = create(stored.recipe, learning::stored_keys(stored.weights, "key_hashes"),
                       Schemes(stored.details.at("schemes")), stored.encoder,
                       stored.details.at("state_width").get<std::size_t>(), parameters);
  model.name = stored.name;
  return model;
}

learning::StoredModel Model::store(learning::Weights weights) const {
  weights["key_hashes"] = learning::Weight::of(keys);
  return {recipe,
          encoder,
          {{"state_width", state_width}, {"schemes", schemes.to_json()}},
          std::move(weights),
          name};
}

std::vector<int> Model::layers() const {
  return encoder ? recipe.integers("encoder.layers") : std::vector<int>();
}

std::vector<std::int64_t> Model::key_rows(const Reading& reading) const {
  std::vector<std::int64_t> rows;
  for (const WordKeys& word : word_keys(reading)) {
    for (const std::uint64_t key : word) {
      const auto place = keys.find(key);
      rows.push_back(place ? static_cast<std::int64_t>(*place) + 1 : 0);
    }
  }
  return rows;
}

void Model::check_width(std::size_t width) const {
  if (width != state_width)
    throw bad_input("the encoder is {} wide, and the model was trained on one {} wide", width, state_width);
}

Analysis Model::analyse(const Reading& reading, const WordStates& states, const Request& request) const {
  const auto settings = ParsingSettings::from(recipe);
  NetworkInput input{key_rows(reading), {}, static_cast<std::int64_t>(request.scheme)};
  if (encoder) {
    check_width(states.width);
    input.states = network->standardise(select_layers(states, layers()));
  }
  const arrays::Array words = network->read_words(input, nullptr);
  std::vector<Span> units = request.spans.empty() ? std::vector{Span{0, reading.text.size()}} : request.spans;
  if (request.cut) {
    units = cut_into_units(reading, units, sigmoid(network->start_scores(words, nullptr)).values(),
                           settings.start_threshold);
  }

  const UnitLayout layout = lay_out(reading, units);
  const UnitVectors vectors = network->read_units(input, words, layout, nullptr);
  const auto brackets =
      bracket_units(layout, settings.whole_paragraphs, [&](const std::vector<FencePair>& spans) {
        return network->span_scores(vectors, layout, spans).values();
      });
  DiscourseTree tree{.model = name, .language = reading.language, .text = text::to_utf8(reading.text)};
  for (const Span unit : units) tree.units.push_back({unit});
  tree.nodes = label_brackets(*network, vectors, layout, brackets, schemes[request.scheme]);
  decoding::complete(tree);
  return {std::move(tree), static_cast<std::size_t>(vectors.units.columns()), vectors.units.values(),
          vectors.fences.values()};
}

}  // namespace argmine::discourse
