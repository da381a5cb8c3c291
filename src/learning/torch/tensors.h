#pragma once

#include <torch/torch.h>

#include <map>
#include <string>

#include "learning/weights.h"

// Between a model's stored weights and libtorch's.
namespace argmine::learning {

using Tensors = std::map<std::string, torch::Tensor>;

// A module's parameters and buffers under `prefix`. They share its memory.
Tensors tensors_of(const torch::nn::Module& module, const std::string& prefix = "");
// Only the parameters that training changes.
Tensors trained_tensors(const torch::nn::Module& module, const std::string& prefix = "");

// A copy, in which each array keeps its number type.
Weights to_weights(const Tensors& tensors);
// A copy of one array. Float16 and bfloat16 become float32.
torch::Tensor tensor_named(const Weights& weights, const std::string& name);

// Copies the weights of the same names into the tensors. A missing or misshapen one is bad input.
void copy_weights(const Weights& weights, const Tensors& targets);
// The same for those under `prefix`, into a module.
void assign_weights(torch::nn::Module& module, const Weights& weights, const std::string& prefix = "");

std::vector<float> to_vector(const torch::Tensor& tensor);

}  // namespace argmine::learning
