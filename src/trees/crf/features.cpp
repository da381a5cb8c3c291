#include "trees/crf/features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/errors.h"

namespace argmine::trees {
namespace {

constexpr std::size_t meaning = 0;  // among the sources

std::size_t at_most(std::size_t value, std::size_t bound) { return std::min(value, bound); }

// 0 for the first unit, 2 for the last, and 1 between.
int edge_of(const Piece& piece, std::size_t at) { return at == 0 ? 0 : at + 1 == piece.size() ? 2 : 1; }

float cosine(std::span<const float> a, std::span<const float> b) {
  const auto dot = [](auto x, auto y) { return std::inner_product(x.begin(), x.end(), y.begin(), 0.0F); };
  return dot(a, b) / (std::sqrt(dot(a, a) * dot(b, b)) + 1e-6F);
}

}  // namespace

std::size_t dense_unit_features(const Projections& projections) {
  std::size_t count = likeness_features;
  for (const learning::Projection& projection : projections) count += projection.outputs();
  return count;
}

FeatureMaker::FeatureMaker(const Evidence& evidence, const Projections& projections,
                           const learning::Recipe& recipe)
    : evidence_(evidence), centring_(static_cast<float>(recipe.number("features.centring", 0, 1))) {
  for (std::size_t source = 0; source < source_count; ++source) {
    const std::size_t width = evidence.vectors[source].size() / evidence.units.size();
    if (projections[source].outputs() > 0 && width != projections[source].mean.size()) {
      throw bad_input("the {} vectors are {} wide, and the model was trained on {}", source_names[source],
                      width, projections[source].mean.size());
    }
    vectors_[source] = projections[source].apply(evidence.vectors[source]);
    scales_[source] =
        static_cast<float>(recipe.number(fmt::format("features.{}.scale", source_names[source])));
  }
}

std::span<const float> FeatureMaker::vector_of(std::size_t source, std::size_t unit) const {
  const std::size_t width = vectors_[source].size() / evidence_.units.size();
  return std::span(vectors_[source]).subspan(unit * width, width);
}

Features FeatureMaker::of_wording(std::size_t unit) const {
  Features features{evidence_.units[unit].cues, evidence_.units[unit].words};
  for (const float value : vector_of(meaning, unit)) features.dense.push_back(scales_[meaning] * value);
  return features;
}

Features FeatureMaker::of_unit(std::size_t unit) const {
  Features features = of_wording(unit);
  std::ranges::copy(evidence_.units[unit].links, std::back_inserter(features.cues));
  for (std::size_t source = meaning + 1; source < source_count; ++source) {
    for (const float value : vector_of(source, unit)) features.dense.push_back(scales_[source] * value);
  }
  return features;
}

Features FeatureMaker::of_unit_in(const Piece& piece, std::size_t at) const {
  Features features = of_unit(piece[at]);
  const UnitEvidence& unit = evidence_.units[piece[at]];
  const auto others = static_cast<float>(piece.size());
  std::size_t higher = 0;
  float overlap = 0;
  float likeness = 0;
  for (const std::size_t other : piece) {
    // What the units share is the topic, which says nothing of their parts in the argument.
    const std::span<const float> vector = vector_of(meaning, other);
    for (std::size_t k = 0; k < vector.size(); ++k)
      features.dense[k] -= centring_ * scales_[meaning] * vector[k] / others;
    if (other == piece[at]) continue;
    higher += evidence_.units[other].depth < unit.depth ? 1 : 0;
    overlap += static_cast<float>(discourse::overlap(unit.topic, evidence_.units[other].topic)) / others;
    likeness += cosine(vector, vector_of(meaning, piece[at])) / others;
  }
  features.dense.insert(features.dense.end(), {5 * overlap, 3 * likeness});

  const std::size_t after = piece.size() - 1 - at;
  const auto opener = [&](std::size_t place) {
    return place < piece.size() ? evidence_.units[piece[place]].opener : "edge";
  };
  features.cues.insert(
      features.cues.end(),
      {key("from start", at_most(at, 3)), key("from end", at_most(after, 3)),
       key("sentence from start", at_most(unit.sentence - evidence_.units[piece.front()].sentence, 2)),
       key("sentence from end", at_most(evidence_.units[piece.back()].sentence - unit.sentence, 2)),
       key("higher in discourse", at_most(higher, 3)), key("opener at", unit.opener, edge_of(piece, at)),
       key("opener before", opener(at - 1)), key("opener after", opener(at + 1)),
       key("opener after next", opener(at + 2))});
  return features;
}

Features FeatureMaker::of_arc(const Piece& piece, std::size_t from, std::size_t to) const {
  const UnitEvidence& unit = evidence_.units[piece[from]];
  const UnitEvidence& head = evidence_.units[piece[to]];
  const auto [earlier, later] = std::minmax(from, to);
  const bool forward = to > from;
  const Key course = key("course", forward, later - earlier == 1);
  const bool same_sentence = unit.sentence == head.sentence;
  const std::size_t sentences =
      evidence_.units[piece[later]].sentence - evidence_.units[piece[earlier]].sentence;
  Features features;
  features.cues = {
      key("distance", forward, at_most(later - earlier, 5)),
      key("sentences", forward, at_most(sentences, 3)),
      key("edges", course, edge_of(piece, from), edge_of(piece, to)),
      key("breaks", course, unit.before != discourse::Break::none, head.before != discourse::Break::none),
      key("opener", course, same_sentence, unit.opener),
      key("head opener", course, same_sentence, head.opener),
      key("openers", forward, unit.opener, head.opener),
      key("negations", unit.negated, head.negated),
      key("joined by", course, evidence_.joining_label(piece[earlier], piece[later]))};
  for (std::size_t between = earlier + 1; between < later; ++between) {
    features.cues.push_back(key("between", forward, evidence_.units[piece[between]].opener));
  }
  const bool along = unit.discourse_head == piece[to];
  const bool against = head.discourse_head == piece[from];
  features.cues.push_back(key("discourse", along, against, unit.discourse_head == head.discourse_head));
  if (along) features.cues.push_back(key("along", unit.relation));
  if (against) features.cues.push_back(key("against", head.relation));

  const std::span<const float> a = vector_of(meaning, piece[from]);
  const std::span<const float> b = vector_of(meaning, piece[to]);
  features.dense = {2 * static_cast<float>(std::sqrt(discourse::overlap(unit.topic, head.topic))),
                    3 * cosine(a, b)};
  return features;
}

}  // namespace argmine::trees
