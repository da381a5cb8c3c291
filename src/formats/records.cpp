#include "formats/records.h"

#include <memory>
#include <sstream>

#include "support/files.h"
#include "support/progress.h"
#include "text/decode.h"
#include "text/prose.h"

namespace argmine::formats {

NextRecord json_records(LineReader lines) {
  return [reader = std::make_shared<JsonLinesReader>(std::move(lines))] { return reader->next(); };
}

NextRecord table_records(TableReader reader, const Options& options) {
  for (const std::string& notice : reader.notices()) notify(options, notice);
  return [reader = std::make_shared<TableReader>(std::move(reader))] { return reader->next(); };
}

NextRecord open_records(const std::filesystem::path& path, TableReader::Holds holds,
                        const ColumnNames& columns, const std::string& encoding, const Options& options) {
  if (!TableReader::is_table(path)) return json_records(LineReader(path, encoding));
  return table_records({text::showable(display_name(path)), open_input(path), holds, columns, encoding},
                       options);
}

NextRecord records_in(const std::string& name, const std::string& bytes, TableReader::Holds holds,
                      const ColumnNames& columns, const std::string& encoding, const Options& options) {
  auto stream = std::make_unique<std::istringstream>(bytes);
  if (TableReader::is_table(name))
    return table_records({name, std::move(stream), holds, columns, encoding}, options);
  LineReader lines(std::move(stream), name, encoding);
  if (extension_of(name).starts_with(".json") || text::looks_like_json(lines.preview()))
    return json_records(std::move(lines));
  return table_records({std::move(lines), holds, columns}, options);
}

}  // namespace argmine::formats
