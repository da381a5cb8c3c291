#include "trees/crf/evidence.h"

#include <algorithm>
#include <bit>

#include "decoding/discourse_reduction.h"
#include "encoder/vectors.h"
#include "trees/crf/cue_words.h"

namespace argmine::trees {
namespace {

using discourse::Break;
using discourse::Reading;
using discourse::WordRange;

// A cue word this early opens its unit: "And yet", "Это, однако,".
constexpr std::size_t opening_words = 3;

void keep_each_once(std::vector<Key>& keys) {
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

void describe_words(const Reading& reading, WordRange range, UnitEvidence& unit) {
  const auto word = [&](std::size_t i) {
    return i < range.end ? std::string_view(reading.words[i].folded) : "";
  };
  const bool starts_sentence = unit.before != Break::none;
  const bool ends_sentence = reading.breaks[range.end] != Break::none;
  const std::string_view last =
      range.size() > 0 && reading.words[range.end - 1].punctuation ? word(range.end - 1) : "";
  unit.cues = {key("bias"), key("first", word(range.first)),
               key("first two", word(range.first), word(range.first + 1)), key("last", last),
               key("length", std::bit_width(range.size() * range.size()))};
  unit.links = {key("sentence", starts_sentence, ends_sentence)};
  if (!starts_sentence) unit.links.push_back(key("inside", word(range.first - 1) == ",", word(range.first)));
  for (const Cue& cue : cues_in(reading, range)) {
    unit.cues.push_back(key("cue", cue.kind));
    unit.negated = unit.negated || cue.kind == "negation";
    if (cue.word >= opening_words) continue;
    unit.cues.push_back(key("opens", cue.kind));
    unit.cues.push_back(key("opens sentence", cue.kind, starts_sentence));
    if (unit.opener.empty() || unit.opener == "and" || unit.opener == "pointer") unit.opener = cue.kind;
  }
  for (std::size_t i = range.first; i < range.end; ++i) unit.words.push_back(key("word", word(i)));
  keep_each_once(unit.cues);
  keep_each_once(unit.words);
  unit.topic = reading.topic_of(range);
  unit.blank = std::ranges::all_of(std::span(reading.words).subspan(range.first, range.size()),
                                   &text::Word::punctuation);
}

// For each argument unit, the discourse units that it overlaps. Two may share one.
std::vector<Span> clauses_of(const DiscourseTree& tree, const std::vector<Span>& units) {
  const auto span_of = [&](std::size_t clause) { return tree.units[clause].span; };
  std::vector<Span> runs;
  // Given units may be blank, so their offsets would not tell them apart.
  const bool same = std::ranges::equal(tree.units, units, {}, &DiscourseUnit::span);
  for (std::size_t first = 0; const Span unit : units) {
    if (same) first = runs.size();
    while (!same && first + 1 < tree.units.size() && span_of(first).end <= unit.start) ++first;
    std::size_t end = first + 1;
    while (!same && end < tree.units.size() && span_of(end).start < unit.end) ++end;
    runs.push_back({first, end});
  }
  return runs;
}

void describe_discourse(const DiscourseTree& tree, const std::vector<Span>& clauses, Evidence& evidence) {
  evidence.fences.resize(tree.units.size() + 1);
  for (const DiscourseNode& node : tree.nodes) {
    evidence.fences[node.split] = {node.last - node.first + 1, key("label", node.nuclearity, node.relation)};
  }
  const std::vector<std::size_t> depths = decoding::dependency_depths(tree.units);
  for (std::size_t i = 0; i < evidence.units.size(); ++i) {
    UnitEvidence& unit = evidence.units[i];
    unit.top = std::min_element(&depths[clauses[i].start], &depths[clauses[i].end - 1] + 1) - depths.data();
    unit.depth = depths[unit.top];
    unit.relation = key("relation", tree.units[unit.top].relation);
    if (const auto head = tree.units[unit.top].head) {
      const auto owner = std::ranges::upper_bound(clauses, *head, {}, &Span::end);
      if (owner != clauses.end() && owner->start <= *head) unit.discourse_head = owner - clauses.begin();
    }
    unit.links.push_back(
        key("fence before", evidence.fences[clauses[i].start].label, unit.before != Break::none));
    unit.links.push_back(key("fence after", evidence.fences[clauses[i].end].label));
    unit.links.push_back(unit.relation);
  }
}

}  // namespace

Key Evidence::joining_label(std::size_t earlier, std::size_t later) const {
  if (units[later].top <= units[earlier].top) return 0;
  const auto between =
      std::span(fences).subspan(units[earlier].top + 1, units[later].top - units[earlier].top);
  return std::ranges::max(between, {}, &Fence::width).label;
}

Evidence gather_evidence(const Reading& reading, const discourse::WordStates& states,
                         const std::vector<int>& layers, const discourse::Analysis& analysis,
                         const std::vector<Span>& units) {
  Evidence evidence;
  auto& [meaning, opening, structure] = evidence.vectors;
  const std::vector<Span> clauses = clauses_of(analysis.tree, units);
  std::size_t sentence = 0;
  std::size_t next_break = 0;
  for (std::size_t i = 0; i < units.size(); ++i) {
    UnitEvidence& unit = evidence.units.emplace_back(units[i]);
    const WordRange range = reading.words_in(units[i]);
    // The words since the last unit count too: a corpus may leave a sentence's first words out of its units.
    for (; next_break <= range.first && range.size() > 0; ++next_break) {
      unit.before = std::max(unit.before, std::min(reading.breaks[next_break], Break::paragraph));
    }
    next_break = std::max(next_break, range.end);
    describe_words(reading, range, unit);
    unit.sentence = sentence += unit.before != Break::none ? 1 : 0;
    for (const int layer : layers) {
      encoder::append(meaning, states.mean(range, layer));
      encoder::append(opening, states.mean({range.first, std::min(range.first + 1, range.end)}, layer));
    }
    encoder::append(structure, encoder::mean_of_rows(analysis.unit_vectors, analysis.width, clauses[i]));
    encoder::append(structure, encoder::mean_of_rows(analysis.fence_vectors, analysis.width,
                                                     {clauses[i].start, clauses[i].start + 1}));
  }
  describe_discourse(analysis.tree, clauses, evidence);
  return evidence;
}

}  // namespace argmine::trees
