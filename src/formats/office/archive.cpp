#include "formats/office/archive.h"

#include <zip.h>

#include <array>

#include "formats/documents/documents.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"

namespace argmine::formats::office {

Archive::Archive(std::string_view bytes, std::string noun) : noun_(std::move(noun)) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  zip_t* opened = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (opened == nullptr) {
    zip_source_free(source);
    throw bad_input("a damaged {}, perhaps cut short: its zip archive does not open ({})", noun_, cause);
  }
  zip_.reset(opened, zip_discard);
}

bool Archive::has(const std::string& name) const {
  return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::size_t Archive::xml_bytes() const {
  std::size_t total = 0;
  for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
    if (zip_stat_t stated;
        zip_stat_index(zip_.get(), i, 0, &stated) == 0 && extension_of(stated.name) == ".xml")
      total += std::min<zip_uint64_t>(stated.size, UINT32_MAX);
  }
  return total;
}

void Archive::unpack(const std::string& name, const std::function<void(std::string_view)>& take) const {
  zip_stat_t stated{};
  if (zip_stat(zip_.get(), name.c_str(), ZIP_FL_NOCASE, &stated) == 0)
    check_document_size(stated.size, name + ", unpacked", packed_document_bytes);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(zip_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
  if (!file) throw bad_input("a damaged {}: {}: {}", noun_, name, zip_strerror(zip_.get()));
  std::array<char, 1 << 16> block{};
  std::size_t size = 0;
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    if (count < 0) throw bad_input("a damaged {}: {}: {}", noun_, name, zip_file_strerror(file.get()));
    size += count;
    if (size > stated.size)
      throw bad_input("a damaged {}: {} unpacks to more than its stated size", noun_, name);
    take({block.data(), static_cast<std::size_t>(count)});
  }
}

std::string pack(const std::vector<std::pair<std::string, std::string>>& parts) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr, zip_discard);
  if (!archive) throw std::bad_alloc();
  zip_source_keep(buffer.get());
  const auto require = [&](bool done) {
    if (!done) throw failure("cannot pack the file: {}", archive ? zip_strerror(archive.get()) : "no memory");
  };
  constexpr zip_uint16_t first_dos_day = 0x21;
  for (const auto& [name, content] : parts) {
    zip_source_t* source = zip_source_buffer(archive.get(), content.data(), content.size(), 0);
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    require(index >= 0 && zip_file_set_dostime(archive.get(), index, 0, first_dos_day, 0) == 0);
  }
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // Closing has freed it.
  zip_stat_t packed;
  require(zip_source_stat(buffer.get(), &packed) == 0 && zip_source_open(buffer.get()) == 0);
  std::string bytes(packed.size, '\0');
  require(zip_source_read(buffer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace argmine::formats::office
