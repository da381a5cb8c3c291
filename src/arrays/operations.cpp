#include "arrays/operations.h"

#include <algorithm>
#include <numeric>

#include "arrays/backend.h"
#include "support/errors.h"

namespace argmine::arrays {
namespace {

template <typename... Rest>
const Backend& backend_of(const Array& first, const Rest&... rest) {
  const Backend* found = first.backend();
  ((found = found != nullptr ? found : rest.backend()), ...);
  return found != nullptr ? *found : plain_backend();
}

// A damaged model's settings can lead here, and the kernels check nothing.
void require(bool fits, const char* operation, const Array& array) {
  if (!fits || !array)
    throw failure("{}: an array of {} x {} does not fit", operation, array.rows(), array.columns());
}

bool divides(Index part, Index whole) { return part == whole || (part > 0 && whole % part == 0); }

bool all_below(const Indexes& indexes, Index end) {
  return std::ranges::all_of(indexes, [&](Index index) { return index >= 0 && index < end; });
}

Array join(const std::vector<Array>& parts, int axis) {
  const Array* leader = &parts.at(0);
  for (const Array& part : parts) {
    require(axis == 0 ? part.columns() == leader->columns() : part.rows() == leader->rows(), "join", part);
    if (part.backend() != nullptr) leader = &part;
  }
  return backend_of(*leader).join(parts, axis);
}

Array pool_by(const Array& array, Pooling pooling, const Indexes& owners, Index count) {
  require(std::ssize(owners) == array.rows() && all_below(owners, count), "pool_by", array);
  return backend_of(array).pool_by(array, pooling, owners, count);
}

}  // namespace

Array linear(const Array& input, const Array& weight, const Array& bias) {
  require(input.columns() == weight.columns() && (!bias || bias.size() == weight.rows()), "linear", input);
  return backend_of(input, weight, bias).linear(input, weight, bias);
}

Array as_weight(Array weight) {
  if (weight.backend() == nullptr) weight.panels = std::make_shared<Array>(panels_of(weight));
  return weight;
}

Array transpose(const Array& array) {
  if (array.rows() == 1 || array.columns() == 1) return reshape(array, array.columns(), array.rows());
  return backend_of(array).transpose(array);
}

Array combine(Arithmetic arithmetic, Array left, const Array& right) {
  const auto [fewer, more] = std::minmax({left.rows(), right.rows()});
  require(left && (divides(fewer, more) || (fewer == 0 && more == 1)) &&
              (left.columns() == right.columns() || left.columns() == 1 || right.columns() == 1),
          "combine", right);
  const Backend& backend = backend_of(left, right);
  return backend.combine(arithmetic, std::move(left), right);
}

Array apply(Function function, Array array, float first, float second) {
  const Backend& backend = backend_of(array);
  return backend.apply(function, std::move(array), first, second);
}

Array log_softmax(const Array& array) { return backend_of(array).log_softmax(array); }

Array normalise(const Array& array) { return backend_of(array).normalise(array); }

Array reshape(Array array, Index rows, Index columns) {
  require(rows * columns == array.size(), "reshape", array);
  return backend_of(array).reshape(std::exchange(array, {}), rows, columns);
}

Array row_slice(const Array& array, Index first, Index end) {
  require(0 <= first && first <= end && end <= array.rows(), "row_slice", array);
  return backend_of(array).slice(array, 0, first, end);
}

Array column_slice(const Array& array, Index first, Index end) {
  require(0 <= first && first <= end && end <= array.columns(), "column_slice", array);
  return backend_of(array).slice(array, 1, first, end);
}

Array join_rows(const std::vector<Array>& parts) { return join(parts, 0); }

Array join_columns(const std::vector<Array>& parts) { return join(parts, 1); }

Array pick_rows(const Array& array, const Indexes& rows) {
  require(all_below(rows, array.rows()), "pick_rows", array);
  return backend_of(array).pick_rows(array, rows);
}

Array pad_rows(const Array& array, Index before, Index after) {
  return join_rows({Array::filled(before, array.columns()), array, Array::filled(after, array.columns())});
}

Array pool_rows(const Array& array, Pooling pooling, Index count) {
  if (count == 0) return Array::filled(0, array.columns());
  require(array.rows() > 0 && divides(count, array.rows()), "pool_rows", array);
  return backend_of(array).pool_rows(array, pooling, count);
}

Array pool_columns(const Array& array, Pooling pooling) {
  return pool_rows(reshape(array, array.size(), 1), pooling, array.rows());
}

Array sum_by(const Array& array, const Indexes& owners, Index count) {
  return pool_by(array, Pooling::sum, owners, count);
}

Array max_by(const Array& array, const Indexes& owners, Index count) {
  return pool_by(array, Pooling::max, owners, count);
}

Array range_means(const Array& array, std::span<const Span> ranges, Index blocks) {
  if (blocks == 0 || ranges.empty()) return Array::filled(0, array.columns());
  const auto inside = [&](Span range) {
    return range.start < range.end && std::cmp_less_equal(range.end, array.rows() / blocks);
  };
  require(divides(blocks, array.rows()) && std::ranges::all_of(ranges, inside), "range_means", array);
  return backend_of(array).range_means(array, ranges, blocks);
}

Array running_sums(const Array& array) { return backend_of(array).running_sums(array); }

Array unit_rows(Array array) {
  const Array lengths = sqrt(pool_columns(array * array, Pooling::sum)) + 1e-6F;
  return std::move(array) / lengths;
}

Array sum_bags(const Array& table, const Bags& bags) {
  require(all_below(bags.rows, table.rows()) && bags.weights.size() == bags.rows.size(), "sum_bags", table);
  return backend_of(table).sum_bags(table, bags);
}

Array lstm(Array gates, const Array& recurrent, const Indexes& lengths) {
  require(gates.columns() == 4 * recurrent.rows() && gates.columns() == 2 * recurrent.columns() &&
              std::reduce(lengths.begin(), lengths.end()) == gates.rows(),
          "lstm", gates);
  const Backend& backend = backend_of(gates, recurrent);
  return backend.lstm(std::move(gates), recurrent, lengths);
}

Array convolve(const Array& grid, Index height, const Array& weight, const Array& bias, Index dilation) {
  require(divides(height, grid.rows()) && weight.columns() == 9 * grid.columns() &&
              bias.size() == weight.rows() && dilation > 0,
          "convolve", grid);
  return backend_of(grid, weight).convolve(grid, height, weight, bias, dilation);
}

Array detach(const Array& array) { return backend_of(array).detach(array); }

void drop_out(std::span<float> values, double share, Random* random) {
  if (random == nullptr || share <= 0) return;
  const auto kept = static_cast<float>(1 / (1 - share));
  const auto threshold = static_cast<std::uint64_t>(share * 65536);
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    bits = i % 4 == 0 ? random->next() : bits >> 16;
    values[i] *= kept * static_cast<float>((bits & 0xffff) >= threshold);
  }
}

Array dropout(Array array, double share, Random* random) {
  if (random == nullptr || share <= 0) return array;
  const Array mask = Array::filled(array.rows(), array.columns(), 1);
  drop_out({mask.row(0), static_cast<std::size_t>(mask.size())}, share, random);
  return std::move(array) * mask;
}

}  // namespace argmine::arrays
