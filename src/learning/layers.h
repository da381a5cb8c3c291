#pragma once

#include <string>

#include "arrays/operations.h"
#include "learning/weights.h"

// What the shipped networks are built from. A network asks its Parameters for each weight, and so runs on
// whichever back end they come from.
namespace argmine::learning {

// A table of which each text needs few rows. A stored one stays in its mapped file.
struct Embeddings {
  // A row for each bag.
  arrays::Array operator()(arrays::Bags bags) const;

  arrays::Index width = 0;
  arrays::Array table;  // missing where it is stored
  Weight stored;
};

class Parameters {
 public:
  virtual ~Parameters() = default;

  // `shape` is the stored one, whose last dimension becomes the columns. In a new network the values are
  // drawn evenly from within `bound` of 0.
  virtual arrays::Array learned(const std::string& name, const arrays::Indexes& shape, double bound) = 0;
  // One that gradients do not change.
  virtual arrays::Array fixed(const std::string& name, const arrays::Indexes& shape, float start) = 0;
  virtual Embeddings embeddings(const std::string& name, arrays::Index rows, arrays::Index width,
                                double bound) {
    return {width, learned(name, {rows, width}, bound)};
  }
};

// A stored model's, for prediction. They are plain arrays, unless $ARGMINE_BACKEND is "libtorch".
class StoredParameters final : public Parameters {
 public:
  // The weights must outlast it, but not the network.
  explicit StoredParameters(const Weights& weights, std::string prefix = "")
      : weights_(weights), prefix_(std::move(prefix)) {}

  arrays::Array learned(const std::string& name, const arrays::Indexes& shape, double bound) override;
  arrays::Array fixed(const std::string& name, const arrays::Indexes& shape, float /*start*/) override {
    return learned(name, shape, 0);
  }
  Embeddings embeddings(const std::string& name, arrays::Index rows, arrays::Index width,
                        double bound) override;

 private:
  const Weights& weights_;
  std::string prefix_;
};

// Null until libtorch is loaded.
const arrays::Backend*& torch_backend();

struct Linear {
  Linear() = default;
  Linear(Parameters& parameters, const std::string& name, arrays::Index inputs, arrays::Index outputs);

  explicit operator bool() const { return static_cast<bool>(weight); }
  arrays::Array operator()(const arrays::Array& input) const { return linear(input, weight, bias); }

  arrays::Array weight;
  arrays::Array bias;
};

// A bidirectional LSTM over one sequence: steps x inputs to steps x (2 x hidden).
struct Lstm {
  Lstm() = default;
  Lstm(Parameters& parameters, const std::string& name, arrays::Index inputs, arrays::Index hidden);

  arrays::Array operator()(const arrays::Array& input) const {
    return lstm(gates(input), recurrent, {input.rows()});
  }

  Linear gates;
  arrays::Array recurrent;
};

}  // namespace argmine::learning
