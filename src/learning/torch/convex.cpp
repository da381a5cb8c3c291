#include "learning/torch/convex.h"

#include <ATen/CPUGeneratorImpl.h>

#include "learning/torch/tensors.h"

namespace argmine::learning {
namespace {

// Shares the memory; the caller does not write through it.
torch::Tensor view_of(std::span<const float> values, std::size_t columns) {
  return torch::from_blob(
      const_cast<float*>(values.data()),
      {static_cast<std::int64_t>(values.size() / columns), static_cast<std::int64_t>(columns)});
}

// Orthonormal columns that span about the same space as the first principal axes (Halko et al. 2011).
torch::Tensor leading_subspace(const torch::Tensor& rows, std::int64_t size) {
  torch::Tensor basis = torch::randn({rows.size(1), size}, at::detail::createCPUGenerator(1));
  for (int pass = 0; pass < 3; ++pass) basis = std::get<0>(torch::linalg_qr(rows.t().mm(rows.mm(basis))));
  return basis;
}

}  // namespace

std::vector<float> minimise(const Objective& objective, const std::vector<float>& start, double penalty,
                            int iterations) {
  const torch::Tensor origin = torch::tensor(start);
  torch::Tensor weights = origin.clone().requires_grad_();
  torch::optim::LBFGS optimizer({weights}, torch::optim::LBFGSOptions(1)
                                               .max_iter(iterations)
                                               .history_size(10)
                                               .tolerance_change(1e-3)
                                               .line_search_fn("strong_wolfe"));
  optimizer.step([&] {
    const torch::Tensor moved = weights.detach() - origin;
    const torch::Tensor gradient = torch::zeros_like(origin);
    const double loss = objective({weights.const_data_ptr<float>(), start.size()},
                                  {gradient.data_ptr<float>(), start.size()});
    weights.mutable_grad() = gradient.add_(moved, penalty);
    return torch::scalar_tensor(loss + penalty / 2 * moved.dot(moved).item<double>(), torch::kFloat64);
  });
  return to_vector(weights);
}

Projection principal_components(std::span<const float> rows, std::size_t inputs, std::size_t outputs,
                                double whitening) {
  const torch::Tensor data = view_of(rows, inputs);
  const torch::Tensor mean = data.mean(0);
  const torch::Tensor standard = data - mean;
  const torch::Tensor deviation = standard.square().mean(0).sqrt();
  const torch::Tensor scale = 1 / (deviation + 0.05 * deviation.mean() + 1e-3);
  standard.mul_(scale);

  const auto kept = static_cast<std::int64_t>(std::min(outputs, inputs));
  const torch::Tensor basis = leading_subspace(standard, std::min(kept + 16, data.size(1)));
  const torch::Tensor reduced = standard.mm(basis).to(torch::kFloat64);
  const auto [rising, vectors] = torch::linalg_eigh(reduced.t().mm(reduced) / data.size(0));
  const torch::Tensor variances = rising.flip(0).narrow(0, 0, kept).clamp_min(0).to(torch::kFloat32);
  torch::Tensor sizes = (variances + 0.01).pow(-whitening / 2);
  sizes = sizes / ((sizes.square() * variances).sum() + 0.01).sqrt();
  const torch::Tensor axes = basis.mm(vectors.flip(1).narrow(1, 0, kept).to(torch::kFloat32));
  return {to_vector(mean), to_vector(scale.unsqueeze(1) * axes * sizes)};
}

}  // namespace argmine::learning
