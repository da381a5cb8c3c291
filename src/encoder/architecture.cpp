#include "encoder/architecture.h"

#include <algorithm>
#include <cmath>

#include "support/errors.h"
#include "support/files.h"
#include "support/json.h"

namespace argmine::encoder {
namespace {

constexpr int largest_size = 1 << 24;

int size_setting(const Json& config, const char* key, int least = 1) {
  const Json* value = find_member(config, key);
  if (value == nullptr || !value->is_number_integer() || *value < least || *value > largest_size) {
    throw bad_input("'{}' must be a whole number from {} to {}", key, least, largest_size);
  }
  return value->get<int>();
}

template <typename T>
T setting(const Json& config, const char* key, const T& usual) {
  const Json* value = find_member(config, key);
  try {
    return value == nullptr ? usual : value->get<T>();
  } catch (const Json::exception&) {
    throw bad_input("'{}' has the wrong type", key);
  }
}

// `usual` is what transformers takes when the file is silent.
void require(const Json& config, const char* key, const Json& supported, const Json& usual) {
  const Json* given = find_member(config, key);
  const Json& value = given == nullptr ? usual : *given;
  if (value != supported)
    throw bad_input("{} = {} is not supported, only {}", key, value.dump(), supported.dump());
}

void read_relative_attention(const Json& config, Architecture& model) {
  require(config, "share_att_key", true, false);
  const std::string terms = setting(config, "pos_att_type", Json()).dump();
  if (terms.find("c2p") == std::string::npos || terms.find("p2c") == std::string::npos) {
    throw bad_input("pos_att_type = {} is not supported, only c2p with p2c", terms);
  }
  const int distance = setting(config, "max_relative_positions", -1) < 1
                           ? model.max_tokens
                           : size_setting(config, "max_relative_positions");
  if (setting(config, "position_buckets", -1) < 1) {
    model.relative_span = distance;
  } else {
    model.relative_span = size_setting(config, "position_buckets", 2);
    model.max_distance = distance;
    if (distance - 1 <= model.relative_span / 2)
      throw bad_input("'position_buckets' is too large for the positions");
  }
  model.normalise_relative =
      setting<std::string>(config, "norm_rel_ebd", "").find("layer_norm") != std::string::npos;
}

Architecture parse(const Json& config) {
  const auto type = setting<std::string>(config, "model_type", "");
  const bool is_roberta = type == "roberta" || type == "xlm-roberta";
  Architecture model;
  model.is_deberta = type == "deberta-v2";
  if (type != "bert" && !is_roberta && !model.is_deberta) {
    throw bad_input("the model type '{}' is not supported; use bert, roberta, xlm-roberta or deberta-v2",
                    type);
  }
  model.vocabulary = size_setting(config, "vocab_size");
  model.width = size_setting(config, "hidden_size");
  model.inner_width = size_setting(config, "intermediate_size");
  model.layers = size_setting(config, "num_hidden_layers");
  model.heads = size_setting(config, "num_attention_heads");
  model.segments = size_setting(config, "type_vocab_size", 0);
  model.first_position = is_roberta ? size_setting(config, "pad_token_id", 0) + 1 : 0;
  model.max_tokens =
      size_setting(config, "max_position_embeddings", model.first_position + 8) - model.first_position;
  model.norm_epsilon = setting(config, "layer_norm_eps", model.is_deberta ? 1e-7F : 1e-12F);
  model.hidden_dropout = setting(config, "hidden_dropout_prob", 0.1F);
  model.attention_dropout = setting(config, "attention_probs_dropout_prob", 0.1F);
  if (model.width % model.heads != 0)
    throw bad_input("'hidden_size' is not a multiple of 'num_attention_heads'");
  require(config, "hidden_act", "gelu", "gelu");
  require(config, "is_decoder", false, false);
  if (!model.is_deberta) {
    require(config, "position_embedding_type", "absolute", "absolute");
    return model;
  }
  require(config, "embedding_size", model.width, model.width);
  require(config, "attention_head_size", model.head_width(), model.head_width());
  require(config, "conv_kernel_size", 0, 0);
  require(config, "relative_attention", true, false);
  model.absolute_positions = setting(config, "position_biased_input", true);
  read_relative_attention(config, model);
  return model;
}

}  // namespace

float Architecture::score_scale() const {
  const int terms = relative_span > 0 ? 3 : 1;
  return 1 / std::sqrt(static_cast<float>(terms * head_width()));
}

int Architecture::relative_row(int distance) const {
  const int exact = relative_span / 2;
  if (max_distance > 0 && std::abs(distance) > exact) {
    // In float32 and in this order, as transformers has it, so that the ceiling falls on the same side.
    const auto middle = static_cast<float>(exact);
    const float share = std::log(static_cast<float>(std::abs(distance)) / middle) /
                        std::log(static_cast<float>(max_distance - 1) / middle);
    const int bucket = static_cast<int>(std::ceil(share * (middle - 1))) + exact;
    distance = distance < 0 ? -bucket : bucket;
  }
  return std::clamp(distance + relative_span, 0, 2 * relative_span - 1);
}

std::vector<int> Architecture::resolve_layers(std::vector<int> wanted) const {
  if (wanted.empty()) throw bad_input("no layer of the encoder was asked for");
  for (int& layer : wanted) {
    if (layer > layers || layer < -layers - 1) {
      throw bad_input("there is no layer {}: the encoder has {} layers", layer, layers);
    }
    if (layer < 0) layer += layers + 1;
  }
  return wanted;
}

Architecture read_architecture(const fs::path& config_file) {
  const std::string text = read_bytes(config_file);
  return at_place(config_file.string(), [&] { return parse(parse_json(text)); });
}

}  // namespace argmine::encoder
