#pragma once

#include <functional>
#include <memory>
#include <string>

#include "encoder/record_log.h"
#include "reviews/outline/table.h"

namespace argmine::reviews::pigeon {

// Keeps tables that were costly to compute in the folder of encodings. Each is on disk as soon as it is
// known, so a run that was killed goes on where it stopped. Any thread may use it.
class TableCache {
 public:
  // Keeps nothing.
  TableCache() = default;
  // `settings` is all that the tables depend on besides their keys.
  TableCache(std::string_view kind, std::string_view settings, const Options& options);

  Table get(std::string_view key, const std::function<Table()>& compute) const;

 private:
  std::unique_ptr<encoder::RecordLog> log_;
};

}  // namespace argmine::reviews::pigeon
