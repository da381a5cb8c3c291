#pragma once

#include "pairs/pigeon/graph_decomposition.h"

namespace argmine::pairs::tagging {

// MGF's inter-sentence relation graph, over both passages: 2 from a sentence to itself, 1 to its neighbours,
// and across the passages 1 + k / 46 where the relation matrix has k >= 2 shared words.
SubGraph overlap_graph(const Document& document);

// Each edge over the square root of the product of its ends' degrees.
SubGraph symmetrically_normalised(SubGraph graph);

}  // namespace argmine::pairs::tagging
