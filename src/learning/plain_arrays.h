#pragma once

#include <string>
#include <vector>

#include "learning/key_index.h"
#include "learning/weights.h"
#include "support/errors.h"

// Between tensors and the standard containers of code that knows no tensors.
namespace argmine::learning {

inline std::vector<float> to_vector(const torch::Tensor& tensor) {
  const torch::Tensor flat = tensor.detach().to(torch::kFloat32).contiguous();
  return {flat.const_data_ptr<float>(), flat.const_data_ptr<float>() + flat.numel()};
}

inline torch::Tensor to_tensor(const KeyIndex& index) {
  return torch::tensor(std::vector<std::int64_t>(index.keys().begin(), index.keys().end()), torch::kInt64);
}

inline KeyIndex stored_keys(const Weights& weights, const std::string& name) {
  const torch::Tensor& keys = weight_named(weights, name);
  if (keys.scalar_type() != torch::kInt64) throw bad_input("the array '{}' must hold 64-bit integers", name);
  return KeyIndex({keys.const_data_ptr<std::int64_t>(), keys.const_data_ptr<std::int64_t>() + keys.numel()});
}

}  // namespace argmine::learning
