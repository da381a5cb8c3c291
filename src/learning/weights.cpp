#include "learning/weights.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "encoder/fast/float_kernels.h"
#include "support/errors.h"

namespace argmine::learning {
namespace {

Weight owning(std::string bytes, std::string dtype, std::vector<std::int64_t> shape) {
  const auto owner = std::make_shared<std::string>(std::move(bytes));
  return {{std::move(dtype), std::move(shape), *owner}, owner};
}

template <typename T>
std::string bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace

Weight Weight::of(std::span<const float> values, std::vector<std::int64_t> shape) {
  if (shape.empty()) shape = {std::ssize(values)};
  return owning(bytes_of(values), "F32", std::move(shape));
}

Weight Weight::of(std::span<const std::int64_t> values) {
  return owning(bytes_of(values), "I64", {std::ssize(values)});
}

Weight Weight::of(const KeyIndex& index) {
  return of(std::vector<std::int64_t>(index.keys().begin(), index.keys().end()));
}

std::size_t Weight::size() const {
  return std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
}

void Weight::read(std::size_t first, std::size_t count, float* out) const {
  using namespace std::string_view_literals;
  if (dtype == "F16"sv) return encoder::float_kernels().from_float16(bytes.data() + 2 * first, count, out);
  if (dtype == "BF16"sv) return encoder::float_kernels().from_bfloat16(bytes.data() + 2 * first, count, out);
  std::copy_n(bytes.data() + 4 * first, 4 * count, reinterpret_cast<char*>(out));
}

void Weight::prefetch(std::size_t first, std::size_t count) const {
  constexpr std::size_t cache_line = 64;
  const std::size_t size = dtype == std::string_view("F32") ? 4 : 2;
  for (std::size_t at = size * first; at < size * (first + count); at += cache_line)
    __builtin_prefetch(bytes.data() + at);
}

Weight Weight::as_float16() const {
  std::vector<float> values(size());
  read(values.data());
  std::string halves(2 * values.size(), 0);
  encoder::float_kernels().to_float16(values.data(), values.size(), halves.data());
  return owning(std::move(halves), "F16", shape);
}

const Weight& weight_named(const Weights& weights, const std::string& name) {
  const auto found = weights.find(name);
  if (found == weights.end()) throw bad_input("the weights lack the array '{}'", name);
  return found->second;
}

const Weight& weight_named(const Weights& weights, const std::string& name,
                           std::span<const std::int64_t> shape) {
  const Weight& weight = weight_named(weights, name);
  if (!std::ranges::equal(weight.shape, shape))
    throw bad_input("the array '{}' has the shape {}, and the recipe needs {}", name, weight.shape, shape);
  return weight;
}

const Weight& real_weight(const Weights& weights, const std::string& name) {
  const Weight& weight = weight_named(weights, name);
  if (!weight.is_real()) throw bad_input("the array '{}' has the unsupported type {}", name, weight.dtype);
  return weight;
}

std::vector<float> stored_floats(const Weights& weights, const std::string& name) {
  const Weight& weight = real_weight(weights, name);
  std::vector<float> values(weight.size());
  weight.read(values.data());
  return values;
}

std::vector<std::int64_t> stored_integers(const Weights& weights, const std::string& name) {
  const Weight& weight = weight_named(weights, name);
  if (weight.dtype != "I64") throw bad_input("the array '{}' must hold 64-bit integers", name);
  std::vector<std::int64_t> values(weight.size());
  std::ranges::copy(weight.bytes, reinterpret_cast<char*>(values.data()));
  return values;
}

KeyIndex stored_keys(const Weights& weights, const std::string& name) {
  const std::vector<std::int64_t> keys = stored_integers(weights, name);
  return KeyIndex({keys.begin(), keys.end()});
}

Weights weights_in(const formats::SafetensorsFile& file) {
  const auto owner = std::make_shared<formats::SafetensorsFile>(file);
  Weights weights;
  for (const auto& [name, array] : file.arrays()) weights[name] = {array, owner};
  return weights;
}

void save_weights(const std::filesystem::path& path, const Weights& weights,
                  const formats::StoredMetadata& metadata) {
  formats::write_safetensors(path, {weights.begin(), weights.end()}, metadata);
}

}  // namespace argmine::learning
