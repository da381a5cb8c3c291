#include "formats/records.h"

#include <memory>

#include "support/files.h"
#include "support/progress.h"
#include "text/decode.h"

namespace argmine::formats {

NextRecord json_records(LineReader lines) {
  return [reader = std::make_shared<JsonLinesReader>(std::move(lines))] { return reader->next(); };
}

NextRecord table_records(TableReader reader, const Options& options) {
  for (const std::string& notice : reader.notices()) notify(options, notice);
  return [reader = std::make_shared<TableReader>(std::move(reader))] { return reader->next(); };
}

NextRecord open_records(const std::filesystem::path& path, TableReader::Holds holds, const ColumnNames& columns,
                        const std::string& encoding, const Options& options) {
  if (!TableReader::is_table(path)) return json_records(LineReader(path, encoding));
  return table_records({text::showable(display_name(path)), open_input(path), holds, columns, encoding}, options);
}

}  // namespace argmine::formats
