#include "reviews/span_grid/meaning.h"

#include <torch/torch.h>

#include "support/interrupt.h"
#include "support/parallel.h"

namespace argmine::reviews {
namespace {

constexpr float close_cosine = 0.6F;

// The tokens of all sentences, the review's first.
struct Tokens {
  std::vector<float> states;
  std::vector<std::int64_t> starts;  // of each sentence, and the end of the last
  std::vector<float> weights;        // of the word that each lies in
};

Tokens weigh_tokens(const Reading& reading, TokenStates encoded) {
  Tokens tokens{std::move(encoded.layers.at(0)), std::move(encoded.starts)};
  auto start = tokens.starts.begin();
  for (const ReadSide& side : reading) {
    for (std::size_t i = 0; i < side.size(); ++i, ++start) {
      const std::vector<text::Word>& words = side.outline[i].words;
      std::size_t w = 0;
      for (std::int64_t t = start[0]; t < start[1]; ++t) {
        while (w + 1 < words.size() && words[w].span.end < encoded.ends[t]) ++w;
        tokens.weights.push_back(words.empty() ? 0 : side.weights[i][w] * side.weights[i][w]);
      }
    }
  }
  return tokens;
}

// The cosines of the review's tokens to the rebuttal's, computed a block of rows at a time so that memory
// grows with the length and not with its square.
class Cosines {
 public:
  Cosines(const torch::Tensor& unit_states, std::int64_t review_tokens)
      : review_(unit_states.slice(0, 0, review_tokens)), rebuttal_(unit_states.slice(0, review_tokens).t()) {}

  // Rows are asked for in order.
  const float* row(std::int64_t token) {
    constexpr std::int64_t block_rows = 256;
    if (token % block_rows == 0) block_ = review_.slice(0, token, token + block_rows).mm(rebuttal_);
    return block_.const_data_ptr<float>() + token % block_rows * block_.size(1);
  }

 private:
  torch::Tensor review_;
  torch::Tensor rebuttal_;
  torch::Tensor block_;
};

// Fills row `i` of the token channels.
void match_tokens(Cosines& cosines, std::size_t i, const Tokens& tokens, std::vector<Table>& channels) {
  constexpr float smoothing = 0.1F;
  const std::span<const std::int64_t> starts = std::span(tokens.starts).subspan(channels[1].rows);
  const std::size_t columns = channels[1].columns;
  std::vector<float> column_best(starts.back() - starts[0]);
  float row_weight = smoothing;
  for (std::int64_t a = tokens.starts[i]; a < tokens.starts[i + 1]; ++a) {
    check_interrupt();
    const float* row = cosines.row(a);
    row_weight += tokens.weights[a];
    for (std::size_t j = 0; j < columns; ++j) {
      float best = 0;
      for (std::int64_t b = starts[j] - starts[0]; b < starts[j + 1] - starts[0]; ++b) {
        best = std::max(best, row[b]);
        column_best[b] = std::max(column_best[b], row[b]);
      }
      channels[1](i, j) += tokens.weights[a] * best * best;
      channels[3](i, j) += best > close_cosine ? tokens.weights[a] : 0;
    }
  }
  for (std::size_t j = 0; j < columns; ++j) {
    float matched = 0;
    float column_weight = smoothing;
    for (std::int64_t b = starts[j]; b < starts[j + 1]; ++b) {
      matched += tokens.weights[b] * column_best[b - starts[0]] * column_best[b - starts[0]];
      column_weight += tokens.weights[b];
    }
    channels[1](i, j) *= 3 / row_weight;
    channels[2](i, j) = 3 * matched / column_weight;
    channels[3](i, j) = std::log1p(channels[3](i, j));
  }
}

torch::Tensor unit_rows(const torch::Tensor& rows) { return rows / (rows.norm(2, 1, true) + 1e-6); }

// For each sentence, its paragraph's unit vector.
torch::Tensor paragraph_vectors(const Reading& reading, const torch::Tensor& sums) {
  std::vector<std::int64_t> paragraphs;
  for (const ReadSide& side : reading) {
    const std::int64_t offset = std::ssize(paragraphs);
    for (const Sentence& sentence : side.outline)
      paragraphs.push_back(offset + static_cast<std::int64_t>(sentence.paragraph));
  }
  const torch::Tensor index = torch::tensor(paragraphs, torch::kInt64);
  return unit_rows(torch::zeros_like(sums).index_add_(0, index, sums)).index_select(0, index);
}

Table to_table(const torch::Tensor& matrix) {
  const torch::Tensor dense = matrix.contiguous();
  const float* values = dense.const_data_ptr<float>();
  return {static_cast<std::size_t>(dense.size(0)),
          static_cast<std::size_t>(dense.size(1)),
          {values, values + dense.numel()}};
}

}  // namespace

Meaning read_meaning(const Reading& reading, TokenStates encoded, bool paragraphs) {
  const auto width = static_cast<std::int64_t>(encoded.width);
  Tokens tokens = weigh_tokens(reading, std::move(encoded));
  const ThreadLimit alone(1);  // More threads would change the rounding.
  const std::size_t review_count = reading[review_side].size();
  const auto rows = static_cast<std::int64_t>(review_count);
  const auto count = static_cast<std::int64_t>(tokens.starts.size()) - 1;
  torch::Tensor states = torch::from_blob(tokens.states.data(), {tokens.starts.back(), width});

  const torch::Tensor sums = torch::zeros({count, width});
  for (std::int64_t i = 0; i < count; ++i) {
    float* sum = sums.data_ptr<float>() + i * width;
    for (std::int64_t t = tokens.starts[i]; t < tokens.starts[i + 1]; ++t)
      std::transform(sum, sum + width, &tokens.states[t * width], sum, std::plus());
  }
  const torch::Tensor means = unit_rows(sums);
  const auto cosine_to = [&](const torch::Tensor& other) { return (means * other).sum(1, true); };
  const torch::Tensor cues = torch::cat(
      {cosine_to(means.roll(1, 0)), cosine_to(means.roll(2, 0)), cosine_to(unit_rows(means.sum(0, true)))},
      1);

  Meaning meaning{to_table(torch::cat({means * std::sqrt(width), 4 * cues - 1}, 1)),
                  {to_table(2 * means.slice(0, 0, rows).mm(means.slice(0, rows).t()))}};
  meaning.channels.resize(meaning_channel_count, Table{review_count, reading[rebuttal_side].size()});
  states.div_(states.norm(2, 1, true) + 1e-6);
  Cosines cosines(states, tokens.starts[rows]);
  for (std::size_t i = 0; i < review_count; ++i) match_tokens(cosines, i, tokens, meaning.channels);
  if (!paragraphs) return meaning;
  const torch::Tensor wholes = paragraph_vectors(reading, sums);
  for (const auto& [left, right] : {std::pair{wholes, wholes}, {wholes, means}, {means, wholes}})
    meaning.channels.push_back(to_table(2 * left.slice(0, 0, rows).mm(right.slice(0, rows).t())));
  return meaning;
}

}  // namespace argmine::reviews
