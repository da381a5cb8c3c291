#include "learning/weights.h"

#include <fmt/ranges.h>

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

Weights weights_of(const torch::nn::Module& module, const std::string& prefix) {
  Weights weights;
  for (const auto& item : module.named_parameters()) weights[prefix + item.key()] = item.value().detach();
  for (const auto& item : module.named_buffers()) weights[prefix + item.key()] = item.value();
  return weights;
}

Weights trained_weights(const torch::nn::Module& module, const std::string& prefix) {
  Weights weights;
  for (const auto& item : module.named_parameters()) {
    if (item.value().requires_grad()) weights[prefix + item.key()] = item.value().detach();
  }
  return weights;
}

const torch::Tensor& weight_named(const Weights& weights, const std::string& name) {
  const auto found = weights.find(name);
  if (found == weights.end()) throw bad_input("the weights lack the array '{}'", name);
  return found->second;
}

void assign_weights(torch::nn::Module& module, const Weights& weights, const std::string& prefix) {
  copy_weights(weights, weights_of(module, prefix));
}

void copy_weights(const Weights& weights, const Weights& targets) {
  for (const auto& [name, target] : targets) {
    const torch::Tensor& source = weight_named(weights, name);
    if (source.sizes() != target.sizes()) {
      throw bad_input("the array '{}' has the shape {}, and the recipe needs {}", name, source.sizes().vec(),
                      target.sizes().vec());
    }
    target.copy_(source);
  }
}

void save_weights(const std::filesystem::path& path, const Weights& weights,
                  const formats::StoredMetadata& metadata) {
  std::vector<torch::Tensor> kept;
  formats::StoredArrays arrays;
  for (const auto& [name, tensor] : weights) {
    const auto* type = std::ranges::find(number_types, tensor.scalar_type(), &NumberType::second);
    if (type == number_types.end())
      throw failure("the array '{}' has a number type that cannot be stored", name);
    kept.push_back(tensor.detach().cpu().contiguous());
    arrays[name] = {std::string(type->first),
                    tensor.sizes().vec(),
                    {static_cast<const char*>(kept.back().const_data_ptr()), kept.back().nbytes()}};
  }
  formats::write_safetensors(path, arrays, metadata);
}

Weights load_weights(const formats::SafetensorsFile& file,
                     const std::function<bool(const std::string&)>& wanted) {
  Weights weights;
  for (const auto& [name, array] : file.arrays()) {
    if (wanted && !wanted(name)) continue;
    const auto* type = std::ranges::find(number_types, array.dtype, &NumberType::first);
    if (type == number_types.end())
      throw bad_input("the array '{}' has the unsupported type {}", name, array.dtype);
    const torch::Tensor tensor = torch::empty(array.shape, type->second);
    std::ranges::copy(array.bytes, static_cast<char*>(tensor.data_ptr()));
    weights[name] = c10::isReducedFloatingType(type->second) ? tensor.to(torch::kFloat32) : tensor;
  }
  return weights;
}

}  // namespace argmine::learning
