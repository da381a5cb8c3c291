#pragma once

#include <torch/torch.h>

#include <span>
#include <vector>

#include "encoder/checkpoint.h"
#include "encoder/sequence.h"

namespace argmine::encoder {

// Which weights get gradients.
struct Tuning {
  enum class Kind { frozen, whole, lora };

  Kind kind = Kind::frozen;
  // Layers below this one stay frozen. At 0 a whole tuning takes in the embeddings; 1 is the first layer.
  int first_layer = 0;
  // LoRA (Hu et al. 2021) adds (alpha / rank) B A to each query and value projection. B starts at zero.
  int rank = 8;
  double alpha = 16;
};

// Sequences padded to one length.
struct TokenBatch {
  torch::Tensor ids;       // sequences x tokens, int64
  torch::Tensor segments;  // the same
  torch::Tensor real;      // the same, bool: false in the padding
};

// The plain path: a pretrained transformer as a libtorch module, with gradients, on any device.
//
//   auto encoder = register_module("encoder", std::make_shared<Transformer>(
//       Checkpoint(snapshot.folder), -1, Tuning{.kind = Tuning::Kind::lora}));
//   torch::Tensor states = encoder->forward(encoder->pad(sequences)).back();
//
// As with any module, dropout is on until `eval()`. The parameters that require a gradient are the only
// ones that a model needs to save.
class Transformer : public torch::nn::Module {
 public:
  // Loads the layers up to `depth`, numbered as for `open_encoder`.
  Transformer(const Checkpoint& checkpoint, int depth, const Tuning& tuning = {});

  // Checks the sequences, and puts them on the module's device.
  TokenBatch pad(std::span<const Sequence> sequences) const;
  // The embeddings and then each layer's output, each sequences x tokens x width.
  std::vector<torch::Tensor> forward(const TokenBatch& batch) const;
  // The same, but from the given states of layer `known` up. Those below it are undefined.
  std::vector<torch::Tensor> forward(const TokenBatch& batch, int known, const torch::Tensor& states) const;

  const Architecture& architecture() const { return architecture_; }

 private:
  class Embeddings;
  class Layer;

  Architecture architecture_;
  std::shared_ptr<Embeddings> embeddings_;
  std::vector<std::shared_ptr<Layer>> layers_;
};

}  // namespace argmine::encoder
