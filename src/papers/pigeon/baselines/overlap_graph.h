#pragma once

#include "papers/pigeon/network/graph_decomposition.h"

namespace argmine::reviews::pigeon {

// MGF's inter-sentence relation graph, over both passages: 2 from a sentence to itself, 1 to its neighbours,
// and across the passages 1 + k / 46 where the relation matrix has k >= 2 shared words.
SubGraph overlap_graph(const Document& document);

// Each edge over the square root of the product of its ends' degrees.
SubGraph symmetrically_normalised(SubGraph graph);

}  // namespace argmine::reviews::pigeon
