#include "encoder/fast/fast_network.h"

#include <omp.h>

#include <algorithm>
#include <optional>

#include "encoder/fast/attention.h"
#include "encoder/fast/float_kernels.h"
#include "encoder/fast/linear.h"
#include "support/parallel.h"

namespace argmine::encoder {
namespace {

// Enough tokens that a layer's weights come from memory once and from the cache many times.
constexpr int batch_tokens = 8 * group_rows;

class LayerNorm {
 public:
  LayerNorm(const StoredAffine& stored, const Architecture& architecture)
      : width_(architecture.width),
        epsilon_(architecture.norm_epsilon),
        gain_(padded(width_)),
        bias_(padded(width_)) {
    stored.weight.read_row(0, gain_.data());
    stored.bias.read_row(0, bias_.data());
  }

  void add_and_apply(Rows states, Rows addend, int rows) const {
    for (int row = 0; row < rows; ++row) {
      float_kernels().add_and_normalise(states[row], addend[row], gain_.data(), bias_.data(), width_,
                                        epsilon_);
    }
  }

 private:
  int width_;
  float epsilon_;
  AlignedVector<float> gain_;
  AlignedVector<float> bias_;
};

std::unique_ptr<TokenMap> make_linear(const StoredAffine& stored, Precision precision) {
  return precision == Precision::int8 ? make_int8_linear(stored) : make_float_linear(stored, precision);
}

// Calls work(first, count) for groups of rows, made smaller where that gives every thread the same share.
template <typename Work>
void for_each_group(int rows, int threads, const Work& work) {
  const int groups = round_up(divide_up(rows, group_rows), threads);
  const int size = threads == 1 ? group_rows : round_up(divide_up(rows, groups), tile_rows);
  parallel_for(divide_up(rows, size), threads, [&](std::size_t group) {
    const int first = static_cast<int>(group) * size;
    work(first, std::min(size, rows - first));
  });
}

// Sequences end to end, and the matrices that a layer works in.
struct Batch {
  Batch(std::vector<int> sequence_starts, int width)
      : starts(std::move(sequence_starts)),
        states(rows(), width),
        queries(rows(), width),
        keys(rows(), width),
        values(rows(), width),
        context(rows(), width) {}

  int rows() const { return starts.back(); }

  std::vector<int> starts;  // each sequence's first row, then the end of the last
  Matrix states, queries, keys, values, context;
};

class Layer {
 public:
  // `relative` is DeBERTa's table of positions, normalised.
  Layer(const StoredLayer& stored, const Architecture& architecture, Precision precision, Rows relative)
      : heads_(architecture.heads),
        query_(make_linear(stored.query, precision)),
        key_(make_linear(stored.key, precision)),
        value_(make_linear(stored.value, precision)),
        mix_(make_linear(stored.mix, precision)),
        feed_forward_(precision == Precision::int8
                          ? make_int8_feed_forward(stored.up, stored.down)
                          : make_float_feed_forward(stored.up, stored.down, precision)),
        attention_(architecture),
        attention_norm_(stored.attention_norm, architecture),
        output_norm_(stored.output_norm, architecture) {
    const int rows = 2 * architecture.relative_span;
    if (rows == 0) return;
    Matrix queries(rows, architecture.width), keys(rows, architecture.width);
    for_each_group(rows, 1, [&](int first, int count) {
      query_->apply(relative.from(first), count, queries.rows().from(first));
      key_->apply(relative.from(first), count, keys.rows().from(first));
    });
    attention_.set_relative(queries.rows(), keys.rows());
  }

  void apply(Batch& batch, int threads) const {
    const Rows states = batch.states.rows(), context = batch.context.rows();
    const Rows queries = batch.queries.rows(), keys = batch.keys.rows(), values = batch.values.rows();
    for_each_group(batch.rows(), threads, [&](int first, int count) {
      query_->apply(states.from(first), count, queries.from(first));
      key_->apply(states.from(first), count, keys.from(first));
      value_->apply(states.from(first), count, values.from(first));
    });
    parallel_for((batch.starts.size() - 1) * heads_, threads, [&](std::size_t item) {
      const int first = batch.starts[item / heads_];
      attention_.attend(static_cast<int>(item % heads_), batch.starts[item / heads_ + 1] - first,
                        queries.from(first), keys.from(first), values.from(first), context.from(first));
    });
    for_each_group(batch.rows(), threads, [&](int first, int count) {
      const Rows update = queries.from(first);  // The queries are no longer needed.
      mix_->apply(context.from(first), count, update);
      attention_norm_.add_and_apply(states.from(first), update, count);
      feed_forward_->apply(states.from(first), count, update);
      output_norm_.add_and_apply(states.from(first), update, count);
    });
  }

 private:
  int heads_;
  std::unique_ptr<TokenMap> query_, key_, value_, mix_, feed_forward_;
  Attention attention_;
  LayerNorm attention_norm_, output_norm_;
};

// Cuts the sequences into runs of similar size, as many for each thread. Returns where each run starts,
// then the end of the last.
std::vector<std::size_t> plan_batches(std::span<const Sequence> sequences, int threads) {
  std::size_t tokens = 0;
  for (const Sequence& sequence : sequences) tokens += sequence.size();
  const std::size_t rounds = tokens / (static_cast<std::size_t>(threads) * batch_tokens) + 1;
  const std::size_t batches = rounds * threads;
  std::vector<std::size_t> starts;
  std::size_t before = 0, current = batches;
  for (std::size_t i = 0; i < sequences.size(); before += sequences[i++].size()) {
    const std::size_t batch = (before + sequences[i].size() / 2) * batches / tokens;
    if (batch != current) starts.push_back(i);
    current = batch;
  }
  starts.push_back(sequences.size());
  return starts;
}

class FastNetwork final : public Network {
 public:
  FastNetwork(const Checkpoint& checkpoint, const Options& options, std::vector<int> wanted)
      : checkpoint_(checkpoint),
        precision_(options.precision == Precision::automatic ? fastest_precision() : options.precision),
        threads_(thread_count(options.threads)),
        wanted_(architecture().resolve_layers(std::move(wanted))),
        embeddings_(checkpoint.embeddings()),
        embedding_norm_(embeddings_.norm, architecture()),
        layers_(std::ranges::max(wanted_)) {
    Matrix relative = relative_table();
    parallel_for(layers_.size(), threads_, [&](std::size_t i) {
      layers_[i].emplace(checkpoint_.layer(static_cast<int>(i)), architecture(), precision_, relative.rows());
    });
  }

  std::vector<States> run(std::span<const Sequence> sequences) const override {
    for (const Sequence& sequence : sequences) check_sequence(sequence, architecture());
    std::vector<States> results(sequences.size(), States(wanted_.size()));
    const int threads = omp_in_parallel() != 0 ? 1 : threads_;
    const std::vector<std::size_t> starts = plan_batches(sequences, threads);
    // Threads that have a batch each never wait for one another. Too few sequences for that, or for an even
    // split, go in one batch, and the threads share each of its steps.
    if (threads > 1 && sequences.size() < 4 * static_cast<std::size_t>(threads)) {
      if (!sequences.empty()) run_batch(sequences, threads, results.data());
    } else {
      parallel_for(starts.size() - 1, threads, [&](std::size_t i) {
        run_batch(sequences.subspan(starts[i], starts[i + 1] - starts[i]), 1, &results[starts[i]]);
      });
    }
    return results;
  }

  const Architecture& architecture() const override { return checkpoint_.architecture(); }
  Precision precision() const override { return precision_; }

 private:
  Matrix relative_table() const {
    const int rows = embeddings_.relative.rows();
    Matrix table(rows, architecture().width);
    for (int row = 0; row < rows; ++row) embeddings_.relative.read_row(row, table.rows()[row]);
    if (architecture().normalise_relative) {
      Matrix zeros(rows, architecture().width);
      LayerNorm(embeddings_.relative_norm, architecture()).add_and_apply(table.rows(), zeros.rows(), rows);
    }
    return table;
  }

  // The tables stay in the mapped file, so only the rows in use are ever read.
  void embed(const Sequence& sequence, Rows out) const {
    const Architecture& model = architecture();
    Matrix scratch(2, model.width);
    const Rows position = scratch.rows(), segment = scratch.rows().from(1);
    for (int i = 0; i < sequence.size(); ++i) {
      embeddings_.words.read_row(sequence.ids[i], out[i]);
      if (model.absolute_positions) embeddings_.positions.read_row(model.first_position + i, position.data);
      if (model.segments > 0) {
        embeddings_.segments.read_row(sequence.segment(i), segment.data);
        for (int k = 0; k < model.width; ++k) out[i][k] += segment.data[k];
      }
      embedding_norm_.add_and_apply(out.from(i), position, 1);
    }
  }

  void run_batch(std::span<const Sequence> sequences, int threads, States* results) const {
    const int width = architecture().width;
    std::vector<int> starts = {0};
    for (const Sequence& sequence : sequences) starts.push_back(starts.back() + sequence.size());
    Batch batch(starts, width);
    const Rows states = batch.states.rows();
    for (std::size_t i = 0; i < sequences.size(); ++i) embed(sequences[i], states.from(starts[i]));
    for (int depth = 0; depth <= static_cast<int>(layers_.size()); ++depth) {
      if (depth > 0) layers_[depth - 1]->apply(batch, threads);
      for (std::size_t slot = 0; slot < wanted_.size(); ++slot) {
        for (std::size_t i = 0; i < sequences.size() && wanted_[slot] == depth; ++i) {
          std::vector<float>& out = results[i][slot];
          out.reserve(sequences[i].ids.size() * width);
          for (int row = starts[i]; row < starts[i + 1]; ++row)
            out.insert(out.end(), states[row], states[row] + width);
        }
      }
    }
  }

  Checkpoint checkpoint_;
  Precision precision_;
  int threads_;
  std::vector<int> wanted_;
  StoredEmbeddings embeddings_;
  LayerNorm embedding_norm_;
  std::vector<std::optional<Layer>> layers_;  // optional only so that threads can build them in place
};

}  // namespace

Precision fastest_precision() {
  if (has_bfloat16_tiles()) return Precision::bfloat16;
  // The baseline kernels, for CPUs before AVX2, have no instruction that multiplies bytes.
  return all_float_kernels().size() > 1 ? Precision::int8 : Precision::float32;
}

std::unique_ptr<Network> open_fast_network(const Checkpoint& checkpoint, const Options& options,
                                           std::vector<int> layers) {
  return std::make_unique<FastNetwork>(checkpoint, options, std::move(layers));
}

}  // namespace argmine::encoder
