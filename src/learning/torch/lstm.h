#pragma once

#include <torch/torch.h>

namespace argmine::learning {

// arrays::lstm with gradients, on the CPU. libtorch's own LSTM is built for batches, and on short sequences
// spends most of its time setting up. `recurrent` is 2 x hidden x (4 x hidden).
torch::Tensor lstm_steps(const torch::Tensor& gates, const torch::Tensor& recurrent,
                         const std::vector<std::int64_t>& lengths);

}  // namespace argmine::learning
