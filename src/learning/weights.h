#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "formats/safetensors.h"
#include "learning/key_index.h"

namespace argmine::learning {

// One of a model's arrays, in the number type in which it is stored. Copies share the bytes.
struct Weight : formats::StoredArray {
  // With no `shape`, it has one dimension.
  static Weight of(std::span<const float> values, std::vector<std::int64_t> shape = {});
  static Weight of(std::span<const std::int64_t> values);
  static Weight of(const KeyIndex& index);

  std::size_t size() const;
  bool is_real() const { return dtype == "F32" || dtype == "F16" || dtype == "BF16"; }
  // The next three are for one that is real. Float16 is how models are stored.
  void read(float* out) const { read(0, size(), out); }
  void read(std::size_t first, std::size_t count, float* out) const;
  Weight as_float16() const;
  // Asks for numbers that will be read soon, such as a table's scattered rows.
  void prefetch(std::size_t first, std::size_t count) const;

  std::shared_ptr<const void> owner;  // of the bytes: a copy, or the mapped file
};

using Weights = std::map<std::string, Weight>;

// Starts the names of the weights of one network of an ensemble.
inline std::string member_prefix(std::size_t index) { return "member" + std::to_string(index) + "."; }

// These take an array by its name. One that is missing, or of another number type or shape, is bad input.
const Weight& weight_named(const Weights& weights, const std::string& name);
const Weight& weight_named(const Weights& weights, const std::string& name,
                           std::span<const std::int64_t> shape);
const Weight& real_weight(const Weights& weights, const std::string& name);
std::vector<float> stored_floats(const Weights& weights, const std::string& name);
std::vector<std::int64_t> stored_integers(const Weights& weights, const std::string& name);
KeyIndex stored_keys(const Weights& weights, const std::string& name);

// They stay in the file's mapping.
Weights weights_in(const formats::SafetensorsFile& file);
void save_weights(const std::filesystem::path& path, const Weights& weights,
                  const formats::StoredMetadata& metadata = {});

}  // namespace argmine::learning
