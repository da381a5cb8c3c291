#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "argmine/options.h"
#include "formats/json_lines.h"
#include "formats/tables/table_reader.h"

namespace argmine::formats {

// Gives each record in turn, then nothing. A broken one throws, and the next call goes on after it.
using NextRecord = std::function<std::optional<JsonRecord>()>;

NextRecord json_records(LineReader lines);
// The reader's notices go where `options` says.
NextRecord table_records(TableReader reader, const Options& options);

// A file of JSON records, or a table if its extension says so.
NextRecord open_records(const std::filesystem::path& path, TableReader::Holds holds,
                        const ColumnNames& columns, const std::string& encoding, const Options& options);

// The same for a file in memory, which is a table unless it looks like JSON.
NextRecord records_in(const std::string& name, const std::string& bytes, TableReader::Holds holds,
                      const ColumnNames& columns, const std::string& encoding, const Options& options);

}  // namespace argmine::formats
