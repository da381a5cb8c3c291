#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/errors.h"
#include "support/json.h"

// The fields of a user's record. Keys may be in any letter case, and a null is as good as no field. A value
// of the wrong type or range is bad input that names its key.
namespace argmine::formats {

std::optional<std::string> optional_text(const Json& object, std::string_view key);
std::string required_text(const Json& object, std::string_view key);
std::size_t required_index(const Json& object, std::string_view key);
std::optional<bool> optional_flag(const Json& object, std::string_view key);
std::optional<double> optional_probability(const Json& object, std::string_view key);
// These two return null where there is none.
const Json* optional_list(const Json& object, std::string_view key);
const Json* optional_object(const Json& object, std::string_view key);

// A record's "id" as text, whether a string or a number; `fallback` where it has none.
std::string record_id(const Json& record, const std::string& fallback);

// What results carry as "format".
constexpr int result_format = 1;
constexpr std::string_view corrections_not_kept =
    "a new analysis does not keep its corrections and notes; `argmine convert` does";
// Refuses a result of a later version.
void check_result_format(const Json& record);

// What the user gave beside the `known` fields, as a JSON object or empty. A result has it under "fields".
std::string user_fields(const Json& record, const std::vector<std::string_view>& known);
void add_user_fields(Json& result, const std::string& fields);

// Calls `read` on each item of a list that may be missing, and names the item in its errors.
template <typename Read>
void for_each_item(const Json& object, std::string_view key, const Read& read) {
  const Json* list = optional_list(object, key);
  for (std::size_t i = 0; list != nullptr && i < list->size(); ++i)
    at_place(fmt::format("{}[{}]", key, i), [&] { read((*list)[i]); });
}

}  // namespace argmine::formats
