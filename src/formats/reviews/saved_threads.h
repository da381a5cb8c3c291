#pragma once

#include <functional>

#include "argmine/thread.h"
#include "formats/records.h"

namespace argmine::formats {

// Reads results for pairs as they were saved or corrected, and runs no model. The reviews of one forum, draft
// or letter become one thread again. The first bad record throws.
void for_each_saved_thread(const NextRecord& next, const std::function<void(Thread)>& use);

// Whether a record is one of pairs, and not a tree.
bool is_of_pairs(const Json& record);

// Whether a file starts with such a record.
bool holds_pairs(const std::filesystem::path& path, const std::string& encoding);

}  // namespace argmine::formats
