#pragma once

#include "learning/recipe.h"
#include "papers/pigeon/tagging/document.h"
#include "support/random.h"

namespace argmine::reviews::pigeon {

// A weighted graph, by which some sentences of a document (the rows) hear from others (the columns).
struct SubGraph {
  Span rows;
  Span columns;
  Table edges;
};
using Graphs = std::vector<SubGraph>;

// The recipe's [graph] settings that shape the graphs once R is known.
struct GraphSettings {
  static GraphSettings from(const learning::Recipe& recipe);
  // Of the sub-graphs that `graph_decomposition` returns.
  std::size_t count() const;

  std::size_t tau = 3;
  bool intra = true;
  bool inter = true;
  bool decomposition = true;
};

// Section 2.3: A^vv and A^uu (Eq. 4, with 1 on the diagonal), then A^vu and A^uv (Eq. 5), less those that
// the settings leave out. Without decomposition there is one graph, R over its maximum.
Graphs graph_decomposition(const Document& document, const GraphSettings& settings);

// The edges from the review (rows) to the rebuttal; all zero if no graph has them.
Table inter_passage_edges(const Graphs& graphs, const Document& document);

// A-hat: each edge over 1 plus its row's sum.
Graphs row_normalised(Graphs graphs);

// The contrastive loss's second view: drops each edge with the probability mu. With labels, it spares those
// within a gold argument or a gold pair; without, it is Table 8's random edge dropping.
Graphs drop_edges(Graphs graphs, const Document& document, const Labels* labels, double mu, Random& random);

}  // namespace argmine::reviews::pigeon
