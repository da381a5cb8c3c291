#include "trees/crf/pieces.h"

#include <algorithm>

#include "decoding/argument_structure.h"

namespace argmine::trees {
namespace {

using discourse::Break;

// `stand_ins` gives each unit the one that represents it at this level.
GoldPiece restrict_to(const Piece& piece, std::size_t root, const ArgumentTree& gold,
                      const std::vector<std::size_t>& stand_ins) {
  const auto place_of = [&](std::size_t unit) {
    return static_cast<std::size_t>(std::ranges::find(piece, unit) - piece.begin());
  };
  GoldPiece result{piece};
  for (const std::size_t unit : piece) {
    ArgumentUnit& local = result.units.emplace_back();
    local.role = gold.units[unit].role == gold.units[root].role ? Role::pro : Role::opp;
    if (unit == root) continue;
    const std::size_t head = place_of(stand_ins[*gold.units[unit].head]);
    local.head = head < piece.size() ? head : place_of(root);
  }
  return result;
}

}  // namespace

std::vector<Piece> cut_into_pieces(const Evidence& evidence, const Piece& units) {
  std::vector<Piece> pieces;
  for (std::size_t first = 0; first < units.size();) {
    const std::size_t left = units.size() - first;
    const std::size_t count = (left + largest_piece - 1) / largest_piece;
    std::size_t end = first + (left + count - 1) / count;
    const std::size_t earliest = first + (end - first + 1) / 2;
    while (end < units.size() && end > earliest && evidence.units[units[end]].before == Break::none) --end;
    pieces.emplace_back(&units[first], &units[end - 1] + 1);
    first = end;
  }
  return pieces;
}

std::vector<Piece> paragraph_pieces(const Evidence& evidence, Blanks blanks) {
  std::vector<Piece> pieces;
  Piece paragraph;
  for (std::size_t unit = 0; unit < evidence.units.size(); ++unit) {
    if (blanks == Blanks::keep || !evidence.units[unit].blank) paragraph.push_back(unit);
    if (unit + 1 < evidence.units.size() && evidence.units[unit + 1].before < Break::paragraph) continue;
    std::ranges::move(cut_into_pieces(evidence, paragraph), std::back_inserter(pieces));
    paragraph.clear();
  }
  return pieces;
}

std::vector<GoldPiece> gold_pieces(const Evidence& evidence, const ArgumentTree& gold) {
  std::vector<std::size_t> depths(gold.units.size());
  std::vector<std::size_t> stand_ins(gold.units.size());
  for (const decoding::Visit& visit : decoding::outline_of(gold)) {
    depths[visit.unit] = visit.depth;
    stand_ins[visit.unit] = visit.unit;
  }
  std::vector<GoldPiece> result;
  for (std::vector<Piece> level = paragraph_pieces(evidence, Blanks::keep);;) {
    Piece roots;
    std::vector<std::size_t> root_of(gold.units.size());
    for (const Piece& piece : level) {
      roots.push_back(std::ranges::min(piece, {}, [&](std::size_t unit) { return depths[unit]; }));
      if (piece.size() > 1) result.push_back(restrict_to(piece, roots.back(), gold, stand_ins));
      for (const std::size_t unit : piece) root_of[unit] = roots.back();
    }
    if (roots.size() == 1) return result;
    for (std::size_t& stand_in : stand_ins) stand_in = root_of[stand_in];
    level = cut_into_pieces(evidence, roots);
  }
}

}  // namespace argmine::trees
