#pragma once

#include <cmath>
#include <cstring>
#include <numeric>

#include "encoder/network.h"
#include "formats/safetensors.h"
#include "helpers.h"
#include "support/json.h"

// The tiny models that make_references.py wrote, and what Hugging Face's libraries made of them.
namespace argmine::tests {

inline const std::vector<std::string> tiny_models = {"bert", "roberta", "xlm-roberta", "deberta-v2"};

inline fs::path data_path(const std::string& name) { return fs::path("tests/encoder/data") / name; }
inline std::vector<std::string> sample_texts() { return parse_json(read_bytes(data_path("texts.json"))); }
inline Json expected_of(const std::string& model) {
  return parse_json(read_bytes(data_path(model) / "expected.json"));
}

// One word, a pair of texts, and as many tokens as the model takes.
inline std::vector<encoder::Sequence> sample_sequences(const std::string& model) {
  const Json expected = expected_of(model);
  std::vector<encoder::Sequence> sequences;
  for (const Json& one : expected.at("sequences")) sequences.push_back({one.at("ids"), one.at("segments")});
  return sequences;
}

inline encoder::States stored_states(const fs::path& path, std::size_t sequence) {
  const formats::SafetensorsFile file(path);
  const formats::StoredArray& array = file.arrays().at(std::to_string(sequence));
  encoder::States states(array.shape[0], std::vector<float>(array.shape[1] * array.shape[2]));
  const char* next = array.bytes.data();
  for (std::vector<float>& layer : states) {
    std::memcpy(layer.data(), next, layer.size() * sizeof(float));
    next += layer.size() * sizeof(float);
  }
  return states;
}

inline encoder::States expected_states(const std::string& model, std::size_t sequence) {
  return stored_states(data_path(model) / "states.safetensors", sequence);
}

// Infinite for different sizes or a NaN.
inline double largest_difference(const std::vector<float>& a, const std::vector<float>& b) {
  double largest = a.size() == b.size() ? 0 : INFINITY;
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    largest = std::max<double>(largest, std::isnan(a[i] - b[i]) ? INFINITY : std::abs(a[i] - b[i]));
  }
  return largest;
}

inline double cosine(const std::vector<float>& a, const std::vector<float>& b) {
  const auto dot = [](const auto& x, const auto& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return a.size() == b.size() ? dot(a, b) / std::sqrt(dot(a, a) * dot(b, b)) : 0;
}

// The same checks for both paths. `network` returns all three layers.
inline void expect_reference_states(const encoder::Network& network, const std::string& model) {
  const std::vector<encoder::States> results = network.run(sample_sequences(model));
  ASSERT_EQ(results.size(), 3);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const encoder::States expected = expected_states(model, i);
    for (std::size_t layer = 0; layer < expected.size(); ++layer) {
      SCOPED_TRACE(model + ", sequence " + std::to_string(i) + ", layer " + std::to_string(layer));
      if (network.precision() == Precision::float32) {
        EXPECT_LT(largest_difference(results[i].at(layer), expected[layer]), 5e-5);
      } else {
        EXPECT_GT(cosine(results[i].at(layer), expected[layer]), 0.998);
      }
    }
  }
}

// A copy of a tiny model in which one JSON file has been patched.
inline std::string patched_model(const Scratch& scratch, const std::string& model, const std::string& file,
                                 const std::string& patch) {
  const fs::path folder = scratch.path("patched");
  fs::remove_all(folder);
  fs::copy(data_path(model), folder);
  Json json = parse_json(read_bytes(folder / file));
  json.merge_patch(parse_json(patch));
  write_atomically(folder / file, json.dump());
  return folder;
}

}  // namespace argmine::tests
