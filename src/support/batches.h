#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "argmine/error.h"
#include "support/parallel.h"

namespace argmine {

// A record's result, or why it is bad input.
template <typename Result>
using Attempt = std::variant<Result, Error>;

// How many records a stream gathers before it works on them: enough that cores seldom wait for the last one.
inline std::size_t batch_records(int threads) { return 32 * static_cast<std::size_t>(thread_count(threads)); }
// Very long records end a batch sooner.
constexpr std::size_t batch_bytes = 8'000'000;

// The size of a TextInput or an Exchange.
template <typename Input>
std::size_t text_bytes(const Input& input) {
  if constexpr (requires { input.text; }) {
    return input.text.size();
  } else {
    return input.review.text.size() + input.rebuttal.text.size();
  }
}

// Cuts the inputs into runs that fill about one pass of an encoder, and leaves each thread several.
template <typename Input>
std::vector<std::span<const Input>> runs_of(std::span<const Input> inputs, int threads) {
  constexpr std::size_t pass_bytes = 3000;
  std::size_t total = 0;
  for (const Input& input : inputs) total += text_bytes(input);
  const std::size_t limit =
      std::min(pass_bytes, total / (4 * static_cast<std::size_t>(thread_count(threads))));
  std::vector<std::span<const Input>> runs;
  while (!inputs.empty()) {
    std::size_t count = 1;
    for (std::size_t bytes = text_bytes(inputs.front()); count < inputs.size(); ++count) {
      bytes += text_bytes(inputs[count]);
      if (bytes > limit) break;
    }
    runs.push_back(inputs.first(count));
    inputs = inputs.subspan(count);
  }
  return runs;
}

// Spreads the inputs over the cores. `work` takes a span of them, and returns a vector with a result for
// each. A bad input fails alone, and any other error is thrown.
template <typename Input, typename Work>
auto attempt_each(std::span<const Input> inputs, int threads, const Work& work) {
  using Result = typename std::invoke_result_t<Work, std::span<const Input>>::value_type;
  std::vector<Attempt<Result>> attempts(inputs.size());
  const auto succeeds = [&](std::span<const Input> run) {
    const auto first = attempts.begin() + (run.data() - inputs.data());
    try {
      std::ranges::move(work(run), first);
      return true;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      *first = error;
      return false;
    }
  };
  const std::vector<std::span<const Input>> runs = runs_of(inputs, threads);
  parallel_for(runs.size(), threads, [&](std::size_t r) {
    if (succeeds(runs[r]) || runs[r].size() == 1) return;
    for (const Input& input : runs[r]) succeeds({&input, 1});
  });
  return attempts;
}

}  // namespace argmine
