#pragma once

#include <torch/torch.h>

#include <filesystem>
#include <map>
#include <string>

#include "formats/safetensors.h"

namespace argmine::learning {

using Weights = std::map<std::string, torch::Tensor>;

// Starts the names of the weights of one network of an ensemble.
inline std::string member_prefix(std::size_t index) { return "member" + std::to_string(index) + "."; }

// A module's parameters and buffers under `prefix`. They share its memory.
Weights weights_of(const torch::nn::Module& module, const std::string& prefix = "");
// Only the parameters that training changes.
Weights trained_weights(const torch::nn::Module& module, const std::string& prefix = "");

// Copies the weights under `prefix` into a module. A missing or misshapen one is bad input.
void assign_weights(torch::nn::Module& module, const Weights& weights, const std::string& prefix = "");
// The same, into any tensors.
void copy_weights(const Weights& weights, const Weights& targets);
// One array by name. A missing one is bad input.
const torch::Tensor& weight_named(const Weights& weights, const std::string& name);

// Each array keeps its number type.
void save_weights(const std::filesystem::path& path, const Weights& weights,
                  const formats::StoredMetadata& metadata = {});
// Float16 and bfloat16 arrays come back as float32.
// `wanted` picks arrays by name.
Weights load_weights(const formats::SafetensorsFile& file,
                     const std::function<bool(const std::string&)>& wanted = {});

}  // namespace argmine::learning
