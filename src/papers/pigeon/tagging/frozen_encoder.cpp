#include "papers/pigeon/tagging/frozen_encoder.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "encoder/cached_encoder.h"
#include "encoder/checkpoint.h"
#include "encoder/vectors.h"
#include "encoder/windows.h"
#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::reviews::pigeon {
namespace {

// `frame` makes a sequence of some of the ids, and puts the first of them at `offset`.
template <typename Frame>
void add_windows(std::span<const int> ids, std::size_t capacity, std::size_t offset, const Frame& frame,
                 Windows& windows) {
  for (const auto& [read, kept] : encoder::plan_windows(ids.size(), capacity)) {
    windows.sequences.push_back(frame(ids.subspan(read.start, read.size())));
    windows.kept.push_back({offset + kept.start - read.start, offset + kept.end - read.start});
  }
}

encoder::Snapshot with_tuned_layers(const encoder::EncoderName& name, const Options& options) {
  encoder::Snapshot snapshot = encoder::fetch_encoder(name, options);
  snapshot.name.tuned = name.tuned;
  return snapshot;
}

void append_row(Table& table, const encoder::Vector& row) {
  table.values.insert(table.values.end(), row.begin(), row.end());
  ++table.rows;
}

}  // namespace

FrozenEncoder::FrozenEncoder(const encoder::EncoderName& name, int layer, const Options& options,
                             encoder::Cache cache)
    : snapshot_(with_tuned_layers(name, options)),
      architecture_(encoder::read_architecture(snapshot_.folder / "config.json")),
      layer_(architecture_.resolve_layers({layer}).front()),
      settings_(fmt::format("{} {} {} {}", encoder::identity(snapshot_), layer_, options.device,
                            static_cast<int>(options.precision))),
      tokenizer_(snapshot_.folder),
      encoder_(
          [this, options, cache] { return encoder::SpanEncoder(snapshot_.name, options, {layer_}, cache); }),
      network_([this, options] { return encoder::open_network(checkpoint(), options, {layer_}); }) {
  if (cache == encoder::Cache::on) vectors_ = {"sentences", settings_, options};
}

Windows FrozenEncoder::alone(std::span<const std::string> sentences) const {
  Windows windows;
  for (const std::string& sentence : sentences) {
    const std::vector<int> ids = tokenizer_.tokenize(sentence).ids;
    windows.lengths.push_back(std::ssize(ids));
    add_windows(
        ids, architecture_.max_tokens - tokenizer_.frame({}).size(), tokenizer_.first_offset(),
        [&](std::span<const int> some) { return tokenizer_.frame(some); }, windows);
  }
  return windows;
}

Windows FrozenEncoder::after_query(const std::string& query, std::span<const std::string> sentences,
                                   int tokens) const {
  tokens = std::min(tokens, architecture_.max_tokens);
  std::vector<int> asked = tokenizer_.tokenize(query).ids, ids;
  asked.resize(std::min<std::size_t>(asked.size(), tokens / 4));
  Windows windows;
  for (const std::string& sentence : sentences) {
    const std::vector<int> own = tokenizer_.tokenize(sentence).ids;
    windows.lengths.push_back(std::ssize(own));
    ids.insert(ids.end(), own.begin(), own.end());
  }
  const int capacity = tokens - tokenizer_.frame(asked, {}).size();
  if (capacity < 1) throw bad_input("a window of {} tokens leaves no room beside the query", tokens);
  add_windows(
      ids, capacity, tokenizer_.second_offset(static_cast<int>(asked.size())),
      [&](std::span<const int> some) { return tokenizer_.frame(asked, some); }, windows);
  return windows;
}

std::string FrozenEncoder::cut(const std::string& text, std::size_t tokens) const {
  const std::vector<Span> spans = tokenizer_.tokenize(text).spans;
  return spans.size() <= tokens ? text : text::to_utf8(text::to_utf32(text).substr(0, spans[tokens - 1].end));
}

Table FrozenEncoder::sentence_vectors(const Document& document) const {
  return vectors_.get(document.key(), [&] {
    Table table{0, width()};
    for (const encoder::Encoding& encoding : states().read(document.sentences))
      append_row(table, encoder::mean_of_rows(encoding.states.front(), width(), {0, encoding.tokens.size()}));
    return table;
  });
}

Table FrozenEncoder::sentence_vectors(const Windows& windows) const {
  std::string key = fmt::format("{}", windows.lengths);
  for (const encoder::Sequence& sequence : windows.sequences) key += fmt::format("{}", sequence.ids);
  return vectors_.get(key, [&] {
    std::vector<float> states;
    for (const encoder::States& window : (*network_)->run_at(windows.sequences, windows.kept))
      states.insert(states.end(), window.front().begin(), window.front().end());
    Table table{0, width()};
    Span tokens;
    for (const std::size_t length : windows.lengths) {
      tokens = {tokens.end, tokens.end + length};
      append_row(table, encoder::mean_of_rows(states, width(), tokens));
    }
    return table;
  });
}

}  // namespace argmine::reviews::pigeon
