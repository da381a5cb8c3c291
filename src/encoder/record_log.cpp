#include "encoder/record_log.h"

#include <fmt/format.h>

#include <cstddef>
#include <cstring>
#include <fstream>

#include "support/errors.h"
#include "support/files.h"
#include "support/progress.h"

#define XXH_INLINE_ALL
#ifndef NDEBUG
#define XXH_NO_INLINE_HINTS 1  // GCC cannot obey them at -Og, which the sanitizers' builds use
#endif
#include <xxhash.h>

namespace argmine::encoder {
namespace {

struct Header {
  std::uint64_t key_high = 0;
  std::uint64_t key_low = 0;
  std::uint64_t size = 0;
  std::uint64_t value_checksum = 0;
  std::uint64_t own_checksum = 0;

  std::uint64_t checksum() const { return XXH3_64bits(this, offsetof(Header, own_checksum)); }
};

std::pair<std::uint64_t, std::uint64_t> hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

// Text can be recovered from its encodings. The folder is closed first, which also hides older files in it.
void make_private(const fs::path& file) {
  constexpr fs::perms others = fs::perms::group_all | fs::perms::others_all;
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (!error) fs::permissions(file.parent_path(), others, fs::perm_options::remove, error);
  if (!error) {
    std::ofstream(file, std::ios::app).close();
    fs::permissions(file, others, fs::perm_options::remove, error);
  }
  if (error) throw failure("{}: cannot create it as a private file: {}", file.string(), error.message());
}

}  // namespace

std::string fingerprint(std::string_view bytes) {
  const auto [high, low] = hash_of(bytes);
  return fmt::format("{:016x}{:016x}", high, low);
}

RecordLog::RecordLog(const std::filesystem::path& path, Options options) : options_(std::move(options)) {
  try {
    make_private(path);
    const std::lock_guard usable(file_.emplace(path));  // Some network file systems have no locks.
    notify(options_,
           fmt::format(
               "keeping what is computed from these texts in {}, which only you can read, and may delete",
               path.string()));
  } catch (const Error& error) {
    file_.reset();
    stop_keeping(error);
  }
}

void RecordLog::stop_keeping(const std::exception& cause) {
  keeping_ = false;
  notify(options_, fmt::format("{}; going on without adding to this cache", cause.what()));
}

// Stops before a record that is cut short or has a damaged header. The caller holds both locks.
void RecordLog::index_new_records() {
  const std::uint64_t end = file_->size();
  if (end < indexed_) {  // Another process has cut off a damaged stretch.
    index_.clear();
    indexed_ = 0;
  }
  while (end - indexed_ >= sizeof(Header)) {
    Header header;
    const std::string bytes = file_->read(indexed_, sizeof header);
    std::memcpy(&header, bytes.data(), bytes.size());
    const std::uint64_t start = indexed_ + sizeof header;
    if (header.own_checksum != header.checksum() || header.size > end - start) return;
    index_[{header.key_high, header.key_low}] = {start, header.size, header.value_checksum};
    indexed_ = start + header.size;
  }
}

std::optional<std::string> RecordLog::find(std::string_view key) {
  if (!file_) return std::nullopt;
  const Hash hash = hash_of(key);
  Place place;
  {
    const std::lock_guard threads(mutex_);
    if (!index_.contains(hash)) {
      const std::lock_guard processes(*file_);
      index_new_records();
    }
    if (!index_.contains(hash)) return std::nullopt;
    place = index_.at(hash);
  }
  std::string value = file_->read(place.offset, place.size);
  if (XXH3_64bits(value.data(), value.size()) != place.checksum) return std::nullopt;
  return value;
}

void RecordLog::add(std::string_view key, std::string_view value) {
  const auto [high, low] = hash_of(key);
  Header header{high, low, value.size(), XXH3_64bits(value.data(), value.size())};
  header.own_checksum = header.checksum();
  const std::lock_guard threads(mutex_);
  if (!keeping_) return;
  try {
    const std::lock_guard processes(*file_);
    index_new_records();
    if (file_->size() > indexed_) file_->truncate(indexed_);  // what a killed writer left
    file_->append({reinterpret_cast<const char*>(&header), sizeof header});
    file_->append(value);
    index_new_records();
  } catch (const Error& error) {
    stop_keeping(error);
  }
}

}  // namespace argmine::encoder
