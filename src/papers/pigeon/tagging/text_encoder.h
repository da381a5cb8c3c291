#pragma once

#include <torch/torch.h>

#include "encoder/plain/transformer.h"
#include "learning/torch/tensors.h"
#include "papers/pigeon/tagging/reader.h"

namespace argmine::reviews::pigeon {

// The pretrained encoder as a network sees it, frozen or fine-tuned as `encoder.tuning` says. A fine-tuned
// one runs on the options' device; what it returns is always on the CPU.
class TextEncoder {
 public:
  // The reader must outlast it.
  TextEncoder(const learning::Recipe& recipe, const Reader& reader, const Options& options);

  // e_i: a row for each sentence, the mean of its tokens' states.
  torch::Tensor sentences(const Document& document) const;
  // For each sentence, a row for each token.
  std::vector<torch::Tensor> tokens(const Document& document) const;
  // A row for each sentence of one side, read together with a query in windows of that many tokens.
  torch::Tensor after_query(const std::string& query, const Document& document, std::size_t side,
                            int window) const;

  std::int64_t width() const { return static_cast<std::int64_t>(reader_.encoder().width()); }
  std::int64_t cue_count() const { return static_cast<std::int64_t>(reader_.cue_count()); }
  // Null when frozen.
  encoder::Transformer* tuned() const { return tuned_.get(); }

  // What fine-tuning has added to each weight. Float16 would round most of that away from the sums.
  learning::Weights changes() const;
  void add_changes(const learning::Weights& stored);

 private:
  std::vector<torch::Tensor> run_tuned(const Windows& windows) const;
  // The trainable weights as the checkpoint has them; zero for LoRA's, which it lacks.
  learning::Tensors published() const;

  const Reader& reader_;
  encoder::Tuning tuning_;
  std::shared_ptr<encoder::Transformer> tuned_;
};

// It shares no memory with the table.
torch::Tensor to_tensor(const Table& table);
Table to_table(const torch::Tensor& matrix);

}  // namespace argmine::reviews::pigeon
