#pragma once

#include "formats/reviews/pair_record.h"
#include "papers/pigeon/tagging/graph_source.h"

namespace argmine::reviews::pigeon {

// Turns two passages into a Document, as a recipe's [encoder], [reading] and [graph] tables say. Any thread
// may use it.
class Reader {
 public:
  // `cache` keeps encodings and graphs on disk.
  Reader(const learning::Recipe& recipe, const encoder::EncoderName& name, const Options& options,
         encoder::Cache cache);

  Document read(const Passage& review, const Passage& rebuttal, formats::Labelling labelling) const;

  const FrozenEncoder& encoder() const { return encoder_; }
  std::size_t cue_count() const;

 private:
  void add(const Passage& passage, formats::Labelling labelling, Document& document) const;

  bool with_cues_;
  bool with_outline_;
  bool with_vectors_;
  std::string line_break_;
  std::size_t most_pieces_;
  FrozenEncoder encoder_;
  GraphSource graph_;  // unset for a network with no graph
};

}  // namespace argmine::reviews::pigeon
