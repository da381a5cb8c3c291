#include "formats/safetensors.h"

#include <cstring>

#include "support/errors.h"
#include "support/files.h"
#include "support/json.h"
#include "support/mapping.h"

namespace argmine::formats {
namespace {

constexpr std::size_t length_bytes = sizeof(std::uint64_t);

std::uint64_t element_bytes(const std::string& dtype) {
  static const std::map<std::string, std::uint64_t> sizes = {
      {"F64", 8}, {"I64", 8}, {"U64", 8}, {"F32", 4}, {"I32", 4},  {"U32", 4},     {"F16", 2},    {"BF16", 2},
      {"I16", 2}, {"U16", 2}, {"I8", 1},  {"U8", 1},  {"BOOL", 1}, {"F8_E4M3", 1}, {"F8_E5M2", 1}};
  const auto size = sizes.find(dtype);
  if (size == sizes.end()) throw bad_input("unknown number type '{}'", dtype);
  return size->second;
}

StoredArray read_array(const Json& entry, std::string_view data) {
  StoredArray array{entry.at("dtype").get<std::string>(), entry.at("shape").get<std::vector<std::int64_t>>()};
  const auto begin = entry.at("data_offsets").at(0).get<std::uint64_t>();
  const auto end = entry.at("data_offsets").at(1).get<std::uint64_t>();
  if (begin > end || end > data.size())
    throw bad_input("it lies past the end of the file, which is cut short");
  std::uint64_t size = element_bytes(array.dtype);
  for (const std::int64_t extent : array.shape) {
    if (extent < 0 || __builtin_mul_overflow(size, extent, &size)) throw bad_input("its shape is impossible");
  }
  if (size != end - begin) throw bad_input("its shape needs {} bytes, and it has {}", size, end - begin);
  array.bytes = data.substr(begin, size);
  return array;
}

}  // namespace

SafetensorsFile::SafetensorsFile(const fs::path& path) {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  if (error) throw bad_input("{}: cannot open: {}", path.string(), error.message());
  if (size < length_bytes) throw bad_input("{}: damaged: too short for a safetensors file", path.string());
  mapping_ = at_place(path.string(), [&] { return map_file(path, size); });

  at_place(path.string() + ": damaged", [&] {
    std::uint64_t header_bytes = 0;
    std::memcpy(&header_bytes, mapping_.get(), length_bytes);
    const std::string_view rest(mapping_.get() + length_bytes, size - length_bytes);
    if (header_bytes > rest.size()) throw bad_input("it is cut short, or is not a safetensors file");
    const Json header = parse_json(rest.substr(0, header_bytes));
    if (!header.is_object()) throw bad_input("its header is not a JSON object");
    for (const auto& item : header.items()) {
      try {
        if (item.key() == "__metadata__") {
          if (!item.value().is_null()) metadata_ = item.value().get<StoredMetadata>();
        } else {
          arrays_[item.key()] = at_place("array " + item.key(),
                                         [&] { return read_array(item.value(), rest.substr(header_bytes)); });
        }
      } catch (const Json::exception&) {
        throw bad_input("the header's entry '{}' is malformed", item.key());
      }
    }
  });
}

void write_safetensors(const fs::path& path, const StoredArrays& arrays, const StoredMetadata& metadata) {
  Json header = Json::object();
  if (!metadata.empty()) header["__metadata__"] = metadata;
  std::size_t offset = 0;
  for (const auto& [name, array] : arrays) {
    header[name] = {{"dtype", array.dtype},
                    {"shape", array.shape},
                    {"data_offsets", {offset, offset + array.bytes.size()}}};
    offset += array.bytes.size();
  }
  std::string text = header.dump();
  text.append((length_bytes - text.size() % length_bytes) % length_bytes, ' ');
  const std::uint64_t header_bytes = text.size();

  AtomicFile file(path);
  file.write({reinterpret_cast<const char*>(&header_bytes), length_bytes});
  file.write(text);
  for (const auto& [name, array] : arrays) file.write(array.bytes);
  file.commit();
}

}  // namespace argmine::formats
