#include "papers/pigeon/probe/exact_probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "encoder/cached_encoder.h"
#include "encoder/checkpoint.h"
#include "encoder/vectors.h"
#include "support/errors.h"

namespace argmine::reviews::pigeon {
namespace {

// Enough to keep every core's batches full, and few enough for the progress bar to move.
constexpr std::size_t tokens_at_once = 6000;

std::vector<Span> shifted(std::vector<Span> spans, std::size_t offset) {
  for (Span& span : spans) span = {span.start + offset, span.end + offset};
  return spans;
}

encoder::Sequence masked(encoder::Sequence sequence, Span word, int mask_id) {
  std::fill_n(sequence.ids.data() + word.start, word.size(), mask_id);
  return sequence;
}

// Distillation probes only some of a sentence's words.
std::string key_of(const ProbedSentence& sentence) {
  std::string key = fmt::format("{} {}", sentence.text.size(), sentence.text);
  for (const text::Word& word : sentence.words) key += fmt::format(" {}", word.span.start);
  return key + "\n";
}

float euclidean_distance(encoder::Vector a, const encoder::Vector& b) {
  for (std::size_t k = 0; k < a.size(); ++k) a[k] -= b[k];
  return std::sqrt(encoder::dot(a, a));
}

}  // namespace

struct ExactProbe::Pair {
  encoder::Sequence sequence;
  std::vector<Span> observed;  // the first sentence's words, as stretches of the sequence
  std::vector<Span> others;

  std::size_t tokens_for_a_word() const { return (1 + others.size()) * sequence.ids.size(); }
  std::size_t tokens() const { return others.empty() ? 0 : observed.size() * tokens_for_a_word(); }
};

ExactProbe::ExactProbe(const encoder::Snapshot& snapshot, Options options, encoder::Cache cache)
    : tokenizer_(snapshot.folder), mask_id_(tokenizer_.mask_id()) {
  if (options.precision == Precision::automatic) options.precision = Precision::float32;
  network_ = encoder::open_network(encoder::Checkpoint(snapshot.folder), options, {-1});
  if (cache == encoder::Cache::on)
    cache_ = {"probe", fmt::format("{} {}", encoder::identity(snapshot), static_cast<int>(options.precision)),
              options};
}

ExactProbe::Pair ExactProbe::frame(const ProbedSentence& first, const ProbedSentence& second) const {
  const encoder::Tokens a = tokenizer_.tokenize(first.text), b = tokenizer_.tokenize(second.text);
  Pair pair{tokenizer_.frame(a.ids, b.ids), shifted(pieces_of(first, a.spans), tokenizer_.first_offset()),
            shifted(pieces_of(second, b.spans), tokenizer_.second_offset(static_cast<int>(a.ids.size())))};
  if (pair.tokens() > 0 && pair.sequence.size() > network_->architecture().max_tokens) {
    throw bad_input(
        "the sentences \"{:.30}...\" and \"{:.30}...\" have {} tokens together, and the exact probe's "
        "encoder reads {} at once; shorten them, or use the fast probe",
        first.text, second.text, pair.sequence.size(), network_->architecture().max_tokens);
  }
  return pair;
}

std::size_t ExactProbe::cost(const ProbedSentence& first, const ProbedSentence& second) const {
  return frame(first, second).tokens();
}

Table ExactProbe::distances(const Pair& pair) const {
  Table table{pair.observed.size(), pair.others.size()};
  const std::size_t width = network_->architecture().width;
  const std::size_t words_at_once = 1 + tokens_at_once / pair.tokens_for_a_word();
  for (std::size_t first = 0; first < table.rows; first += words_at_once) {
    const std::size_t end = std::min(table.rows, first + words_at_once);
    std::vector<encoder::Sequence> sequences;
    std::vector<Span> kept;
    for (std::size_t k = first; k < end; ++k) {
      const encoder::Sequence first_stage = masked(pair.sequence, pair.observed[k], mask_id_);
      sequences.push_back(first_stage);
      for (const Span other : pair.others) sequences.push_back(masked(first_stage, other, mask_id_));
      kept.resize(sequences.size(), pair.observed[k]);
    }
    const std::vector<encoder::States> states = network_->run_at(sequences, kept);
    const auto word_state = [&](std::size_t i) {
      return encoder::mean_of_rows(states[i][0], width, {0, kept[i].size()});
    };
    for (std::size_t k = first, i = 0; k < end; ++k) {
      const encoder::Vector first_stage = word_state(i++);
      for (std::size_t t = 0; t < table.columns; ++t)
        table(k, t) = euclidean_distance(word_state(i++), first_stage);
    }
    if (on_progress) on_progress((end - first) * pair.tokens_for_a_word());
  }
  return table;
}

WordMatrix ExactProbe::read(std::span<const ProbedSentence> sentences) const {
  return [this, sentences](std::size_t i, std::size_t j) {
    const Pair pair = frame(sentences[i], sentences[j]);
    if (pair.tokens() == 0) return Table{pair.observed.size(), pair.others.size()};
    bool computed = false;
    Table table = cache_.get(key_of(sentences[i]) + key_of(sentences[j]), [&] {
      computed = true;
      return distances(pair);
    });
    if (!computed && on_progress) on_progress(pair.tokens());
    return table;
  };
}

}  // namespace argmine::reviews::pigeon
