#pragma once

#include <filesystem>
#include <vector>

namespace argmine::encoder {

// The shape of a transformer, from its config.json. BERT, RoBERTa, XLM-R and DeBERTa-v2/v3 share their
// layers, and differ only in how they tell positions apart.
struct Architecture {
  int vocabulary = 0;
  int width = 0;
  int inner_width = 0;  // of the feed-forward block
  int layers = 0;
  int heads = 0;
  int segments = 0;    // kinds of token type; 0 for a model with no such embedding
  int max_tokens = 0;  // in one sequence, special ones included
  float norm_epsilon = 0;
  float hidden_dropout = 0;
  float attention_dropout = 0;

  bool absolute_positions = true;
  int first_position = 0;  // RoBERTa counts from its padding id plus one

  // DeBERTa's disentangled attention. Its table has 2 x relative_span rows; 0 is ordinary attention.
  int relative_span = 0;
  int max_distance = 0;  // where logarithmic buckets end; 0 gives each distance a row of its own
  bool normalise_relative = false;
  bool is_deberta = false;

  int head_width() const { return width / heads; }
  // What attention scores are multiplied by before the softmax.
  float score_scale() const;
  // The row of the relative table for a query that stands `distance` tokens after its key.
  int relative_row(int distance) const;
  // Checks layer numbers as `open_encoder` takes them, and makes the negative ones count from the front.
  std::vector<int> resolve_layers(std::vector<int> wanted) const;
};

// An architecture or a setting that is not supported is bad input, and is named.
Architecture read_architecture(const std::filesystem::path& config_file);

}  // namespace argmine::encoder
