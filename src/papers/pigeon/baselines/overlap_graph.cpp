#include "papers/pigeon/baselines/overlap_graph.h"

#include <cmath>

namespace argmine::reviews::pigeon {

SubGraph overlap_graph(const Document& document) {
  constexpr float most_shared = 46;  // the authors' scale
  const std::size_t review = document.sizes[review_side], all = document.relation.rows;
  const auto edge = [&](std::size_t i, std::size_t j) {
    if ((i < review) == (j < review)) return i == j ? 2.0F : i + 1 == j || j + 1 == i ? 1.0F : 0.0F;
    return document.relation(i, j) >= 2 ? 1 + document.relation(i, j) / most_shared : 0.0F;
  };
  return {{0, all}, {0, all}, Table::of(all, all, edge)};
}

SubGraph symmetrically_normalised(SubGraph graph) {
  Table& edges = graph.edges;
  std::vector<float> degrees(edges.rows);
  for (std::size_t k = 0; k < edges.values.size(); ++k) degrees[k / edges.columns] += edges.values[k];
  for (std::size_t k = 0; k < edges.values.size(); ++k)
    edges.values[k] /= std::sqrt(degrees[k / edges.columns] * degrees[k % edges.columns]);
  return graph;
}

}  // namespace argmine::reviews::pigeon
