#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "arrays/operations.h"

// Each tuned kernel, written out slowly. bench/arrays times the two side by side.
namespace argmine::arrays::reference {

inline Array array_of(Index rows, Index columns, const std::function<double(Index, Index)>& cell) {
  Array array = Array::unfilled(rows, columns);
  for (Index r = 0; r < rows; ++r) {
    for (Index c = 0; c < columns; ++c) array.row(r)[c] = static_cast<float>(cell(r, c));
  }
  return array;
}

inline Array noise(Index rows, Index columns, std::uint64_t seed = 1) {
  Random random({seed, static_cast<std::uint64_t>(rows), static_cast<std::uint64_t>(columns)});
  return array_of(rows, columns, [&](Index, Index) { return 2 * random.uniform() - 1; });
}

inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }

inline Array linear(const Array& input, const Array& weight, const Array& bias) {
  return array_of(input.rows(), weight.rows(), [&](Index r, Index c) {
    double sum = bias ? bias.row(0)[c] : 0;
    for (Index k = 0; k < input.columns(); ++k) sum += input.row(r)[k] * weight.row(c)[k];
    return sum;
  });
}

inline Array combine(Arithmetic arithmetic, const Array& left, const Array& right) {
  const Index rows = std::max(left.rows(), right.rows());
  return array_of(rows, std::max(left.columns(), right.columns()), [&](Index r, Index c) {
    const auto at = [&](const Array& own) { return own.row(r * own.rows() / rows)[c % own.columns()]; };
    const double a = at(left), b = at(right);
    return std::array{a + b, a - b, a * b, a / b}[static_cast<int>(arithmetic)];
  });
}

inline Array apply(Function function, const Array& array, double first, double second) {
  return array_of(array.rows(), array.columns(), [&](Index r, Index c) {
    const double x = array.row(r)[c];
    switch (function) {
      case Function::affine:
        return x * first + second;
      case Function::clamp:
        return std::clamp(x, first, second);
      case Function::relu:
        return std::max(x, 0.0);
      case Function::gelu:
        return x * std::erfc(-x / std::sqrt(2)) / 2;
      case Function::sigmoid:
        return logistic(x);
      case Function::exp:
        return std::exp(x);
      case Function::log1p:
        return std::log1p(x);
      case Function::sqrt:
        break;
    }
    return std::sqrt(x);
  });
}

inline Array pool_rows(const Array& array, Pooling pooling, Index count) {
  const Index run = array.rows() / count;
  return array_of(count, array.columns(), [&](Index r, Index c) {
    double sum = 0, highest = -INFINITY;
    for (Index k = r * run; k < (r + 1) * run; ++k) {
      sum += array.row(k)[c];
      highest = std::max<double>(highest, array.row(k)[c]);
    }
    return pooling == Pooling::max ? highest : pooling == Pooling::sum ? sum : sum / static_cast<double>(run);
  });
}

inline Array lstm(const Array& gates, const Array& recurrent) {
  const Index n = recurrent.rows() / 2;
  Array out = Array::unfilled(gates.rows(), 2 * n);
  for (const Index direction : {0, 1}) {
    std::vector<double> cell(n), output(n);
    for (Index k = 0; k < gates.rows(); ++k) {
      const Index step = direction == 0 ? k : gates.rows() - 1 - k;
      std::vector<double> sums(gates.row(step) + direction * 4 * n,
                               gates.row(step) + (direction + 1) * 4 * n);
      for (Index u = 0; u < n; ++u) {
        for (Index g = 0; g < 4 * n; ++g) sums[g] += output[u] * recurrent.row(direction * n + u)[g];
      }
      for (Index u = 0; u < n; ++u) {
        cell[u] = logistic(sums[n + u]) * cell[u] + logistic(sums[u]) * std::tanh(sums[2 * n + u]);
        output[u] = logistic(sums[3 * n + u]) * std::tanh(cell[u]);
        out.row(step)[direction * n + u] = static_cast<float>(output[u]);
      }
    }
  }
  return out;
}

inline Array convolve(const Array& grid, Index height, const Array& weight, const Array& bias,
                      Index dilation) {
  const Index width = grid.rows() / height, channels = grid.columns();
  return array_of(grid.rows(), weight.rows(), [&](Index cell, Index output) {
    double sum = bias.row(0)[output];
    for (Index tap = 0; tap < 9; ++tap) {
      const Index i = cell / width + (tap / 3 - 1) * dilation, j = cell % width + (tap % 3 - 1) * dilation;
      for (Index c = 0; c < channels && i >= 0 && i < height && j >= 0 && j < width; ++c)
        sum += grid.row(i * width + j)[c] * weight.row(output)[tap * channels + c];
    }
    return std::max(sum, 0.0);
  });
}

}  // namespace argmine::arrays::reference
