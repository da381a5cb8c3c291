#include "learning/torch/backend.h"

#include "arrays/backend.h"
#include "learning/layers.h"
#include "learning/torch/lstm.h"
#include "learning/torch/tensors.h"

namespace argmine::learning {
namespace {

using arrays::Arithmetic;
using arrays::Array;
using arrays::Function;
using arrays::Index;
using arrays::Indexes;
using arrays::Pooling;

torch::Tensor index_tensor(const Indexes& values) { return torch::tensor(values, torch::kInt64); }

class TorchBackend final : public arrays::Backend {
 public:
  Array adopt(const Array& plain) const override { return array_of(tensor_of(plain)); }
  std::vector<float> values(const Array& array) const override { return to_vector(tensor_of(array)); }
  Array detach(const Array& array) const override { return array_of(tensor_of(array).detach()); }

  Array linear(const Array& input, const Array& weight, const Array& bias) const override {
    const torch::Tensor rows = tensor_of(input), columns = tensor_of(weight).t();
    return array_of(bias ? torch::addmm(tensor_of(bias), rows, columns) : rows.mm(columns));
  }

  Array transpose(const Array& array) const override { return array_of(tensor_of(array).t()); }

  Array combine(Arithmetic arithmetic, Array left, const Array& right) const override {
    torch::Tensor a = tensor_of(left), b = tensor_of(right);
    if (const Index runs = std::min(left.rows(), right.rows()); runs > 1 && left.rows() != right.rows()) {
      a = a.unflatten(0, {runs, -1});
      b = b.unflatten(0, {runs, -1});
    }
    return array_of(arithmetic == Arithmetic::add        ? a + b
                    : arithmetic == Arithmetic::subtract ? a - b
                    : arithmetic == Arithmetic::multiply ? a * b
                                                         : a / b);
  }

  Array apply(Function function, Array array, float first, float second) const override {
    const torch::Tensor x = tensor_of(array);
    switch (function) {
      case Function::affine:
        return array_of(second == 0 ? x * first : (first == 1 ? x : x * first) + second);
      case Function::clamp:
        return array_of(x.clamp(first, second));
      case Function::relu:
        return array_of(x.relu());
      case Function::gelu:
        return array_of(torch::gelu(x));
      case Function::sigmoid:
        return array_of(x.sigmoid());
      case Function::exp:
        return array_of(x.exp());
      case Function::log1p:
        return array_of(x.log1p());
      case Function::sqrt:
        break;
    }
    return array_of(x.sqrt());
  }

  Array log_softmax(const Array& array) const override { return array_of(tensor_of(array).log_softmax(1)); }

  Array normalise(const Array& array) const override {
    return array_of(torch::layer_norm(tensor_of(array), {array.columns()}));
  }

  Array reshape(const Array& array, Index rows, Index columns) const override {
    return array_of(tensor_of(array).reshape({rows, columns}));
  }

  Array slice(const Array& array, int axis, Index first, Index end) const override {
    return array_of(tensor_of(array).slice(axis, first, end));
  }

  Array join(const std::vector<Array>& parts, int axis) const override {
    std::vector<torch::Tensor> tensors(parts.size());
    std::ranges::transform(parts, tensors.begin(), tensor_of);
    return array_of(torch::cat(tensors, axis));
  }

  Array pick_rows(const Array& array, const Indexes& rows) const override {
    return array_of(tensor_of(array).index_select(0, index_tensor(rows)));
  }

  Array pool_rows(const Array& array, Pooling pooling, Index count) const override {
    const torch::Tensor runs = tensor_of(array).unflatten(0, {count, -1});
    // `amax` is faster, but shares the gradient among ties.
    if (pooling == Pooling::max) return array_of(std::get<0>(runs.max(1)));
    return array_of(pooling == Pooling::sum ? runs.sum(1) : runs.mean(1));
  }

  Array pool_by(const Array& array, Pooling pooling, const Indexes& owners, Index count) const override {
    const torch::Tensor rows = tensor_of(array), index = index_tensor(owners);
    const torch::Tensor zeros = torch::zeros({count, array.columns()});
    return array_of(pooling == Pooling::sum
                        ? zeros.index_add(0, index, rows)
                        : zeros.scatter_reduce(0, index.unsqueeze(1).expand_as(rows), rows, "amax"));
  }

  Array range_means(const Array& array, std::span<const Span> ranges, Index blocks) const override {
    const Index run = array.rows() / blocks;
    const torch::Tensor shares = torch::zeros({std::ssize(ranges), run});
    for (float* row = shares.data_ptr<float>(); const Span range : ranges) {
      std::fill(row + range.start, row + range.end, 1 / static_cast<float>(range.size()));
      row += run;
    }
    const torch::Tensor rows = tensor_of(array);
    return array_of(blocks == 1 ? shares.mm(rows) : shares.matmul(rows.unflatten(0, {blocks, run})));
  }

  Array running_sums(const Array& array) const override { return array_of(tensor_of(array).cumsum(0)); }

  Array sum_bags(const Array& table, const arrays::Bags& bags) const override {
    return array_of(
        std::get<0>(torch::embedding_bag(tensor_of(table), index_tensor(bags.rows), index_tensor(bags.starts),
                                         false, 0, false, torch::tensor(bags.weights, torch::kFloat32))));
  }

  Array lstm(Array gates, const Array& recurrent, const Indexes& lengths) const override {
    return array_of(lstm_steps(tensor_of(gates), tensor_of(recurrent).unflatten(0, {2, -1}), lengths));
  }

  // Nine matrix products over the padded grid, read as one long row. Every document has a shape of its own,
  // and for each new shape libtorch's conv2d generates code, which takes longer than this.
  Array convolve(const Array& grid, Index height, const Array& weight, const Array& bias,
                 Index dilation) const override {
    const Index width = grid.rows() / height, stride = width + dilation;
    const torch::Tensor padded = torch::constant_pad_nd(tensor_of(grid).unflatten(0, {height, width}),
                                                        {0, 0, dilation, 0, dilation, dilation + 2})
                                     .view({-1, grid.columns()});
    const std::vector<torch::Tensor> weights = tensor_of(weight).t().chunk(9);
    const torch::Tensor sum = tensor_of(bias).repeat({height * stride, 1});
    for (Index tap = 0; tap < 9; ++tap)
      sum.addmm_(padded.narrow(0, dilation * (tap / 3 * stride + tap % 3), sum.size(0)), weights[tap]);
    return array_of(sum.view({height, stride, -1}).narrow(1, 0, width).relu());
  }
};

const TorchBackend instance;
[[maybe_unused]] const arrays::Backend* const announced = torch_backend() = &instance;

}  // namespace

Array array_of(torch::Tensor tensor) {
  const Index rows = c10::multiply_integers(tensor.sizes().slice(0, tensor.dim() - 1)),
              columns = tensor.size(-1);
  return {instance, std::make_shared<torch::Tensor>(std::move(tensor)), rows, columns};
}

torch::Tensor tensor_of(const Array& array) {
  if (array.backend() != nullptr) {
    const torch::Tensor& tensor = *static_cast<const torch::Tensor*>(array.handle().get());
    return tensor.dim() == 2 ? tensor : tensor.reshape({array.rows(), array.columns()});
  }
  if (array.size() == 0) return torch::zeros({array.rows(), array.columns()});
  // The backward pass may come after a view's values have gone.
  const torch::Tensor shared = torch::from_blob(array.row(0), {array.rows(), array.columns()},
                                                [owner = array.handle()](void* /*data*/) {});
  return array.handle() ? shared : shared.clone();
}

}  // namespace argmine::learning
