#include "discourse/bracketing.h"

#include <algorithm>

namespace argmine::discourse {
namespace {

using decoding::Bracket;
using decoding::SpanChart;
using Fences = std::vector<std::size_t>;

constexpr std::size_t short_span = 8;

void bracket_window(const UnitLayout& layout, const Fences& fences, const SpanScorer& score,
                    std::vector<Bracket>& out) {
  const std::size_t items = fences.size() - 1;
  SpanChart chart(items, items > 2 ? SpanChart::forbidden : 0);
  if (items > 2) {
    const std::vector<FencePair> places = candidate_spans(layout, fences);
    std::vector<FencePair> spans;
    spans.reserve(places.size());
    for (const auto& [start, end] : places) spans.emplace_back(fences[start], fences[end]);
    const std::vector<float> scores = score(spans);
    for (std::size_t i = 0; i < places.size(); ++i) chart.at(places[i].first, places[i].second) = scores[i];
    const SpanChart probabilities = decoding::span_marginals(chart).probabilities;
    for (const auto& [start, end] : places) chart.at(start, end) = probabilities.at(start, end);
  }
  for (const Bracket& bracket : decoding::best_brackets(chart)) {
    out.push_back({fences[bracket.start], fences[bracket.split], fences[bracket.end]});
  }
}

// The place of the strongest break in the second half of the window that starts at `first`.
std::size_t window_end(const UnitLayout& layout, const Fences& fences, std::size_t first) {
  if (fences.size() - 1 - first <= window_units) return fences.size() - 1;
  std::size_t best = first + window_units / 2;
  for (std::size_t end = best; end <= first + window_units; ++end) {
    if (layout.breaks[fences[end]] >= layout.breaks[fences[best]]) best = end;
  }
  return best;
}

void bracket_items(const UnitLayout& layout, Fences fences, const SpanScorer& score,
                   std::vector<Bracket>& out) {
  while (fences.size() > 2) {
    Fences windows = {fences.front()};
    for (std::size_t first = 0; first + 1 < fences.size();) {
      const std::size_t end = window_end(layout, fences, first);
      bracket_window(layout, Fences(&fences[first], &fences[end] + 1), score, out);
      windows.push_back(fences[end]);
      first = end;
    }
    fences = std::move(windows);
  }
}

}  // namespace

std::vector<FencePair> candidate_spans(const UnitLayout& layout, const Fences& fences) {
  const auto major = [&](std::size_t i) {
    return i == 0 || i + 1 == fences.size() || layout.major[fences[i]];
  };
  std::vector<FencePair> spans;
  for (std::size_t start = 0; start + 2 < fences.size(); ++start) {
    bool crosses = false;
    for (std::size_t end = start + 2; end < fences.size(); ++end) {
      crosses = crosses || major(end - 1);
      if (end - start <= short_span || !crosses || (major(start) && major(end)))
        spans.emplace_back(start, end);
    }
  }
  return spans;
}

std::vector<Bracket> bracket_units(const UnitLayout& layout, bool whole_paragraphs, const SpanScorer& score) {
  std::vector<Bracket> brackets;
  Fences blocks = {0};
  Fences inside = {0};
  for (std::size_t fence = 1; fence < layout.breaks.size(); ++fence) {
    inside.push_back(fence);
    if (layout.breaks[fence] < (whole_paragraphs ? Break::paragraph : Break::text)) continue;
    bracket_items(layout, std::exchange(inside, {fence}), score, brackets);
    blocks.push_back(fence);
  }
  bracket_items(layout, blocks, score, brackets);
  return brackets;
}

}  // namespace argmine::discourse
