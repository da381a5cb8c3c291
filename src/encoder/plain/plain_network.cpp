#include "encoder/plain/plain_network.h"

#include <numeric>

#include "encoder/devices.h"
#include "encoder/plain/transformer.h"
#include "support/errors.h"

namespace argmine::encoder {
namespace {

constexpr std::size_t batch_tokens = 8192;

torch::Device find_device(const std::string& name) {
  if (name == "cpu") return torch::kCPU;
  if (name != "cuda" && !name.starts_with("cuda:"))
    throw bad_input("the device '{}' is not cpu, cuda or cuda:N", name);
  for (int i = 0; i < static_cast<int>(torch::cuda::device_count()); ++i) {
    if (name == "cuda" || name == fmt::format("cuda:{}", i)) return {name};
  }
  throw bad_input("the device '{}' is not available: it needs a CUDA build of libtorch, and that GPU", name);
}

Precision choose_precision(Precision asked) {
  if (asked == Precision::int8)
    throw bad_input("int8 is only for the CPU's fast path; use float32 or bfloat16");
  return asked == Precision::automatic ? Precision::float32 : asked;
}

class PlainNetwork final : public Network {
 public:
  PlainNetwork(const Checkpoint& checkpoint, const Options& options, std::vector<int> wanted)
      : precision_(choose_precision(options.precision)),
        device_(find_device(options.device)),
        wanted_(checkpoint.architecture().resolve_layers(std::move(wanted))),
        transformer_(checkpoint, std::ranges::max(wanted_)) {
    transformer_.eval();
    transformer_.to(device_, precision_ == Precision::bfloat16 ? torch::kBFloat16 : torch::kFloat32);
  }

  std::vector<States> run(std::span<const Sequence> sequences) const override {
    std::vector<std::size_t> order(sequences.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return sequences[i].size(); });
    std::vector<States> results(sequences.size());
    for (std::span<const std::size_t> rest = order; !rest.empty();) {
      const std::size_t longest = std::max(sequences[rest.front()].size(), 1);
      const std::size_t count = std::clamp<std::size_t>(batch_tokens / longest, 1, rest.size());
      run_batch(sequences, rest.first(count), results);
      rest = rest.subspan(count);
    }
    return results;
  }

  const Architecture& architecture() const override { return transformer_.architecture(); }
  Precision precision() const override { return precision_; }

 private:
  void run_batch(std::span<const Sequence> sequences, std::span<const std::size_t> which,
                 std::vector<States>& results) const {
    const torch::NoGradGuard no_gradients;
    std::vector<Sequence> batch;
    for (const std::size_t i : which) batch.push_back(sequences[i]);
    const std::vector<torch::Tensor> layers = transformer_.forward(transformer_.pad(batch));
    for (const int layer : wanted_) {
      const torch::Tensor states = layers[layer].to(torch::kCPU, torch::kFloat32).contiguous();
      for (std::size_t row = 0; row < which.size(); ++row) {
        const float* first = states.data_ptr<float>() + row * states.stride(0);
        results[which[row]].emplace_back(first, first + batch[row].size() * states.size(2));
      }
    }
  }

  Precision precision_;
  torch::Device device_;
  std::vector<int> wanted_;
  Transformer transformer_;
};

const Devices offered = devices() = {torch::cuda::is_available, open_plain_network};

}  // namespace

std::unique_ptr<Network> open_plain_network(const Checkpoint& checkpoint, const Options& options,
                                            std::vector<int> layers) {
  return std::make_unique<PlainNetwork>(checkpoint, options, std::move(layers));
}

}  // namespace argmine::encoder
