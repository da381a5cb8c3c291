#include "papers/pigeon/network/graph_decomposition.h"

#include <algorithm>
#include <numeric>

#include "support/errors.h"

namespace argmine::reviews::pigeon {
namespace {

SubGraph block_of(const Table& relation, Span rows, Span columns) {
  return {rows, columns, Table::of(rows.size(), columns.size(), [&](std::size_t i, std::size_t j) {
            return relation(rows.start + i, columns.start + j);
          })};
}

std::span<float> row_of(Table& table, std::size_t row) {
  return std::span(table.values).subspan(row * table.columns, table.columns);
}

void divide_by_maximum(std::span<float> values) {
  const float largest = values.empty() ? 0 : std::ranges::max(values);
  for (float& value : values) value = largest > 0 ? value / largest : 0;
}

// Eq. 4
SubGraph intra_passage_graph(const Table& relation, Span passage, std::size_t tau) {
  SubGraph graph = block_of(relation, passage, passage);
  for (std::size_t i = 0; i < passage.size(); ++i) {
    divide_by_maximum(row_of(graph.edges, i));
    for (std::size_t j = 0; j < passage.size(); ++j) {
      if (std::max(i, j) - std::min(i, j) > tau) graph.edges(i, j) = 0;
    }
    graph.edges(i, i) = 1;
  }
  return graph;
}

// Eq. 5
SubGraph inter_passage_graph(const Table& relation, Span rows, Span columns) {
  SubGraph graph = block_of(relation, rows, columns);
  divide_by_maximum(graph.edges.values);
  return graph;
}

// 1 for two sentences of one argument, or of one pair.
Table gold_edges(const Document& document, const Labels& labels) {
  const std::size_t count = document.rows(rebuttal_side).end;
  Table gold{count, count};
  const auto join = [&](std::size_t side, Range a, std::size_t other_side, Range b) {
    const std::size_t rows = document.rows(side).start, columns = document.rows(other_side).start;
    for (std::size_t i = rows + a.first; i <= rows + a.last; ++i) {
      for (std::size_t j = columns + b.first; j <= columns + b.last; ++j) gold(i, j) = gold(j, i) = 1;
    }
  };
  for (const std::size_t side : sides) {
    for (const Range argument : labels.arguments[side]) join(side, argument, side, argument);
  }
  for (const auto& [point, reply] : labels.pairs) join(review_side, point, rebuttal_side, reply);
  return gold;
}

}  // namespace

GraphSettings GraphSettings::from(const learning::Recipe& recipe) {
  const GraphSettings settings{static_cast<std::size_t>(recipe.integer("graph.tau")),
                               recipe.flag("graph.intra"), recipe.flag("graph.inter"),
                               recipe.flag("graph.decomposition")};
  if (!settings.decomposition && !(settings.intra && settings.inter))
    throw bad_input("'graph.intra' and 'graph.inter' can be false only where 'graph.decomposition' is true");
  return settings;
}

std::size_t GraphSettings::count() const { return decomposition ? (intra ? 2 : 0) + (inter ? 2 : 0) : 1; }

Graphs graph_decomposition(const Document& document, const GraphSettings& settings) {
  const Span all{0, document.relation.rows};
  if (!settings.decomposition) return {inter_passage_graph(document.relation, all, all)};
  Graphs graphs;
  for (const std::size_t side : sides) {
    if (settings.intra)
      graphs.push_back(intra_passage_graph(document.relation, document.rows(side), settings.tau));
  }
  for (const std::size_t side : sides) {
    if (settings.inter)
      graphs.push_back(
          inter_passage_graph(document.relation, document.rows(side), document.rows(other(side))));
  }
  return graphs;
}

Table inter_passage_edges(const Graphs& graphs, const Document& document) {
  const Span review = document.rows(review_side), rebuttal = document.rows(rebuttal_side);
  for (const SubGraph& graph : graphs) {
    if (graph.rows.start == 0 && graph.columns.end == rebuttal.end)
      return block_of(graph.edges, review, {rebuttal.start - graph.columns.start, graph.columns.size()})
          .edges;
  }
  return {review.size(), rebuttal.size()};
}

Graphs row_normalised(Graphs graphs) {
  for (SubGraph& graph : graphs) {
    for (std::size_t i = 0; i < graph.edges.rows; ++i) {
      const std::span<float> row = row_of(graph.edges, i);
      const float sum = std::accumulate(row.begin(), row.end(), 1.0F);
      for (float& edge : row) edge /= sum;
    }
  }
  return graphs;
}

Graphs drop_edges(Graphs graphs, const Document& document, const Labels* labels, double mu, Random& random) {
  const Table spared = gold_edges(document, labels != nullptr ? *labels : Labels());
  for (SubGraph& graph : graphs) {
    for (std::size_t i = 0; i < graph.edges.rows; ++i) {
      for (std::size_t j = 0; j < graph.edges.columns; ++j) {
        if (spared(graph.rows.start + i, graph.columns.start + j) == 0 && random.chance(mu))
          graph.edges(i, j) = 0;
      }
    }
  }
  return graphs;
}

}  // namespace argmine::reviews::pigeon
