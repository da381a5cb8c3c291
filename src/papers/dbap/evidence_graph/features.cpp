#include "papers/dbap/evidence_graph/features.h"

#include <algorithm>
#include <utility>

#include "text/unicode.h"
#include "trees/crf/cue_words.h"

namespace argmine::trees::evidence_graph {
namespace {

using discourse::Reading;
using discourse::WordRange;

struct Unit {
  WordRange words;
  std::size_t sentence = 0;
  std::vector<std::uint64_t> topic;
  std::vector<Key> outline;  // what its neighbours are told of it
  std::vector<Key> wording;  // the rest
};

// In place of a part of speech: a short word stands for itself, and a longer one's ending for it.
std::string tag_of(const text::Word& word) {
  const std::u32string letters = text::to_utf32(word.folded);
  return letters.size() <= 3 ? word.folded : "-" + text::to_utf8(letters.substr(letters.size() - 2));
}

void add_words(const Reading& reading, Unit& unit) {
  std::string_view previous;
  std::string_view previous_long;
  for (std::size_t i = unit.words.first; i < unit.words.end; ++i) {
    const text::Word& word = reading.words[i];
    const std::string_view stem = text::stem(word.folded);
    if (i < unit.words.first + 3) unit.outline.push_back(key("opening", i - unit.words.first, word.folded));
    (word.punctuation ? unit.outline : unit.wording).push_back(key("stem", stem));
    unit.wording.push_back(key("two stems", std::exchange(previous, stem), stem));
    unit.wording.push_back(key("tag", tag_of(word)));
    // In place of dependency triples: longer words that follow each other, across the short ones.
    if (word.span.size() > 3) unit.wording.push_back(key("link", std::exchange(previous_long, stem), stem));
  }
  unit.outline.push_back(key("last", previous));
}

void add_cues(const Reading& reading, Unit& unit) {
  for (const Cue& cue : cues_in(reading, unit.words)) {
    unit.outline.push_back(key("cue", cue.kind));
    unit.outline.push_back(key("cue word", reading.words[unit.words.first + cue.word].folded));
  }
}

void add_clusters(const Reading& reading, const WordClusters& clusters, Unit& unit) {
  std::string_view previous;
  for (std::size_t i = unit.words.first; i < unit.words.end; ++i) {
    const std::string_view path = clusters.path_of(reading.words[i].folded);
    const std::string_view broad = path.substr(0, (path.size() + 1) / 2);
    unit.wording.push_back(key("cluster", path));
    unit.wording.push_back(key("two clusters", std::exchange(previous, broad), broad));
  }
}

void add_marked(std::vector<Key>& keys, std::string_view mark, const std::vector<Key>& more) {
  for (const Key item : more) keys.push_back(key(mark, item));
}

Features unit_features(const std::vector<Unit>& units, std::size_t at) {
  const Unit& unit = units[at];
  Features features{unit.outline};
  std::vector<Key>& keys = features.cues;
  keys.insert(keys.end(), unit.wording.begin(), unit.wording.end());
  keys.insert(keys.end(), {key("place", at), key("place from the end", units.size() - at)});
  features.dense = {1, static_cast<float>(at + 1) / static_cast<float>(units.size())};
  for (const auto& [side, neighbour] : {std::pair("left", at - 1), {"right", at + 1}}) {
    const bool exists = neighbour < units.size();
    features.dense.push_back(exists ? discourse::overlap(unit.topic, units[neighbour].topic) : 0);
    if (!exists) continue;
    keys.push_back(key(side, "same sentence", units[neighbour].sentence == unit.sentence));
    add_marked(keys, side, units[neighbour].outline);
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return features;
}

Features pair_features(const std::vector<Unit>& units, const std::vector<Features>& own, std::size_t from,
                       std::size_t to) {
  const auto offset = static_cast<std::int64_t>(to) - static_cast<std::int64_t>(from);
  const auto size = [&](std::size_t unit) { return static_cast<float>(units[unit].words.size() + 1); };
  Features features{{key("offset", offset), key("distance", std::abs(offset)), key("forward", offset > 0),
                     key("same sentence", units[from].sentence == units[to].sentence)}};
  add_marked(features.cues, "source", own[from].cues);
  add_marked(features.cues, "target", own[to].cues);
  features.dense = {1, static_cast<float>(std::abs(offset)) / static_cast<float>(units.size()),
                    size(from) / (size(from) + size(to)),
                    static_cast<float>(discourse::overlap(units[from].topic, units[to].topic))};
  return features;
}

}  // namespace

TextFeatures features_of(const Reading& reading, const std::vector<Span>& spans, bool cues,
                         const WordClusters& clusters) {
  std::vector<Unit> units;
  for (const Span span : spans) {
    Unit unit{reading.words_in(span)};
    unit.sentence =
        std::ranges::count_if(std::span(reading.breaks).first(unit.words.first + 1),
                              [](discourse::Break before) { return before != discourse::Break::none; });
    unit.topic = reading.topic_of(unit.words);
    add_words(reading, unit);
    if (cues) add_cues(reading, unit);
    if (!clusters.empty()) add_clusters(reading, clusters, unit);
    units.push_back(std::move(unit));
  }
  TextFeatures features;
  for (std::size_t i = 0; i < units.size(); ++i) features.units.push_back(unit_features(units, i));
  for (std::size_t from = 0; from < units.size(); ++from) {
    for (std::size_t to = 0; to < units.size(); ++to)
      features.pairs.push_back(from == to ? Features() : pair_features(units, features.units, from, to));
  }
  return features;
}

}  // namespace argmine::trees::evidence_graph
