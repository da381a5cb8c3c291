#include "trees/essay/parsing.h"

#include <algorithm>
#include <cmath>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "support/parallel.h"
#include "trees/crf/pieces.h"
#include "trees/essay/linking.h"

namespace argmine::trees {
namespace {

// A sentence always starts an argument unit, and a text of one sentence is one unit.
std::vector<Span> join_units(const Model& model, const Evidence& clauses) {
  const FeatureMaker maker(clauses, model.projections, model.recipe);
  const bool one_sentence = clauses.units.front().sentence == clauses.units.back().sentence;
  std::vector<Span> units;
  for (std::size_t i = 0; i < clauses.units.size(); ++i) {
    const UnitEvidence& clause = clauses.units[i];
    if (i == 0 || clause.before != discourse::Break::none ||
        (!one_sentence && model.starts.log_odds(model.crf.unit_space.row_of(maker.of_unit(i))) > 0)) {
      units.push_back(clause.span);
    } else {
      units.back().end = clause.span.end;
    }
  }
  return units;
}

// A blank unit argues nothing, so it only goes with the last unit that has words, or else with the first.
void attach_blanks(const Evidence& evidence, std::vector<ArgumentUnit>& units) {
  std::size_t worded =
      std::ranges::find(evidence.units, false, &UnitEvidence::blank) - evidence.units.begin();
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (evidence.units[i].blank) {
      units[i] = {.head = worded, .function = Function::support, .kind = UnitKind::none};
    } else {
      worded = i;
    }
  }
}

void finish(ArgumentTree& tree, const Evidence& evidence) {
  if (!std::ranges::all_of(evidence.units, &UnitEvidence::blank)) attach_blanks(evidence, tree.units);
  for (std::size_t i = 0; i < tree.units.size(); ++i) tree.units[i].span = evidence.units[i].span;
}

// The CRF has learned such texts with their links, which the essay model never saw.
std::optional<ArgumentTree> parse_short_text(const Model& model, const Evidence& evidence) {
  const bool all_blank = std::ranges::all_of(evidence.units, &UnitEvidence::blank);
  const std::vector<Piece> pieces = paragraph_pieces(evidence, all_blank ? Blanks::keep : Blanks::leave_out);
  if (pieces.size() > 1) return std::nullopt;
  const Piece& piece = pieces.front();
  const FeatureMaker maker(evidence, model.projections, model.recipe);
  const std::vector<ArgumentUnit> parsed = model.crf.parse(model.crf.rows_of(maker, piece), {});
  ArgumentTree tree{.units = std::vector<ArgumentUnit>(evidence.units.size())};
  for (std::size_t i = 0; i < piece.size(); ++i) {
    ArgumentUnit& unit = tree.units[piece[i]] = parsed[i];
    if (unit.head) {
      unit.head = piece[*unit.head];
    } else {
      const double log_odds = model.claims.log_odds(model.crf.unit_space.row_of(maker.of_wording(piece[i])));
      tree.clear_claim = 1 / (1 + std::exp(-log_odds)) >= clear_claim_threshold(model.recipe);
    }
  }
  finish(tree, evidence);
  return tree;
}

ArgumentTree parse_essay(const Model& model, const Reader& reader, const Prepared& text) {
  const EssaySettings& settings = reader.tagger().settings;
  const Marking marking = text.given_units
                              ? mark_given_units(text.evidence.units, text.phrases, text.tagging, settings)
                              : mark_units(text.phrases, text.tagging, settings);
  std::vector<Span> spans;
  spans.reserve(marking.units.size());
  for (const MarkedUnit& unit : marking.units) spans.push_back(unit.span);
  const Evidence found = text.given_units ? Evidence() : reader.evidence_of(text, spans);
  const Evidence& evidence = text.given_units ? text.evidence : found;
  ArgumentTree tree{.units = link_units(model, evidence, marking, settings), .left_out = marking.left_out};
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    tree.units[i].needs_work = marking.units[i].needs_work;
    // Where no unit has a word, none was linked.
    if (!tree.units[i].head && i != marking.thesis)
      tree.units[i] = {.head = marking.thesis, .function = Function::support};
  }
  finish(tree, evidence);
  return tree;
}

}  // namespace

double clear_claim_threshold(const learning::Recipe& recipe) {
  return recipe.number("parsing.clear_claim", 0, 1);
}

ArgumentTree parse(const Model& model, const Reader& reader, const Prepared& text) {
  const ThreadLimit alone(1);
  std::optional<ArgumentTree> brief;
  if (std::ranges::count(text.reading.words, false, &text::Word::punctuation) <=
      reader.tagger().settings.short_words) {
    brief = parse_short_text(
        model, text.given_units ? text.evidence : reader.evidence_of(text, join_units(model, text.evidence)));
  }
  ArgumentTree tree = brief ? std::move(*brief) : parse_essay(model, reader, text);
  tree.clear_claim = tree.clear_claim && text.tagging.argues >= reader.tagger().settings.argues;
  tree.language = text.reading.language;
  tree.text = text.analysis.tree.text;
  std::ranges::copy(text.left_out, std::back_inserter(tree.left_out));
  std::ranges::sort(tree.left_out, {}, [](const LeftOut& part) { return part.span.start; });
  formats::list_left_out(tree);
  decoding::complete(tree);
  return tree;
}

}  // namespace argmine::trees
