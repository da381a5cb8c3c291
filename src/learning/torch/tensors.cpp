#include "learning/torch/tensors.h"

#include <algorithm>
#include <array>

#include "support/errors.h"

namespace argmine::learning {
namespace {

using NumberType = std::pair<std::string_view, torch::ScalarType>;

constexpr std::array<NumberType, 7> number_types = {{{"F32", torch::kFloat32},
                                                     {"F16", torch::kFloat16},
                                                     {"BF16", torch::kBFloat16},
                                                     {"F64", torch::kFloat64},
                                                     {"I64", torch::kInt64},
                                                     {"I32", torch::kInt32},
                                                     {"U8", torch::kUInt8}}};

}  // namespace

Tensors tensors_of(const torch::nn::Module& module, const std::string& prefix) {
  Tensors tensors;
  for (const auto& item : module.named_parameters()) tensors[prefix + item.key()] = item.value().detach();
  for (const auto& item : module.named_buffers()) tensors[prefix + item.key()] = item.value();
  return tensors;
}

Tensors trained_tensors(const torch::nn::Module& module, const std::string& prefix) {
  Tensors tensors;
  for (const auto& item : module.named_parameters()) {
    if (item.value().requires_grad()) tensors[prefix + item.key()] = item.value().detach();
  }
  return tensors;
}

Weights to_weights(const Tensors& tensors) {
  Weights weights;
  for (const auto& [name, tensor] : tensors) {
    const auto* type = std::ranges::find(number_types, tensor.scalar_type(), &NumberType::second);
    if (type == number_types.end())
      throw failure("the array '{}' has a number type that cannot be stored", name);
    const auto copy =
        std::make_shared<torch::Tensor>(tensor.detach().cpu().clone(torch::MemoryFormat::Contiguous));
    weights[name] = {{std::string(type->first),
                      tensor.sizes().vec(),
                      {static_cast<const char*>(copy->const_data_ptr()), copy->nbytes()}},
                     copy};
  }
  return weights;
}

torch::Tensor tensor_named(const Weights& weights, const std::string& name) {
  const Weight& weight = weight_named(weights, name);
  const auto* type = std::ranges::find(number_types, weight.dtype, &NumberType::first);
  if (type == number_types.end())
    throw bad_input("the array '{}' has the unsupported type {}", name, weight.dtype);
  const torch::Tensor tensor = torch::empty(weight.shape, type->second);
  std::ranges::copy(weight.bytes, static_cast<char*>(tensor.data_ptr()));
  return weight.is_real() ? tensor.to(torch::kFloat32) : tensor;
}

void copy_weights(const Weights& weights, const Tensors& targets) {
  const torch::NoGradGuard no_gradients;
  for (const auto& [name, target] : targets) {
    weight_named(weights, name, target.sizes().vec());
    target.copy_(tensor_named(weights, name));
  }
}

void assign_weights(torch::nn::Module& module, const Weights& weights, const std::string& prefix) {
  copy_weights(weights, tensors_of(module, prefix));
}

std::vector<float> to_vector(const torch::Tensor& tensor) {
  const torch::Tensor flat = tensor.detach().to(torch::kFloat32).contiguous();
  return {flat.const_data_ptr<float>(), flat.const_data_ptr<float>() + flat.numel()};
}

}  // namespace argmine::learning
