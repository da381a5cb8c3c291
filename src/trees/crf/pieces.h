#pragma once

#include <vector>

#include "trees/crf/features.h"

// A long text is parsed a paragraph at a time, then over the paragraphs' claims, and so on until one is left.
namespace argmine::trees {

// The most units that are parsed together. The Microtexts have ten at most.
constexpr std::size_t largest_piece = 14;

enum class Blanks { keep, leave_out };

// A piece for each paragraph, or several of about one size for a long one.
std::vector<Piece> paragraph_pieces(const Evidence& evidence, Blanks blanks);

// As few pieces as hold the units, cut between sentences where that is possible.
std::vector<Piece> cut_into_pieces(const Evidence& evidence, const Piece& units);

struct GoldPiece {
  Piece piece;
  std::vector<ArgumentUnit> units;  // with heads that are places in the piece, and the piece's root as `pro`
};

// A gold tree as the pieces that parsing would meet. A piece's root is its highest unit, and also stands in
// for every head outside the piece.
std::vector<GoldPiece> gold_pieces(const Evidence& evidence, const ArgumentTree& gold);

}  // namespace argmine::trees
