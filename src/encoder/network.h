#pragma once

#include <memory>
#include <span>
#include <vector>

#include "argmine/options.h"
#include "argmine/passage.h"
#include "encoder/architecture.h"
#include "encoder/sequence.h"

namespace argmine::encoder {

class Checkpoint;

// For each layer asked for: tokens x width, row by row, special tokens included.
using States = std::vector<std::vector<float>>;

// The level below Encoder: a frozen transformer that takes token ids, for sentence pairs and masked tokens.
//
//   const Snapshot snapshot = fetch_encoder({"google-bert/bert-base-uncased"}, options);
//   const Tokenizer tokenizer(snapshot.folder);
//   const auto network = open_network(Checkpoint(snapshot.folder), options, {-1});
//   Sequence pair = tokenizer.frame(tokenizer.tokenize(a).ids, tokenizer.tokenize(b).ids);
//   pair.ids[3] = tokenizer.mask_id();
//   const States states = network->run({&pair, 1}).front();
class Network {
 public:
  virtual ~Network() = default;

  // A sequence's result depends neither on the others nor on the thread count. Any thread may call this.
  virtual std::vector<States> run(std::span<const Sequence> sequences) const = 0;
  // The same states, but only those of one stretch of each sequence. The fast path then spares the other
  // tokens most of the last layer.
  virtual std::vector<States> run_at(std::span<const Sequence> sequences, std::span<const Span> kept) const;

  virtual const Architecture& architecture() const = 0;
  virtual Precision precision() const = 0;
};

// The fast path on the CPU, and the plain one on any other device. `layers` is as for `open_encoder`.
std::unique_ptr<Network> open_network(const Checkpoint& checkpoint, const Options& options,
                                      std::vector<int> layers);

}  // namespace argmine::encoder
