#include "trees/reader.h"

#include "formats/trees/unit_text.h"
#include "learning/model_folder.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "trees/essay/body.h"

namespace argmine::trees {

Reader::Reader(const learning::StoredModel& stored, const learning::Recipe& recipe)
    : discourse_(discourse::Model::load(stored)),
      weights_(stored.weights),
      digest_(stored.digest),
      layers_(recipe.has("encoder.layers") ? recipe.integers("encoder.layers") : std::vector<int>()) {}

Reader::Reader(const learning::Recipe& recipe, std::optional<encoder::EncoderName> encoder,
               const Options& options, encoder::Cache cache, std::optional<Tagger> tagger)
    : Reader(learning::load_model("discourse", recipe.text("discourse.model")), recipe) {
  if (!encoder) layers_.clear();
  const auto share = [&](const std::optional<encoder::EncoderName>& other, std::string_view whose) {
    if (encoder && other && options.encoder.empty() && encoder->name != other->name) {
      throw bad_input("the {} model reads the encoder {}, and the tree model {}; they must share one", whose,
                      other->name, encoder->name);
    }
    if (!encoder && other)
      encoder = options.encoder.empty() ? other : encoder::EncoderName{options.encoder, ""};
  };
  share(discourse_.encoder, "discourse");
  // The shipped discourse-base and essay-base read one encoder.
  const std::string own = recipe.text("discourse.model");
  tagger_ = std::make_shared<Tagger>(
      tagger ? std::move(*tagger)
             : Tagger(learning::load_model(
                   "tree", own == "base" || own == "discourse-base" ? "essay-base" : "essay-lite")));
  share(tagger_->encoder, "essay");
  std::vector<int> layers = discourse_.layers();
  layers.insert(layers.end(), layers_.begin(), layers_.end());
  layers.insert(layers.end(), tagger_->layers.begin(), tagger_->layers.end());
  std::ranges::sort(layers);
  layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
  encoder_ = {encoder, options, layers, cache};
}

Json Reader::discourse_marks() const {
  return {{"discourse_checksum", checksum()}, {"discourse_digest", digest_}};
}

bool Reader::has_discourse_of(const Json& marks) const {
  return marks.value("discourse_digest", Json()) == digest_ || marks.at("discourse_checksum") == checksum();
}

// The first release's mark, which is slow: a hash of the numbers as float32.
std::string Reader::checksum() const {
  std::uint64_t hash = stable_hash("");
  for (const auto& [name, weight] : weights_) {
    const learning::Weight wide =
        weight.is_real() ? learning::Weight::of(learning::stored_floats(weights_, name)) : weight;
    hash = stable_hash(wide.bytes, hash);
  }
  return fmt::format("{:016x}", hash);
}

Prepared Reader::prepare(const TextInput& input) const {
  return std::move(prepare(std::span(&input, 1)).front());
}

std::vector<Prepared> Reader::prepare(std::span<const TextInput> inputs) const {
  std::vector<discourse::Reading> readings;
  for (const TextInput& input : inputs) readings.push_back(discourse::read(input));
  std::vector<discourse::WordStates> states = discourse::encode_words(encoder_, readings);
  std::vector<Prepared> texts;
  for (std::size_t i = 0; i < inputs.size(); ++i)
    analyse(texts.emplace_back(std::move(readings[i]), std::move(states[i])), inputs[i].units);
  return texts;
}

Prepared Reader::without_units(Prepared text) const {
  analyse(text, {});
  return text;
}

void Reader::analyse(Prepared& text, const std::vector<Span>& units) const {
  // The network is small: more threads would gain little.
  const ThreadLimit alone(1);
  const Body body = find_body(text.reading);
  text.left_out = body.left_out;
  if (text.phrases.empty()) {
    text.phrases = cut_into_phrases(text.reading, body.paragraphs);
    text.tagging = tagger_->tag(text.phrases, text.states);
  }
  text.given_units = !units.empty();
  text.analysis = discourse_.analyse(text.reading, text.states,
                                     {text.given_units ? units : body.paragraphs, true,
                                      discourse_.schemes.for_language(text.reading.language)});
  text.evidence = evidence_of(text, text.given_units ? units : formats::input_of(text.analysis.tree).units);
}

Evidence Reader::evidence_of(const Prepared& text, const std::vector<Span>& units) const {
  return gather_evidence(text.reading, text.states, layers_, text.analysis, units);
}

}  // namespace argmine::trees
