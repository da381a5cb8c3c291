#pragma once

#include <optional>
#include <string>
#include <vector>

#include "argmine/argument_tree.h"
#include "discourse/model.h"
#include "trees/crf/evidence.h"
#include "trees/essay/tagger.h"

namespace argmine::trees {

// A text after the encoder, the discourse parser and the essay model: all that does not depend on the tree
// model's weights.
struct Prepared {
  discourse::Reading reading;
  discourse::WordStates states;
  discourse::Analysis analysis;
  std::vector<Phrase> phrases;
  Tagging tagging;
  std::vector<LeftOut> left_out;  // the paragraphs that do not argue
  bool given_units = false;
  Evidence evidence;  // of the given units, or else of the discourse units
};

// The stages before the tree model, with the one encoder that they share.
class Reader {
 public:
  // Opens the discourse model that the recipe names. `encoder` is the tree model's, if it has one. Without
  // a `tagger` it takes the shipped essay model: `base` with the discourse model `base`, else `lite`.
  Reader(const learning::Recipe& recipe, std::optional<encoder::EncoderName> encoder, const Options& options,
         encoder::Cache cache, std::optional<Tagger> tagger = {});

  Prepared prepare(const TextInput& input) const;
  std::vector<Prepared> prepare(std::span<const TextInput> inputs) const;
  // The same text as if its units had not been given, without a second encoder pass.
  Prepared without_units(Prepared text) const;
  Evidence evidence_of(const Prepared& text, const std::vector<Span>& units) const;

  const Tagger& tagger() const { return *tagger_; }
  const encoder::SpanEncoder& encoder() const { return encoder_; }
  // A tree model's weights fit the one discourse model that it was trained with, and it stores these marks of
  // that.
  Json discourse_marks() const;
  bool has_discourse_of(const Json& marks) const;

 private:
  Reader(const learning::StoredModel& stored, const learning::Recipe& recipe);
  void analyse(Prepared& text, const std::vector<Span>& units) const;
  std::string checksum() const;

  discourse::Model discourse_;
  learning::Weights weights_;  // the discourse model's
  std::string digest_;
  std::vector<int> layers_;
  std::shared_ptr<const Tagger> tagger_;
  encoder::SpanEncoder encoder_;
};

}  // namespace argmine::trees
