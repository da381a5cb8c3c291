#include "support/mapping.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "support/errors.h"

#define XXH_INLINE_ALL
#ifndef NDEBUG
#define XXH_NO_INLINE_HINTS 1  // GCC cannot obey them at -Og, which the sanitizers' builds use
#endif
#include <xxhash.h>

namespace argmine {

std::shared_ptr<const char> map_file(const std::filesystem::path& path, std::size_t size) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw bad_input("cannot open: {}", std::strerror(errno));
  void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int cause = errno;
  close(descriptor);
  if (address == MAP_FAILED) throw failure("cannot map into memory: {}", std::strerror(cause));
  return {static_cast<const char*>(address), [address, size](const char*) { munmap(address, size); }};
}

std::uint64_t quick_hash(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace argmine
