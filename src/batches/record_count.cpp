#include "batches/record_count.h"

#include <algorithm>
#include <cmath>

#include "argmine/error.h"
#include "formats/reviews/rr.h"
#include "formats/tables/table_reader.h"
#include "support/files.h"

namespace argmine::batches {
namespace {

constexpr std::size_t sampled_files = 200;
constexpr std::size_t sampled_bytes = 50'000'000;

// `budget` is how many bytes to read at most.
double records_in(const fs::path& file, std::size_t budget) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return 1;
  std::ifstream stream(file, std::ios::binary);
  std::string line;
  std::getline(stream, line);
  const bool json_lines = line.find("{\"") <= 3 || extension_of(file) == ".jsonl";  // after a byte order mark
  if (!json_lines && !formats::looks_like_rr(line)) return 1;
  // JSON Lines has a record for each line, and RR one for each empty line.
  std::size_t bytes = 0;
  double records = 0;
  do {
    bytes += line.size() + 1;
    if ((line.size() > 1) == json_lines) ++records;
  } while (bytes < budget && std::getline(stream, line));
  return records * static_cast<double>(fs::file_size(file, ignored)) / static_cast<double>(bytes);
}

}  // namespace

std::size_t estimate_records(std::span<const fs::path> inputs) {
  std::vector<fs::path> files;
  for (const fs::path& input : inputs) {
    std::error_code error;
    if (input == "-" || fs::is_other(input, error)) return 0;
    if (fs::is_regular_file(input, error)) files.push_back(input);
    try {
      if (fs::is_directory(input, error))
        std::ranges::move(files_under(input, {}), std::back_inserter(files));
    } catch (const Error&) {
      return 0;  // Reading the folder will report it.
    }
  }
  if (files.empty() || std::ranges::any_of(files, formats::TableReader::is_table)) return 0;
  const std::size_t samples = std::min(files.size(), sampled_files);
  double records = 0;
  for (std::size_t i = 0; i < samples; ++i)
    records += records_in(files[i * files.size() / samples], sampled_bytes / samples);
  return std::llround(records * static_cast<double>(files.size()) / static_cast<double>(samples));
}

}  // namespace argmine::batches
