#include "encoder/fast/fast_network.h"

#include <algorithm>
#include <optional>

#include "encoder/fast/float_kernels.h"
#include "encoder/fast/layer.h"
#include "support/parallel.h"

namespace argmine::encoder {
namespace {

// Enough tokens that a layer's weights come from memory once and from the cache many times.
constexpr int batch_tokens = 8 * group_rows;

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
      const auto index = static_cast<int>(i);
      const StoredAffine input_norm =
          index == 0 ? embeddings_.norm : checkpoint_.layer(index - 1).output_norm;
      layers_[i].emplace(checkpoint_.layer(index), input_norm, architecture(), precision_, relative.rows());
    });
  }

  std::vector<States> run(std::span<const Sequence> sequences) const override {
    std::vector<Span> whole;
    whole.reserve(sequences.size());
    for (const Sequence& sequence : sequences) whole.push_back({0, sequence.ids.size()});
    return run_at(sequences, whole);
  }

  std::vector<States> run_at(std::span<const Sequence> sequences, std::span<const Span> kept) const override {
    check_stretches(sequences, kept);
    for (const Sequence& sequence : sequences) check_sequence(sequence, architecture());
    std::vector<States> results(sequences.size(), States(wanted_.size()));
    const int threads = threads_available(threads_);
    // Threads that have a batch each never wait for one another. With too few sequences to split evenly,
    // they share each step of each batch instead.
    const bool share = sequences.size() < 4 * static_cast<std::size_t>(threads);
    const std::vector<std::size_t> starts = plan_batches(sequences, share ? 1 : threads);
    const auto run_one = [&](std::size_t i) {
      const std::size_t count = starts[i + 1] - starts[i];
      run_batch(sequences.subspan(starts[i], count), kept.subspan(starts[i], count), share ? threads : 1,
                &results[starts[i]]);
    };
    parallel_for(starts.size() - 1, share ? 1 : threads, run_one);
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

  void run_batch(std::span<const Sequence> sequences, std::span<const Span> kept, int threads,
                 States* results) const {
    const int width = architecture().width;
    std::vector<int> starts = {0};
    for (const Sequence& sequence : sequences) starts.push_back(starts.back() + sequence.size());
    Batch batch(starts, width);
    const Rows states = batch.states.rows();
    for (std::size_t i = 0; i < sequences.size(); ++i) embed(sequences[i], states.from(starts[i]));
    for (int depth = 0; depth <= static_cast<int>(layers_.size()); ++depth) {
      const bool last = depth > 0 && depth == static_cast<int>(layers_.size());
      if (depth > 0) layers_[depth - 1]->apply(batch, threads, last ? kept : std::span<const Span>());
      for (std::size_t slot = 0; slot < wanted_.size(); ++slot) {
        int gathered = 0;
        for (std::size_t i = 0; i < sequences.size() && wanted_[slot] == depth; ++i) {
          std::vector<float>& out = results[i][slot];
          out.reserve(kept[i].size() * width);
          for (std::size_t token = kept[i].start; token < kept[i].end; ++token) {
            const float* state = states[last ? gathered++ : starts[i] + static_cast<int>(token)];
            out.insert(out.end(), state, state + width);
          }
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
  // The baseline kernels, for Arm and for CPUs before AVX2, have no instruction that multiplies bytes.
  return all_float_kernels().size() > 1 ? Precision::int8 : Precision::float32;
}

std::unique_ptr<Network> open_fast_network(const Checkpoint& checkpoint, const Options& options,
                                           std::vector<int> layers) {
  return std::make_unique<FastNetwork>(checkpoint, options, std::move(layers));
}

}  // namespace argmine::encoder
