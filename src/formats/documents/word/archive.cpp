#include "formats/documents/word/archive.h"

#include <zip.h>

#include <array>

#include "formats/documents/documents.h"
#include "support/errors.h"
#include "support/limits.h"

namespace argmine::formats::word {

Archive::Archive(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  zip_t* opened = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (opened == nullptr) {
    zip_source_free(source);
    throw bad_input("a damaged Word file, perhaps cut short: its zip archive does not open ({})", cause);
  }
  zip_.reset(opened, zip_discard);
}

std::string Archive::find(std::string_view stem) const {
  for (const char* number : {"", "2", "22", "1"}) {
    std::string name = fmt::format("word/{}{}.xml", stem, number);
    if (zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0) return name;
  }
  return "";
}

void Archive::unpack(const std::string& name, const std::function<void(std::string_view)>& take) const {
  if (zip_stat_t stated; zip_stat(zip_.get(), name.c_str(), ZIP_FL_NOCASE, &stated) == 0)
    check_document_size(stated.size, name + ", unpacked", packed_document_bytes);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(zip_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
  if (!file) throw bad_input("a damaged Word file: {}: {}", name, zip_strerror(zip_.get()));
  std::array<char, 1 << 16> block{};
  std::size_t size = 0;
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    if (count < 0) throw bad_input("a damaged Word file: {}: {}", name, zip_file_strerror(file.get()));
    // The stated size may be a lie.
    check_document_size(size += count, name + ", unpacked", packed_document_bytes);
    take({block.data(), static_cast<std::size_t>(count)});
  }
}

}  // namespace argmine::formats::word
