// Times each tuned kernel, at the span grid's sizes, beside its reference and beside libtorch.
#include <fmt/format.h>

#include <chrono>

#include "arrays/backend.h"
#include "arrays/reference.h"
#include "learning/layers.h"
#include "metrics/counts.h"
#include "report/scores.h"
#include "support/parallel.h"
#include "support/shipped.h"

namespace argmine::arrays {
namespace {

using Work = std::function<Array(const Array&)>;

double best_seconds(const Work& work, const Array& input) {
  double best = INFINITY;
  for (int run = 0; run < 30; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work(input);
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

Json measure() {
  load_torch_part("this benchmark");
  const ThreadLimit alone(1);
  Json figures;
  const auto compare = [&](const std::string& name, const Array& input, const Work& tuned, const Work& slow) {
    const double seconds = best_seconds(tuned, input);
    figures[name + "_microseconds"] = metrics::rounded(1e6 * seconds);
    figures[name + "_over_reference"] = metrics::rounded(best_seconds(slow, input) / seconds);
    figures[name + "_over_libtorch"] =
        metrics::rounded(best_seconds(tuned, learning::torch_backend()->adopt(input)) / seconds);
  };
  using reference::noise;
  const Array gates = as_weight(noise(512, 128)), gate_bias = noise(1, 512),
              recurrent = 0.1F * noise(128, 256);
  const Array grid = noise(25 * 25, 24), taps = as_weight(noise(24, 216)), bias = noise(1, 24),
              lines = noise(25, 24);
  compare(
      "linear", noise(50, 128), [&](const Array& x) { return linear(x, gates, gate_bias); },
      [&](const Array& x) { return reference::linear(x, gates, gate_bias); });
  compare(
      "lstm", noise(50, 512), [&](const Array& x) { return lstm(x, recurrent, {50}); },
      [&](const Array& x) { return reference::lstm(x, recurrent); });
  compare(
      "convolve", grid, [&](const Array& x) { return convolve(x, 25, taps, bias, 1); },
      [&](const Array& x) { return reference::convolve(x, 25, taps, bias, 1); });
  compare(
      "add", grid, [&](const Array& x) { return x + lines; },
      [&](const Array& x) { return reference::combine(Arithmetic::add, x, lines); });
  compare(
      "pool", grid, [&](const Array& x) { return pool_rows(x, Pooling::max, 25); },
      [&](const Array& x) { return reference::pool_rows(x, Pooling::max, 25); });
  compare(
      "sigmoid", grid, [&](const Array& x) { return sigmoid(x); },
      [&](const Array& x) { return reference::apply(Function::sigmoid, x, 0, 0); });
  return figures;
}

}  // namespace
}  // namespace argmine::arrays

int main() {
  try {
    const argmine::Json figures = argmine::arrays::measure();
    fmt::print("{}{}\n", argmine::report::scores_table(figures), figures.dump());
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench_arrays: {}\n", error.what());
    return 1;
  }
}
