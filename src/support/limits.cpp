#include "support/limits.h"

#include "support/errors.h"

namespace argmine {

void check_document_size(std::size_t bytes, std::string_view name, std::size_t limit) {
  if (bytes <= limit) return;
  throw bad_input("{}{}larger than the limit of {} MB for one document", name, name.empty() ? "" : ": ",
                  limit / 1'000'000);
}

}  // namespace argmine
