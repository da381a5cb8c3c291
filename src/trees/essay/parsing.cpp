#include "trees/essay/parsing.h"

#include <algorithm>
#include <cmath>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "support/parallel.h"
#include "trees/crf/pieces.h"
#include "trees/essay/thesis.h"

namespace argmine::trees {
namespace {

// In a short text a point often supports its neighbour. An essay's paragraphs far more often stand side by
// side under the thesis, which the Microtexts cannot teach.
constexpr double pull_to_thesis = 1.5;
// Nor can they teach that a paragraph tends to open with its claim. This multiplies the odds that it does.
constexpr double topic_sentence_odds = 6;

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

class TreeBuilder {
 public:
  TreeBuilder(const Model& model, const Evidence& evidence)
      : model_(model),
        evidence_(evidence),
        maker_(evidence, model.projections, model.recipe),
        units_(evidence.units.size()) {
    for (std::size_t i = 0; i < units_.size(); ++i) {
      claim_log_odds_.push_back(model.claims.log_odds(model.crf.unit_space.row_of(maker_.of_wording(i))));
    }
  }

  ArgumentTree build(const std::vector<std::uint64_t>& title) {
    const bool all_blank = std::ranges::all_of(evidence_.units, &UnitEvidence::blank);
    const std::vector<Piece> paragraphs =
        paragraph_pieces(evidence_, all_blank ? Blanks::keep : Blanks::leave_out);
    const Piece statements =
        paragraphs.size() == 1 ? Piece{attach(paragraphs.front(), {}, 0)} : build_essay(paragraphs, title);
    if (!all_blank) attach_blanks(paragraphs.front().front());
    for (std::size_t i = 0; i < units_.size(); ++i) units_[i].span = evidence_.units[i].span;
    double strongest = claim_log_odds_[statements.front()];
    for (const std::size_t unit : statements) strongest = std::max(strongest, claim_log_odds_[unit]);
    ArgumentTree tree{.units = std::move(units_)};
    tree.clear_claim = 1 / (1 + std::exp(-strongest)) >= clear_claim_threshold(model_.recipe);
    decoding::complete(tree);
    return tree;
  }

 private:
  // The root is `root` if the piece has it. Heads are the text's units, not places in the piece.
  std::vector<ArgumentUnit> parse_piece(const Piece& piece, std::optional<std::size_t> root,
                                        double pull_to_root) const {
    Crf::Guidance guidance{.pull_to_root = pull_to_root};
    if (const auto found = std::ranges::find(piece, root); found != piece.end())
      guidance.root = found - piece.begin();
    std::vector<ArgumentUnit> parsed = model_.crf.parse(model_.crf.rows_of(maker_, piece), guidance);
    for (ArgumentUnit& unit : parsed) {
      if (unit.head) unit.head = piece[*unit.head];
    }
    return parsed;
  }

  // Keeps a piece's arcs and returns its root.
  std::size_t attach(const Piece& piece, std::optional<std::size_t> root, double pull_to_root) {
    const std::vector<ArgumentUnit> parsed = parse_piece(piece, root, pull_to_root);
    for (std::size_t i = 0; i < piece.size(); ++i) units_[piece[i]] = parsed[i];
    return *std::ranges::find_if(piece, [&](std::size_t unit) { return !units_[unit].head; });
  }

  // A blank unit argues nothing, so it only goes with the last unit that has words, or else with the first.
  void attach_blanks(std::size_t first_worded) {
    for (std::size_t i = 0, worded = first_worded; i < units_.size(); ++i) {
      if (evidence_.units[i].blank) {
        units_[i] = {.head = worded, .function = Function::support};
      } else {
        worded = i;
      }
    }
  }

  // A paragraph that opens with an objection has no claim of its own: alone, it would be read as the writer's
  // view. With the thesis it reads like a short text, so if it is one, this keeps that reading and returns
  // true.
  bool attach_objection(const Piece& paragraph, std::size_t thesis) {
    const std::size_t first = thesis < paragraph.front() ? 1 : 0;
    Piece piece = paragraph;
    piece.insert(first == 1 ? piece.begin() : piece.end(), thesis);
    const std::vector<ArgumentUnit> parsed = parse_piece(piece, thesis, 0);
    if (parsed[first].head != thesis || parsed[first].function != Function::attack) return false;
    for (std::size_t i = 0; i < paragraph.size(); ++i) units_[paragraph[i]] = parsed[first + i];
    return true;
  }

  // A paragraph's likeliest claim, and its probability.
  static std::pair<std::size_t, double> claim_of(const Piece& paragraph,
                                                 const std::vector<double>& root_probabilities) {
    const auto weight = [&](std::size_t unit) {
      return root_probabilities[unit] * (unit == paragraph.front() ? topic_sentence_odds : 1);
    };
    double total = 0;
    for (const std::size_t unit : paragraph) total += weight(unit);
    const std::size_t claim = std::ranges::max(paragraph, {}, weight);
    return {claim, weight(claim) / total};
  }

  // Returns the thesis and its restatements, in the order of the text.
  Piece build_essay(const std::vector<Piece>& paragraphs, const std::vector<std::uint64_t>& title) {
    ThesisClues clues{paragraphs, claim_log_odds_, std::vector<double>(units_.size()), title};
    for (const Piece& paragraph : paragraphs) {
      const std::vector<double> own = model_.crf.root_probabilities(model_.crf.rows_of(maker_, paragraph));
      for (std::size_t i = 0; i < paragraph.size(); ++i) clues.root_probabilities[paragraph[i]] = own[i];
    }
    const Thesis thesis = find_thesis(evidence_, clues);
    Piece statements = {thesis.unit};
    for (const auto& restatement : thesis.restatements) statements.push_back(restatement.first);

    Piece claims;
    std::vector<double> claim_probabilities(units_.size(), 1);
    for (const Piece& paragraph : paragraphs) {
      const auto statement = std::ranges::lower_bound(statements, paragraph.front());
      if (statement != statements.end() && *statement <= paragraph.back()) {
        attach(paragraph, *statement, 0);
        if (*statement == thesis.unit) claims.push_back(thesis.unit);
      } else if (!attach_objection(paragraph, thesis.unit)) {
        const auto [claim, share] = claim_of(paragraph, clues.root_probabilities);
        claim_probabilities[claim] = share;
        claims.push_back(attach(paragraph, claim, 0));
      }
    }
    for (const auto& [unit, match] : thesis.restatements) {
      units_[unit] = {
          .head = thesis.unit, .function = Function::support, .probability = match, .restatement = true};
    }
    while (claims.size() > 1) {
      Piece higher;
      for (const Piece& piece : cut_into_pieces(evidence_, claims))
        higher.push_back(attach(piece, thesis.unit, pull_to_thesis));
      claims = std::move(higher);
    }
    for (std::size_t i = 0; i < units_.size(); ++i) units_[i].probability *= claim_probabilities[i];
    units_[thesis.unit].probability = std::min(1.0, thesis.probability);
    return statements;
  }

  const Model& model_;
  const Evidence& evidence_;
  FeatureMaker maker_;
  std::vector<double> claim_log_odds_;
  std::vector<ArgumentUnit> units_;
};

}  // namespace

double clear_claim_threshold(const learning::Recipe& recipe) {
  return recipe.number("parsing.clear_claim", 0, 1);
}

ArgumentTree parse(const Model& model, const Reader& reader, const Prepared& text) {
  const ThreadLimit alone(1);
  const Evidence joined =
      text.given_units ? Evidence() : reader.evidence_of(text, join_units(model, text.evidence));
  ArgumentTree tree = TreeBuilder(model, text.given_units ? text.evidence : joined).build(text.title);
  tree.language = text.reading.language;
  tree.text = text.analysis.tree.text;
  tree.left_out = text.left_out;
  formats::list_left_out(tree);
  return tree;
}

}  // namespace argmine::trees
