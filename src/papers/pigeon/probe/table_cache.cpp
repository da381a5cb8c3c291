#include "papers/pigeon/probe/table_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "encoder/cached_encoder.h"

namespace argmine::reviews::pigeon {
namespace {

// Raise it when content words, a probe or a measure changes, so that older tables are not used.
constexpr int cache_version = 2;

// A record is this, and then the values.
using Shape = std::array<std::uint64_t, 2>;

}  // namespace

TableCache::TableCache(std::string_view kind, std::string_view settings, const Options& options)
    : log_(std::make_unique<encoder::RecordLog>(
          encoder::encodings_folder() /
              fmt::format("{}-{}.bin", kind,
                          encoder::fingerprint(fmt::format("{} {}", cache_version, settings))),
          options)) {}

Table TableCache::get(std::string_view key, const std::function<Table()>& compute) const {
  if (!log_) return compute();
  if (const auto record = log_->find(key)) {
    Shape shape{};
    std::copy_n(record->data(), sizeof shape, reinterpret_cast<char*>(&shape));
    Table table{shape[0], shape[1]};
    std::ranges::copy(std::string_view(*record).substr(sizeof shape),
                      reinterpret_cast<char*>(table.values.data()));
    return table;
  }
  Table table = compute();
  const Shape shape = {table.rows, table.columns};
  std::string record(reinterpret_cast<const char*>(&shape), sizeof shape);
  record.append(reinterpret_cast<const char*>(table.values.data()), table.values.size() * sizeof(float));
  log_->add(key, record);
  return table;
}

}  // namespace argmine::reviews::pigeon
