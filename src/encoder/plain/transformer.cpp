#include "encoder/plain/transformer.h"

#include "support/errors.h"

namespace argmine::encoder {
namespace {

using torch::Tensor;

Tensor to_tensor(const StoredMatrix& stored) {
  Tensor tensor = torch::empty({stored.rows(), stored.columns()});
  float* values = tensor.data_ptr<float>();
  for (std::int64_t row = 0; row < stored.rows(); ++row)
    stored.read_row(static_cast<int>(row), values + row * stored.columns());
  stored.release();
  return tensor;
}

class Linear : public torch::nn::Module {
 public:
  Linear(const StoredAffine& stored, bool trained)
      : weight_(register_parameter("weight", to_tensor(stored.weight), trained)),
        bias_(register_parameter("bias", to_tensor(stored.bias).flatten(), trained)) {}

  void add_lora(const Tuning& tuning) {
    const double bound = 1 / std::sqrt(static_cast<double>(weight_.size(1)));
    lora_a_ =
        register_parameter("lora_a", torch::empty({tuning.rank, weight_.size(1)}).uniform_(-bound, bound));
    lora_b_ = register_parameter("lora_b", torch::zeros({weight_.size(0), tuning.rank}));
    lora_scale_ = tuning.alpha / tuning.rank;
  }

  Tensor forward(const Tensor& x) const {
    const Tensor y = torch::linear(x, weight_, bias_);
    return lora_a_.defined() ? y + torch::linear(torch::linear(x, lora_a_) * lora_scale_, lora_b_) : y;
  }

 private:
  Tensor weight_, bias_, lora_a_, lora_b_;
  double lora_scale_ = 0;
};

class Norm : public torch::nn::Module {
 public:
  Norm(const StoredAffine& stored, const Architecture& model, bool trained)
      : weight_(register_parameter("weight", to_tensor(stored.weight).flatten(), trained)),
        bias_(register_parameter("bias", to_tensor(stored.bias).flatten(), trained)),
        epsilon_(model.norm_epsilon) {}

  Tensor forward(const Tensor& x) const {
    return torch::layer_norm(x, weight_.sizes(), weight_, bias_, epsilon_);
  }

 private:
  Tensor weight_, bias_;
  double epsilon_;
};

// What every layer's attention needs to know about a batch.
struct Context {
  Tensor padding;         // sequences x 1 x 1 x tokens, true where a key is padding
  Tensor relative_table;  // DeBERTa's rows that the batch can reach
  Tensor relative_rows;   // tokens x tokens: which of them a query and a key use
};

}  // namespace

class Transformer::Embeddings : public torch::nn::Module {
 public:
  Embeddings(const StoredEmbeddings& stored, const Architecture& model, bool trained)
      : model_(model),
        words_(register_parameter("words", to_tensor(stored.words), trained)),
        norm_(register_module("norm", std::make_shared<Norm>(stored.norm, model, trained))) {
    if (model.absolute_positions)
      positions_ = register_parameter("positions", to_tensor(stored.positions), trained);
    if (model.segments > 0) segments_ = register_parameter("segments", to_tensor(stored.segments), trained);
    if (model.relative_span > 0)
      relative_ = register_parameter("relative", to_tensor(stored.relative), trained);
    if (model.normalise_relative) {
      relative_norm_ =
          register_module("relative_norm", std::make_shared<Norm>(stored.relative_norm, model, trained));
    }
  }

  torch::Device device() const { return words_.device(); }

  Tensor forward(const TokenBatch& batch) const {
    Tensor x = torch::embedding(words_, batch.ids);
    if (segments_.defined()) x = x + torch::embedding(segments_, batch.segments);
    if (positions_.defined()) x = x + positions_.narrow(0, model_.first_position, batch.ids.size(1));
    return torch::dropout(norm_->forward(x), model_.hidden_dropout, is_training());
  }

  Context context(const TokenBatch& batch) const {
    Context context{.padding = batch.real.logical_not().unsqueeze(1).unsqueeze(1)};
    if (!relative_.defined()) return context;
    const auto tokens = static_cast<int>(batch.ids.size(1));
    std::vector<std::int64_t> rows;
    for (int distance = 1 - tokens; distance < tokens; ++distance)
      rows.push_back(model_.relative_row(distance));
    const Tensor places = torch::arange(tokens, device());
    context.relative_rows =
        (torch::tensor(rows).to(device()) - rows.front()).take(places.unsqueeze(1) - places + (tokens - 1));
    context.relative_table = relative_.slice(0, rows.front(), rows.back() + 1);
    if (relative_norm_) context.relative_table = relative_norm_->forward(context.relative_table);
    return context;
  }

 private:
  Architecture model_;
  Tensor words_, positions_, segments_, relative_;
  std::shared_ptr<Norm> norm_, relative_norm_;
};

class Transformer::Layer : public torch::nn::Module {
 public:
  Layer(const StoredLayer& stored, const Architecture& model, const Tuning& tuning) : model_(model) {
    const bool trained = tuning.kind == Tuning::Kind::whole;
    query_ = register_module("query", std::make_shared<Linear>(stored.query, trained));
    key_ = register_module("key", std::make_shared<Linear>(stored.key, trained));
    value_ = register_module("value", std::make_shared<Linear>(stored.value, trained));
    mix_ = register_module("mix", std::make_shared<Linear>(stored.mix, trained));
    attention_norm_ =
        register_module("attention_norm", std::make_shared<Norm>(stored.attention_norm, model, trained));
    up_ = register_module("up", std::make_shared<Linear>(stored.up, trained));
    down_ = register_module("down", std::make_shared<Linear>(stored.down, trained));
    output_norm_ = register_module("output_norm", std::make_shared<Norm>(stored.output_norm, model, trained));
    if (tuning.kind == Tuning::Kind::lora) {
      query_->add_lora(tuning);
      value_->add_lora(tuning);
    }
  }

  Tensor forward(const Tensor& x, const Context& context) const {
    const Tensor attended = attention_norm_->forward(x + dropout(mix_->forward(attend(x, context))));
    return output_norm_->forward(attended + dropout(down_->forward(torch::gelu(up_->forward(attended)))));
  }

 private:
  Tensor dropout(const Tensor& x) const { return torch::dropout(x, model_.hidden_dropout, is_training()); }

  // ... x tokens x width becomes ... x heads x tokens x head width.
  Tensor by_head(const Tensor& x) const {
    return x.unflatten(-1, {model_.heads, model_.head_width()}).transpose(-3, -2);
  }

  // DeBERTa's content-to-position and position-to-content terms.
  Tensor relative_scores(const Tensor& queries, const Tensor& keys, const Context& context) const {
    const Tensor table = dropout(context.relative_table);
    const Tensor rows = context.relative_rows.expand({queries.size(0), queries.size(1), -1, -1});
    return torch::matmul(queries, by_head(key_->forward(table)).mT()).gather(-1, rows) +
           torch::matmul(by_head(query_->forward(table)), keys.mT()).gather(-2, rows);
  }

  Tensor attend(const Tensor& x, const Context& context) const {
    const Tensor queries = by_head(query_->forward(x)), keys = by_head(key_->forward(x)),
                 values = by_head(value_->forward(x));
    Tensor mask = context.padding.logical_not();
    if (context.relative_table.defined()) {
      mask = (relative_scores(queries, keys, context) * model_.score_scale())
                 .masked_fill(context.padding, -std::numeric_limits<double>::infinity());
    }
    const double dropped = is_training() ? model_.attention_dropout : 0;
    return torch::scaled_dot_product_attention(queries, keys, values, mask, dropped, false,
                                               model_.score_scale())
        .transpose(1, 2)
        .flatten(2);
  }

  Architecture model_;
  std::shared_ptr<Linear> query_, key_, value_, mix_, up_, down_;
  std::shared_ptr<Norm> attention_norm_, output_norm_;
};

Transformer::Transformer(const Checkpoint& checkpoint, int depth, const Tuning& tuning)
    : architecture_(checkpoint.architecture()) {
  depth = architecture_.resolve_layers({depth}).front();
  if (tuning.kind == Tuning::Kind::lora && tuning.rank < 1)
    throw bad_input("LoRA's rank must be at least 1, not {}", tuning.rank);
  if (tuning.first_layer < 0 || tuning.first_layer > depth) {
    throw bad_input("tuning cannot start at layer {}: {} layers are loaded", tuning.first_layer, depth);
  }
  const bool from_the_start = tuning.kind == Tuning::Kind::whole && tuning.first_layer == 0;
  embeddings_ = register_module(
      "embeddings", std::make_shared<Embeddings>(checkpoint.embeddings(), architecture_, from_the_start));
  for (int number = 1; number <= depth; ++number) {
    const Tuning own = number >= tuning.first_layer ? tuning : Tuning{};
    layers_.push_back(
        register_module(fmt::format("layer{}", number),
                        std::make_shared<Layer>(checkpoint.layer(number - 1), architecture_, own)));
  }
}

TokenBatch Transformer::pad(std::span<const Sequence> sequences) const {
  int longest = 1;
  for (const Sequence& sequence : sequences) {
    check_sequence(sequence, architecture_);
    longest = std::max(longest, sequence.size());
  }
  Tensor all = torch::zeros({3, std::ssize(sequences), longest}, torch::kInt64);
  auto cells = all.accessor<std::int64_t, 3>();
  for (int row = 0; row < std::ssize(sequences); ++row) {
    for (int i = 0; i < sequences[row].size(); ++i) {
      cells[0][row][i] = sequences[row].ids[i];
      cells[1][row][i] = sequences[row].segment(i);
      cells[2][row][i] = 1;
    }
  }
  all = all.to(embeddings_->device());
  return {all[0], all[1], all[2].to(torch::kBool)};
}

std::vector<Tensor> Transformer::forward(const TokenBatch& batch) const {
  return forward(batch, 0, embeddings_->forward(batch));
}

std::vector<Tensor> Transformer::forward(const TokenBatch& batch, int known, const Tensor& states) const {
  const Context context = embeddings_->context(batch);
  std::vector<Tensor> all(known);
  all.push_back(states);
  for (std::size_t layer = known; layer < layers_.size(); ++layer)
    all.push_back(layers_[layer]->forward(all.back(), context));
  return all;
}

}  // namespace argmine::encoder
