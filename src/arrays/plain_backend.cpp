#include <algorithm>
#include <cmath>

#include "arrays/backend.h"
#include "arrays/kernels.h"
#include "encoder/fast/float_kernels.h"
#include "support/parallel.h"

namespace argmine::arrays {
namespace {

// Calls work(first, end) for stretches of the items, each of which takes about `cost` steps.
template <typename Work>
void share_out(Index items, Index cost, const Work& work) {
  constexpr Index steps_at_once = 1 << 20;
  if (items * cost < 2 * steps_at_once) return work(0, items);
  const Index size = std::max<Index>(1, steps_at_once / cost);
  parallel_for((items + size - 1) / size, ThreadLimit::current(), [&](std::size_t part) {
    const Index first = static_cast<Index>(part) * size;
    work(first, std::min(items, first + size));
  });
}

// Multiplications count for less than numbers that come from memory.
Index cost_of(const Array& weight) { return 1 + weight.size() / 16; }

Array room_like(const Array& array) {
  return array.is_spare() ? array.part(0, array.rows(), array.columns())
                          : Array::unfilled(array.rows(), array.columns());
}

Array panels_for(const Array& weight) { return weight.panels ? *weight.panels : panels_of(weight); }

// Gives a single column to all.
Array widened(const Array& array, Index columns) {
  if (array.columns() == columns) return array;
  Array wide = Array::unfilled(array.rows(), columns);
  for (Index r = 0; r < array.rows(); ++r) std::fill_n(wide.row(r), columns, *array.row(r));
  return wide;
}

class PlainBackend final : public Backend {
 public:
  Array adopt(const Array& plain) const override { return plain; }
  std::vector<float> values(const Array& array) const override { return array.values(); }
  Array detach(const Array& array) const override { return array; }

  Array linear(const Array& input, const Array& weight, const Array& bias) const override {
    const Array panels = panels_for(weight);
    Array out = Array::unfilled(input.rows(), weight.rows());
    constexpr Index whole_row = 0, tile = 16;
    share_out((input.rows() + tile - 1) / tile, tile * cost_of(weight), [&](Index first, Index end) {
      kernels().multiply({input.row(first * tile),
                          input.columns(),
                          {&whole_row, 1},
                          input.columns(),
                          panels.row(0),
                          bias ? bias.row(0) : nullptr,
                          -INFINITY,
                          out.row(first * tile),
                          std::min(end * tile, input.rows()) - first * tile,
                          out.columns()});
    });
    return out;
  }

  Array transpose(const Array& array) const override {
    Array out = Array::unfilled(array.columns(), array.rows());
    for (Index r = 0; r < array.rows(); ++r) {
      for (Index c = 0; c < array.columns(); ++c) out.row(c)[r] = array.row(r)[c];
    }
    return out;
  }

  Array combine(Arithmetic arithmetic, Array left, const Array& right) const override {
    const Index rows = left.rows() == 0 || right.rows() == 0 ? 0 : std::max(left.rows(), right.rows());
    const Index columns = left.columns() == 1 ? right.columns() : left.columns();
    Array out =
        left.rows() == rows && left.columns() == columns ? room_like(left) : Array::unfilled(rows, columns);
    if (out.size() == 0) return out;
    const Array a = widened(left, columns), b = widened(right, columns);
    const Index run = rows / std::min(a.rows(), b.rows());
    share_out(rows, columns, [&](Index first, Index end) {
      if (run == 1)
        return kernels().combine(arithmetic, a.row(first), 0, b.row(first), 0, out.row(first), 1,
                                 (end - first) * columns);
      for (Index row = first, next = 0; row < end; row = next) {
        next = std::min(end, (row / run + 1) * run);
        const bool whole = a.rows() == rows;
        kernels().combine(arithmetic, a.row(whole ? row : row / run), whole ? columns : 0,
                          b.row(whole ? row / run : row), whole ? 0 : columns, out.row(row), next - row,
                          columns);
      }
    });
    return out;
  }

  Array apply(Function function, Array array, float first, float second) const override {
    if (function == Function::gelu) {
      Array out = Array::unfilled(array.rows(), array.columns());
      const int count = encoder::padded(static_cast<int>(array.size()));
      std::fill(std::copy_n(array.row(0), array.size(), out.row(0)), out.row(0) + count, 0.0F);
      encoder::float_kernels().gelu(out.row(0), count);
      return out;
    }
    Array out = room_like(array);
    share_out(array.size(), 1, [&](Index from, Index end) {
      kernels().apply(function, array.row(0) + from, out.row(0) + from, end - from, first, second);
    });
    return out;
  }

  Array log_softmax(const Array& array) const override {
    if (array.size() == 0) return array;
    Array shifted = array - pool_columns(array, Pooling::max);
    // The largest term is 1, so the sum is no less.
    const Array logarithms = log1p(pool_columns(exp(shifted), Pooling::sum) + -1.0F);
    return std::move(shifted) - logarithms;
  }

  Array normalise(const Array& array) const override {
    Array centred = array - pool_columns(array, Pooling::mean);
    const Array deviations = sqrt(pool_columns(centred * centred, Pooling::mean) + 1e-5F);
    return std::move(centred) / deviations;
  }

  Array reshape(const Array& array, Index rows, Index columns) const override {
    return array.part(0, rows, columns);
  }

  Array slice(const Array& array, int axis, Index first, Index end) const override {
    if (axis == 0) return array.part(first * array.columns(), end - first, array.columns());
    if (end - first == array.columns()) return array;
    Array out = Array::unfilled(array.rows(), end - first);
    for (Index r = 0; r < array.rows(); ++r) std::copy_n(array.row(r) + first, end - first, out.row(r));
    return out;
  }

  Array join(const std::vector<Array>& parts, int axis) const override {
    Index extent = 0;
    for (const Array& part : parts) extent += axis == 0 ? part.rows() : part.columns();
    Array out =
        axis == 0 ? Array::unfilled(extent, parts[0].columns()) : Array::unfilled(parts[0].rows(), extent);
    float* to = out.row(0);
    for (Index r = 0; r < (axis == 0 ? 1 : out.rows()); ++r) {
      for (const Array& part : parts)
        to = std::copy_n(part.row(r), axis == 0 ? part.size() : part.columns(), to);
    }
    return out;
  }

  Array pick_rows(const Array& array, const Indexes& rows) const override {
    Array out = Array::unfilled(std::ssize(rows), array.columns());
    for (Index r = 0; r < out.rows(); ++r) std::copy_n(array.row(rows[r]), array.columns(), out.row(r));
    return out;
  }

  Array pool_rows(const Array& array, Pooling pooling, Index count) const override {
    const Index run = array.rows() / count, columns = array.columns();
    Array out = Array::unfilled(count, columns);
    if (count == 1) {
      constexpr Index strip = 1024;
      share_out((columns + strip - 1) / strip, strip * run, [&](Index first, Index end) {
        kernels().pool(pooling, array.row(0) + first * strip, columns, run,
                       std::min(end * strip, columns) - first * strip, out.row(0) + first * strip);
      });
      return out;
    }
    share_out(count, run * columns, [&](Index first, Index end) {
      for (Index r = first; r < end; ++r)
        kernels().pool(pooling, array.row(r * run), columns, run, columns, out.row(r));
    });
    return out;
  }

  Array pool_by(const Array& array, Pooling pooling, const Indexes& owners, Index count) const override {
    const Index columns = array.columns();
    Array out = Array::filled(count, columns);
    const Array own = Array::unfilled(2, columns);
    for (Index first = 0, end = 0; first < array.rows(); first = end) {
      while (end < array.rows() && owners[end] == owners[first]) ++end;
      kernels().pool(pooling, array.row(first), columns, end - first, columns, own.row(0));
      std::copy_n(out.row(owners[first]), columns, own.row(1));
      kernels().pool(pooling, own.row(0), columns, 2, columns, out.row(owners[first]));
    }
    return out;
  }

  Array range_means(const Array& array, std::span<const Span> ranges, Index blocks) const override {
    const Index run = array.rows() / blocks, columns = array.columns(), count = std::ssize(ranges);
    Array out = Array::unfilled(blocks * count, columns);
    const auto pool = kernels().pool;
    share_out(out.rows(), 4 * columns, [&](Index first, Index end) {
      for (Index r = first, block = first / count, k = first % count; r < end; ++r) {
        pool(Pooling::mean, array.row(block * run + static_cast<Index>(ranges[k].start)), columns,
             static_cast<Index>(ranges[k].size()), columns, out.row(r));
        if (++k < count) continue;
        k = 0;
        ++block;
      }
    });
    return out;
  }

  // In double precision, since differences of these sums are taken.
  Array running_sums(const Array& array) const override {
    Array out = Array::unfilled(array.rows(), array.columns());
    std::vector<double> sums(array.columns());
    for (Index r = 0; r < array.rows(); ++r) {
      for (Index c = 0; c < array.columns(); ++c)
        out.row(r)[c] = static_cast<float>(sums[c] += array.row(r)[c]);
    }
    return out;
  }

  Array sum_bags(const Array& table, const Bags& bags) const override {
    Array out = Array::filled(std::ssize(bags.starts), table.columns());
    const auto add_product = kernels().add_product;
    for (Index r = 0; r < out.rows(); ++r) {
      const Index end = r + 1 < out.rows() ? bags.starts[r + 1] : std::ssize(bags.rows);
      for (Index k = bags.starts[r]; k < end; ++k)
        add_product(&bags.weights[k], table.row(bags.rows[k]), 1, table.columns(), out.row(r));
    }
    return out;
  }

  Array lstm(Array gates, const Array& recurrent, const Indexes& lengths) const override {
    gates = 1 * std::move(gates);  // The steps write into it.
    const Array cells = Array::unfilled(gates.rows(), recurrent.rows());
    Array out = Array::unfilled(gates.rows(), recurrent.rows());
    for (Index first = 0; const Index steps : lengths) {
      kernels().lstm({steps, recurrent.rows() / 2, recurrent.row(0), gates.row(first), cells.row(first),
                      out.row(first)});
      first += steps;
    }
    return out;
  }

  // Each line of the grid is one product, over copies of three lines with zeros at their ends.
  Array convolve(const Array& grid, Index height, const Array& weight, const Array& bias,
                 Index dilation) const override {
    Array out = Array::unfilled(grid.rows(), weight.rows());
    if (out.size() == 0) return out;
    const Index width = grid.rows() / height, channels = grid.columns();
    const Index line = (width + 2 * dilation) * channels;
    const Array panels = panels_for(weight);
    std::array<Index, 9> taps{};
    for (Index tap = 0; tap < 9; ++tap) taps[tap] = tap / 3 * line + tap % 3 * dilation * channels;
    share_out(height, width * cost_of(weight), [&](Index first, Index end) {
      const Array lines = Array::filled(3, line);
      for (Index i = first; i < end; ++i) {
        for (Index k = 0; k < 3; ++k) {
          const Index source = i + (k - 1) * dilation;
          float* to = lines.row(k) + dilation * channels;
          source >= 0 && source < height ? std::copy_n(grid.row(source * width), width * channels, to)
                                         : std::fill_n(to, width * channels, 0.0F);
        }
        kernels().multiply({lines.row(0), channels, taps, channels, panels.row(0), bias.row(0), 0,
                            out.row(i * width), width, out.columns()});
      }
    });
    return out;
  }
};

}  // namespace

const Backend& plain_backend() {
  static const PlainBackend backend;
  return backend;
}

Array panels_of(const Array& weight) {
  const Index panel = kernels().panel_columns, depth = weight.columns();
  Array panels = Array::filled((weight.rows() + panel - 1) / panel, depth * panel);
  for (Index output = 0; output < weight.rows(); ++output) {
    float* to = panels.row(output / panel) + output % panel;
    const float* from = weight.row(output);
    for (Index k = 0; k < depth; ++k) to[k * panel] = from[k];
  }
  return panels;
}

}  // namespace argmine::arrays
