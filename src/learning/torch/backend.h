#pragma once

#include <torch/torch.h>

#include "arrays/array.h"

// libtorch as a back end of the arrays.
namespace argmine::learning {

// The last dimension becomes the columns.
arrays::Array array_of(torch::Tensor tensor);
// Always a matrix.
torch::Tensor tensor_of(const arrays::Array& array);

}  // namespace argmine::learning
