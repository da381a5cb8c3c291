#include "trees/essay/marking.h"

#include <algorithm>

namespace argmine::trees {
namespace {

using discourse::Break;

// The phrases first ... end - 1.
struct Run {
  std::size_t first = 0;
  std::size_t end = 0;
};

UnitKind favoured_kind(const KindOdds& odds, const EssaySettings& settings) {
  KindOdds weighed{};
  for (std::size_t k = 0; k < kind_count; ++k) weighed[k] = odds[k] * settings.favour[k];
  return kind_at(std::ranges::max_element(weighed) - weighed.begin());
}

// A text has one thesis, so what else reads like it must be something else.
UnitKind kind_beside_thesis(KindOdds odds, const EssaySettings& settings) {
  odds[index_of(UnitKind::thesis)] = 0;
  return favoured_kind(odds, settings);
}

MarkedUnit unit_over(std::span<const Phrase> phrases, const Tagging& tagging, Run run,
                     const EssaySettings& settings) {
  MarkedUnit unit{{phrases[run.first].span.start, phrases[run.end - 1].span.end}};
  double words = 0;
  double ineffective = 0;
  for (std::size_t i = run.first; i < run.end; ++i) {
    const auto weight = static_cast<double>(phrases[i].words.size());
    for (std::size_t k = 0; k < kind_count; ++k) unit.odds[k] += weight * tagging.phrases[i].kinds[k];
    ineffective += weight * tagging.phrases[i].ineffective;
    words += weight;
  }
  for (double& value : unit.odds) value /= words;
  unit.needs_work = ineffective / words > settings.needs_work;
  return unit;
}

double thesis_odds(const PhraseOdds& odds) { return odds.kinds[index_of(UnitKind::thesis)]; }

// The sentence in which the thesis most likely lies, cut down to the phrases that belong to it.
Run find_thesis(std::span<const Phrase> phrases, const Tagging& tagging, const EssaySettings& settings) {
  std::pair<double, Run> best{-1, {}};
  for (Run run; run.end < phrases.size(); run.first = run.end) {
    double pointed = 0;
    double tagged = 0;
    do {
      pointed += tagging.phrases[run.end].thesis;
      tagged = std::max(tagged, thesis_odds(tagging.phrases[run.end]));
      ++run.end;
    } while (run.end < phrases.size() && phrases[run.end].before == Break::none);
    if (pointed * tagged > best.first) best = {pointed * tagged, run};
  }
  const auto odds =
      std::span(tagging.phrases).subspan(best.second.first, best.second.end - best.second.first);
  const double peak = thesis_odds(std::ranges::max(odds, {}, thesis_odds));
  const auto belongs = [&](std::size_t i) {
    return thesis_odds(tagging.phrases[i]) >= peak / 2 ||
           favoured_kind(tagging.phrases[i].kinds, settings) == UnitKind::thesis;
  };
  Run run = best.second;
  while (!belongs(run.first)) ++run.first;
  while (!belongs(run.end - 1)) --run.end;
  return run;
}

}  // namespace

Marking mark_units(std::span<const Phrase> phrases, const Tagging& tagging, const EssaySettings& settings) {
  const Run thesis = find_thesis(phrases, tagging, settings);
  const auto kind_of = [&](std::size_t i) {
    return i >= thesis.first && i < thesis.end ? UnitKind::thesis
                                               : kind_beside_thesis(tagging.phrases[i].kinds, settings);
  };
  const auto goes_on = [&](std::size_t i, UnitKind kind) {
    if (kind_of(i) != kind || phrases[i].before == Break::paragraph) return false;
    if (kind == UnitKind::thesis || kind == UnitKind::none || kind == UnitKind::lead) return true;
    if (kind == UnitKind::evidence) return phrases[i].before == Break::none;
    const PhraseOdds& odds = tagging.phrases[i];
    return odds.starts[index_of(kind)] < settings.start * odds.kinds[index_of(kind)];
  };
  Marking marking;
  for (Run run; run.end < phrases.size(); run.first = run.end) {
    const UnitKind kind = kind_of(run.first);
    ++run.end;
    while (run.end < phrases.size() && goes_on(run.end, kind)) ++run.end;
    MarkedUnit unit = unit_over(phrases, tagging, run, settings);
    unit.kind = kind;
    if (kind == UnitKind::none || kind == UnitKind::lead) {
      marking.left_out.push_back({unit.span, kind == UnitKind::lead ? "lead" : "no argument"});
      continue;
    }
    if (kind == UnitKind::thesis) marking.thesis = marking.units.size();
    marking.units.push_back(unit);
  }
  marking.thesis_probability = marking.units[marking.thesis].odds[index_of(UnitKind::thesis)];
  return marking;
}

Marking mark_given_units(const std::vector<UnitEvidence>& units, std::span<const Phrase> phrases,
                         const Tagging& tagging, const EssaySettings& settings) {
  Marking marking;
  marking.thesis_probability = -1;
  Run run;
  for (const UnitEvidence& given : units) {
    while (run.first < phrases.size() && phrases[run.first].span.end <= given.span.start) ++run.first;
    for (run.end = run.first; run.end < phrases.size() && phrases[run.end].span.start < given.span.end;)
      ++run.end;
    MarkedUnit unit =
        run.end > run.first ? unit_over(phrases, tagging, run, settings) : MarkedUnit{.odds = {1}};
    unit.span = given.span;
    unit.kind = given.blank ? UnitKind::none : kind_beside_thesis(unit.odds, settings);
    if (const double odds = given.blank ? -0.5 : unit.odds[index_of(UnitKind::thesis)];
        odds > marking.thesis_probability) {
      marking.thesis = marking.units.size();
      marking.thesis_probability = odds;
    }
    marking.units.push_back(unit);
  }
  marking.units[marking.thesis].kind = UnitKind::thesis;
  marking.thesis_probability = std::max(0.0, marking.thesis_probability);
  return marking;
}

}  // namespace argmine::trees
