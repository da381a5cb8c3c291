#include "papers/dbap/unit_encoder.h"

#include <algorithm>
#include <set>

#include "encoder/cached_encoder.h"
#include "encoder/checkpoint.h"
#include "encoder/network.h"
#include "encoder/vectors.h"
#include "formats/trees/unit_text.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::trees::dbap {
namespace {

encoder::Sequence pieces_of(const encoder::Tokenizer& tokenizer, const std::string& unit,
                            std::size_t longest) {
  std::vector<int> ids = tokenizer.tokenize(unit).ids;
  ids.resize(std::min(ids.size(), longest - tokenizer.frame({}).ids.size()));
  return tokenizer.frame(ids);
}

// Gives each text two states in place of its tokens': that of [CLS], and the mean of all. As an Encoder it
// can go behind the cache.
class PoolingEncoder final : public encoder::Encoder {
 public:
  PoolingEncoder(const encoder::Snapshot& snapshot, const Options& options, const std::vector<int>& layers,
                 std::size_t longest)
      : name_(snapshot.name),
        tokenizer_(snapshot.folder),
        network_(encoder::open_network(encoder::Checkpoint(snapshot.folder), options, layers)),
        longest_(longest) {}

  std::vector<encoder::Encoding> encode(std::span<const std::string> texts) const override {
    std::vector<encoder::Sequence> sequences;
    for (const std::string& text : texts) sequences.push_back(pieces_of(tokenizer_, text, longest_));
    std::vector<encoder::Encoding> encodings;
    for (const encoder::States& states : network_->run(sequences)) {
      encoder::Encoding& encoding = encodings.emplace_back(std::vector<Span>(2));
      for (const std::vector<float>& layer : states) {
        std::vector<float>& pooled = encoding.states.emplace_back(layer.begin(), layer.begin() + width());
        encoder::append(pooled, encoder::mean_of_rows(layer, width(), {0, layer.size() / width()}));
      }
    }
    return encodings;
  }

  int width() const override { return network_->architecture().width; }
  encoder::EncoderName name() const override { return name_; }
  Precision precision() const override { return network_->precision(); }

 private:
  encoder::EncoderName name_;
  encoder::Tokenizer tokenizer_;
  std::unique_ptr<encoder::Network> network_;
  std::size_t longest_;
};

}  // namespace

int last_frozen_layer(const learning::Recipe& recipe, const std::vector<int>& layers) {
  return std::min(recipe.integer("encoder.first_tuned_layer") - 1, std::ranges::min(layers));
}

UnitEncoder::UnitEncoder(const learning::Recipe& recipe, const encoder::EncoderName& name,
                         const Options& options, encoder::Cache cache)
    : snapshot_(encoder::fetch_encoder(name, options)), threads_(options.threads), settings_(recipe) {
  const encoder::Architecture architecture = encoder::read_architecture(snapshot_.folder / "config.json");
  const std::vector<int> layers = architecture.resolve_layers(recipe.integers("encoder.layers"));
  const int longest_asked = recipe.integer("encoder.longest", 8, 512);
  longest_ = std::min(longest_asked, architecture.max_tokens);
  if (settings_.tuning != Tuning::frozen) {
    tokenizer_.emplace(snapshot_.folder);
    Options exact = options;
    exact.precision = Precision::float32;  // as the layers above are
    if (const int frozen = last_frozen_layer(recipe, layers); frozen >= 0)
      lower_ = encoder::open_network(encoder::Checkpoint(snapshot_.folder), exact, {frozen});
  } else if (settings_.pooling == Pooling::mean_in_text) {
    const std::set<int> rising(layers.begin(), layers.end());
    in_text_ = {snapshot_.name, options, {rising.begin(), rising.end()}, cache};
  } else {
    std::unique_ptr<encoder::Encoder> alone =
        std::make_unique<PoolingEncoder>(snapshot_, options, layers, longest_);
    if (cache == encoder::Cache::on) {
      alone =
          encoder::with_cache(std::move(alone), snapshot_, layers,
                              encoder::encodings_folder() / fmt::format("pooled-{}", longest_asked), options);
    }
    alone_ = std::move(alone);
  }
}

void UnitEncoder::encode(std::span<Example> examples) const {
  ProgressBar bar("encoding", examples.size());
  parallel_for(examples.size(), threads_, [&](std::size_t i) {
    Example& example = examples[i];
    if (tokenizer_) {
      for (const std::string& unit : formats::unit_lines(example))
        example.pieces.push_back(pieces_of(*tokenizer_, unit, longest_));
      for (encoder::States& states : lower_ ? lower_->run(example.pieces) : std::vector<encoder::States>())
        example.lower.push_back(std::move(states.front()));
    } else if (alone_) {
      encode_alone(example);
    } else {
      encode_in_text(example);
    }
    bar.advance();
  });
}

void UnitEncoder::encode_alone(Example& example) const {
  const std::size_t width = alone_->width();
  for (const encoder::Encoding& encoding : alone_->encode(formats::unit_lines(example))) {
    for (const std::vector<float>& layer : encoding.states) {
      const auto state = std::span(layer).subspan(settings_.pooling == Pooling::cls ? 0 : width, width);
      example.vectors.insert(example.vectors.end(), state.begin(), state.end());
    }
  }
}

void UnitEncoder::encode_in_text(Example& example) const {
  const discourse::Reading reading = discourse::read({.text = example.text});
  const discourse::WordStates states = discourse::encode_words(in_text_, reading);
  for (const DiscourseUnit& unit : example.units) {
    for (const int layer : states.layers)
      encoder::append(example.vectors, states.mean(reading.words_in(unit.span), layer));
  }
}

}  // namespace argmine::trees::dbap
