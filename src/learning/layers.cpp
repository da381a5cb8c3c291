#include "learning/layers.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "arrays/backend.h"
#include "support/errors.h"
#include "support/shipped.h"

namespace argmine::learning {
namespace {

const arrays::Backend& prediction_backend() {
  const char* name = std::getenv("ARGMINE_BACKEND");
  if (name == nullptr || *name == 0) return arrays::plain_backend();
  if (std::string_view(name) != "libtorch")
    throw bad_input("ARGMINE_BACKEND is '{}'; it must be libtorch, or empty", name);
  load_torch_part("ARGMINE_BACKEND");
  return *torch_backend();
}

}  // namespace

arrays::Array StoredParameters::learned(const std::string& name, const arrays::Indexes& shape,
                                        double /*bound*/) {
  weight_named(weights_, prefix_ + name, shape);
  const auto array = arrays::Array::unfilled(
      std::reduce(shape.begin(), shape.end() - 1, arrays::Index{1}, std::multiplies()), shape.back());
  real_weight(weights_, prefix_ + name).read(array.row(0));
  return prediction_backend().adopt(array);
}

Embeddings StoredParameters::embeddings(const std::string& name, arrays::Index rows, arrays::Index width,
                                        double bound) {
  if (&prediction_backend() != &arrays::plain_backend())
    return Parameters::embeddings(name, rows, width, bound);
  weight_named(weights_, prefix_ + name, std::array{rows, width});
  return {width, {}, real_weight(weights_, prefix_ + name)};
}

arrays::Array Embeddings::operator()(arrays::Bags bags) const {
  if (table) return sum_bags(table, bags);
  // Each row that is needed is widened once.
  arrays::Indexes needed;
  std::vector<int> places(stored.shape.front(), -1);
  for (arrays::Index& row : bags.rows) {
    if (places.at(row) < 0) {
      places[row] = static_cast<int>(needed.size());
      needed.push_back(row);
      stored.prefetch(row * width, width);
    }
    row = places[row];
  }
  const auto rows = arrays::Array::unfilled(std::ssize(needed), width);
  for (arrays::Index k = 0; k < rows.rows(); ++k) stored.read(needed[k] * width, width, rows.row(k));
  return sum_bags(rows, bags);
}

const arrays::Backend*& torch_backend() {
  static const arrays::Backend* backend = nullptr;
  return backend;
}

Linear::Linear(Parameters& parameters, const std::string& name, arrays::Index inputs, arrays::Index outputs)
    : weight(as_weight(parameters.learned(name + ".weight", {outputs, inputs}, 1 / std::sqrt(inputs)))),
      bias(parameters.learned(name + ".bias", {outputs}, 0)) {}

Lstm::Lstm(Parameters& parameters, const std::string& name, arrays::Index inputs, arrays::Index hidden)
    : gates(parameters, name + ".gates", inputs, 8 * hidden),
      recurrent(parameters.learned(name + ".recurrent", {2, hidden, 4 * hidden}, 1 / std::sqrt(hidden))) {}

}  // namespace argmine::learning
