#include "trees/training/essay_scores.h"

#include <algorithm>
#include <map>

#include "decoding/argument_structure.h"
#include "metrics/counts.h"
#include "metrics/pairing.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "trees/essay/tags.h"
#include "trees/training/evaluation.h"

namespace argmine::trees {
namespace {

using formats::LabelledEssay;
using formats::LabelledSpan;

std::size_t shared_length(Span a, Span b) {
  return std::max(std::min(a.end, b.end), std::max(a.start, b.start)) - std::max(a.start, b.start);
}

struct Share {
  std::size_t hits = 0;
  std::size_t all = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    ++all;
  }
  double percent() const { return metrics::rounded(metrics::percent(hits, all)); }
};

class EssayScores {
 public:
  void add(const LabelledEssay& gold, const ArgumentTree& tree) {
    ++essays_;
    add_kinds(gold, formats::essay_of(tree));
    const auto count = [&](UnitKind kind) {
      return std::ranges::count(gold.spans, kind, &LabelledSpan::kind);
    };
    const auto under = [&](const ArgumentUnit& unit) {
      const auto found = std::ranges::find_if(gold.spans, [&](const LabelledSpan& own) {
        return 2 * shared_length(own.span, unit.span) > std::min(own.span.size(), unit.span.size());
      });
      return found == gold.spans.end() ? LabelledSpan() : *found;
    };
    const bool has_thesis = count(UnitKind::thesis) > 0;
    (has_thesis ? denied_ : no_thesis_).add(!tree.clear_claim);
    const ArgumentUnit& root = tree.units[decoding::outline_of(tree).front().unit];
    const bool right = std::ranges::any_of(gold.spans, [&](const LabelledSpan& own) {
      return own.kind == UnitKind::thesis &&
             2 * shared_length(own.span, root.span) > std::min(own.span.size(), root.span.size());
    });
    if (has_thesis) thesis_.add(right);
    auto& [expected, real] =
        calibration_[std::min<std::size_t>(4, static_cast<std::size_t>(5 * root.probability))];
    expected += root.probability;
    real.add(right);
    if (count(UnitKind::counter_argument) == 0)
      invented_.add(std::ranges::count(tree.units, UnitKind::counter_argument, &ArgumentUnit::kind) > 0);

    for (const auto& [kind, unit] : findings_of(tree)) {
      const LabelledSpan span = unit ? under(tree.units[*unit]) : LabelledSpan();
      // The corpus has no links, so a reason or an objection is right to flag if the essay has too few
      // answers.
      const std::array truths = {
          !has_thesis, span.kind == UnitKind::reason && count(UnitKind::evidence) < count(UnitKind::reason),
          count(UnitKind::counter_argument) == 0,
          span.kind == UnitKind::counter_argument &&
              count(UnitKind::rebuttal) < count(UnitKind::counter_argument),
          span.ineffective.value_or(false)};
      findings_[kind].add(truths.at(static_cast<std::size_t>(kind)));
    }
  }

  Json to_json() const {
    Json scores = {{"documents", essays_},
                   {"thesis", thesis_.percent()},
                   {"denied", denied_.percent()},
                   {"no_thesis", no_thesis_.percent()},
                   {"invented", invented_.percent()}};
    double sum = 0;
    for (std::size_t k = 1; k < kind_count; ++k) {
      std::string name(decoding::name_of(kind_at(k)));
      std::ranges::replace(name, '-', '_');
      scores[name + "_f1"] = metrics::rounded(kinds_[k].f1());
      sum += kinds_[k].f1();
    }
    scores["macro_f1"] = metrics::rounded(sum / (kind_count - 1));
    for (const auto& [kind, share] : findings_) {
      scores[fmt::format("{}_marks", decoding::name_of(kind))] = share.all;
      scores[fmt::format("{}_precision", decoding::name_of(kind))] = share.percent();
    }
    Json& fifths = scores["thesis_calibration"] = Json::array();
    for (const auto& [expected, real] : calibration_) {
      if (real.all == 0) continue;
      fifths.push_back({{"essays", real.all},
                        {"expected", metrics::rounded(100 * expected / static_cast<double>(real.all))},
                        {"right", real.percent()}});
    }
    return scores;
  }

 private:
  void add_kinds(const LabelledEssay& gold, LabelledEssay predicted) {
    for (const LabelledSpan& own : predicted.spans) ++kinds_[index_of(own.kind)].predicted;
    for (const LabelledSpan& wanted : gold.spans) {
      const auto match = std::ranges::find_if(predicted.spans, [&](const LabelledSpan& own) {
        return own.kind == wanted.kind &&
               2 * shared_length(own.span, wanted.span) >= std::max(own.span.size(), wanted.span.size());
      });
      const bool found = match != predicted.spans.end();
      kinds_[index_of(wanted.kind)] += {found ? 1U : 0U, 0, 1};
      if (found) predicted.spans.erase(match);
    }
  }

  std::size_t essays_ = 0;
  std::array<metrics::Counts, kind_count> kinds_;
  Share thesis_, denied_, no_thesis_, invented_;
  std::map<Finding::Kind, Share> findings_;
  std::array<std::pair<double, Share>, 5> calibration_{};
};

}  // namespace

Json evaluate(const Parser& parser, std::vector<LabelledEssay> gold) {
  const auto is_known = [&](const LabelledEssay& essay) { return parser.learned_from(essay.text); };
  if (must_leave_out(parser, std::ranges::count_if(gold, is_known), gold.size()))
    std::erase_if(gold, is_known);
  std::vector<ArgumentTree> trees(gold.size());
  ProgressBar bar("parsing", gold.size());
  parallel_for(gold.size(), parser.options.threads, [&](std::size_t i) {
    const TextInput input{gold[i].id, gold[i].text};
    trees[i] = at_place(input.id, [&] { return parser.parse({&input, 1}); }).front().argument;
    bar.advance();
  });
  Json scores = {{"model", parser.name}};
  scores.update(evaluate(trees, gold));
  return scores;
}

Json evaluate(const std::vector<ArgumentTree>& predicted, const std::vector<LabelledEssay>& gold) {
  std::vector<ArgumentTree> texts;
  texts.reserve(gold.size());
  for (const LabelledEssay& essay : gold) texts.push_back({.id = essay.id, .text = essay.text});
  const auto partners = metrics::pair_by_id(texts, predicted);
  EssayScores scores;
  for (std::size_t i = 0; i < gold.size(); ++i) {
    if (partners[i]->text != gold[i].text)
      throw bad_input("the prediction for '{}' has other spaces or marks than the gold essay", gold[i].id);
    scores.add(gold[i], *partners[i]);
  }
  return scores.to_json();
}

}  // namespace argmine::trees
