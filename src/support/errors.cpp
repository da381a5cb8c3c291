#include "support/errors.h"

#include <new>
#include <string_view>

namespace argmine {

Error as_error(const std::exception& thrown) {
  if (const auto* error = dynamic_cast<const Error*>(&thrown)) return *error;
  // libtorch's allocators throw no std::bad_alloc, and its errors have a stack trace after the first line.
  const std::string_view message = thrown.what();
  if (dynamic_cast<const std::bad_alloc*>(&thrown) != nullptr ||
      message.find("can't allocate memory") != std::string_view::npos ||
      message.find("out of memory") != std::string_view::npos) {
    return failure("out of memory; fewer --threads or shorter documents need less");
  }
  return failure("{}", message.substr(0, message.find('\n')));
}

}  // namespace argmine
