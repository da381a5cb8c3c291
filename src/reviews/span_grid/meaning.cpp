#include "reviews/span_grid/meaning.h"

#include <algorithm>
#include <cmath>

#include "arrays/operations.h"
#include "support/interrupt.h"
#include "support/parallel.h"

namespace argmine::reviews {
namespace {

using arrays::Array;
using arrays::Index;
using arrays::Pooling;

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

// Fills row `i` of the token channels. `best` holds how well each of its sentence's tokens is matched in each
// rebuttal sentence, and `matched` how well each rebuttal token is matched in it.
void fill_token_channels(std::size_t i, std::span<const float> best, std::span<const float> matched,
                         const Tokens& tokens, std::vector<Table>& channels) {
  constexpr float smoothing = 0.1F;
  const std::span<const Index> starts = std::span(tokens.starts).subspan(channels[1].rows);
  const std::size_t columns = channels[1].columns;
  const std::span<const float> own(tokens.weights.data() + tokens.starts[i],
                                   tokens.starts[i + 1] - tokens.starts[i]);
  for (std::size_t j = 0; j < columns; ++j) {
    float row_sum = 0, row_weight = smoothing, close = 0;
    for (std::size_t a = 0; a < own.size(); ++a) {
      const float cosine = best[j * own.size() + a];
      row_sum += own[a] * cosine * cosine;
      row_weight += own[a];
      close += cosine > close_cosine ? own[a] : 0;
    }
    float column_sum = 0, column_weight = smoothing;
    for (Index b = starts[j]; b < starts[j + 1]; ++b) {
      column_sum += tokens.weights[b] * matched[b - starts[0]] * matched[b - starts[0]];
      column_weight += tokens.weights[b];
    }
    channels[1](i, j) = 3 * row_sum / row_weight;
    channels[2](i, j) = 3 * column_sum / column_weight;
    channels[3](i, j) = close > 0 ? std::log1p(close) : 0;
  }
}

// Every token of the review meets every token of the rebuttal, a block at a time, so that memory grows with
// the length and not with its square.
void match_tokens(const Array& units, const Tokens& tokens, std::vector<Table>& channels) {
  constexpr Index tokens_at_once = 512;
  const std::size_t review = channels[1].rows, rebuttal = channels[1].columns;
  const std::span<const Index> starts = std::span(tokens.starts).subspan(review);
  std::vector<Array> blocks;  // of the rebuttal's tokens
  for (Index first = starts[0]; first < units.rows(); first += tokens_at_once)
    blocks.push_back(as_weight(row_slice(units, first, std::min(first + tokens_at_once, units.rows()))));
  arrays::Indexes owners;
  for (std::size_t j = 0; j < rebuttal; ++j) owners.resize(starts[j + 1] - starts[0], static_cast<Index>(j));
  parallel_for(review, ThreadLimit::current(), [&](std::size_t i) {
    const Index count = tokens.starts[i + 1] - tokens.starts[i];
    std::vector<float> best(rebuttal * count), matched(owners.size());
    for (Index from = 0; from < count; from += tokens_at_once) {
      check_interrupt();
      const Array own = row_slice(units, tokens.starts[i] + from,
                                  tokens.starts[i] + std::min(count, from + tokens_at_once));
      for (Index first = 0; const Array& block : blocks) {
        const Array cosines = linear(own, block), down = pool_rows(cosines, Pooling::max);
        for (Index b = 0; b < block.rows(); ++b)
          matched[first + b] = std::max(matched[first + b], down.row(0)[b]);
        for (Index a = 0; a < own.rows(); ++a) {
          for (Index b = 0, end = 0; b < block.rows(); b = end) {
            const Index j = owners[first + b];
            end = std::min(block.rows(), starts[j + 1] - starts[0] - first);
            float highest = best[j * count + from + a];
            for (Index k = b; k < end; ++k) highest = std::max(highest, cosines.row(a)[k]);
            best[j * count + from + a] = highest;
          }
        }
        first += block.rows();
      }
    }
    fill_token_channels(i, best, matched, tokens, channels);
  });
}

// For each sentence, its paragraph's unit vector.
Array paragraph_vectors(const Reading& reading, const Array& sums) {
  arrays::Indexes paragraphs;
  for (const ReadSide& side : reading) {
    const Index offset = std::ssize(paragraphs);
    for (const Sentence& sentence : side.outline)
      paragraphs.push_back(offset + static_cast<Index>(sentence.paragraph));
  }
  return pick_rows(unit_rows(sum_by(sums, paragraphs, sums.rows())), paragraphs);
}

Table to_table(const Array& array) {
  return {static_cast<std::size_t>(array.rows()), static_cast<std::size_t>(array.columns()), array.values()};
}

}  // namespace

Meaning read_meaning(const Reading& reading, TokenStates encoded, bool paragraphs) {
  const auto width = static_cast<Index>(encoded.width);
  const Tokens tokens = weigh_tokens(reading, std::move(encoded));
  const auto rows = static_cast<Index>(reading[review_side].size());
  const Index count = std::ssize(tokens.starts) - 1;
  const Array states = Array::view(tokens.states, tokens.starts.back(), width);
  arrays::Indexes owners;
  for (Index i = 0; i < count; ++i) owners.resize(tokens.starts[i + 1], i);
  const Array sums = sum_by(states, owners, count), means = unit_rows(sums);

  const auto cosine_to = [&](const Array& other) { return pool_columns(means * other, Pooling::sum); };
  // The first sentences are held against the last.
  const auto earlier = [&](Index steps) {
    arrays::Indexes places(count);
    for (Index i = 0; i < count; ++i) places[i] = (i + 2 * count - steps) % count;
    return pick_rows(means, places);
  };
  const Array cues = arrays::join_columns(
      {cosine_to(earlier(1)), cosine_to(earlier(2)), cosine_to(unit_rows(pool_rows(means, Pooling::sum)))});
  const auto across = [&](const Array& left, const Array& right) {
    return to_table(2 * linear(row_slice(left, 0, rows), row_slice(right, rows, count)));
  };
  Meaning meaning{
      to_table(arrays::join_columns({std::sqrt(static_cast<float>(width)) * means, 4 * cues + -1.0F})),
      {across(means, means)}};
  meaning.channels.resize(meaning_channel_count,
                          Table{reading[review_side].size(), reading[rebuttal_side].size()});
  match_tokens(unit_rows(states), tokens, meaning.channels);
  if (!paragraphs) return meaning;
  const Array wholes = paragraph_vectors(reading, sums);
  for (const auto& [left, right] : {std::pair{wholes, wholes}, {wholes, means}, {means, wholes}})
    meaning.channels.push_back(across(left, right));
  return meaning;
}

}  // namespace argmine::reviews
