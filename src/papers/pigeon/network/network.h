#pragma once

#include "papers/pigeon/network/graph_decomposition.h"
#include "papers/pigeon/tagging/network.h"

namespace argmine::reviews::pigeon {

// Eq. 6: GCN blocks, each with a weight and a bias for each sub-graph.
class Gcn : public torch::nn::Module {
 public:
  Gcn(std::size_t blocks, std::size_t graphs, std::int64_t width, Random& random);

  // The graphs are normalised. The states have the review's rows, then the rebuttal's.
  Tensor operator()(Tensor states, const Graphs& graphs) const;

  std::vector<std::vector<std::shared_ptr<Dense>>> blocks;
};

// Eq. 9 as the authors' code has it, for the same sentences in two views: with e(x, y) = exp(cos(x, y)), the
// mean over sentences and both directions of
//   -log(e(u_i, v_i) / (sum_j e(u_i, v_j) + sum_{j != i} e(u_i, u_j)))
Tensor graph_contrastive_loss(const Tensor& u, const Tensor& v);

}  // namespace argmine::reviews::pigeon
