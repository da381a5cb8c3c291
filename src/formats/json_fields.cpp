#include "formats/json_fields.h"

namespace argmine::formats {
namespace {

const Json* checked_member(const Json& object, std::string_view key, std::string_view wanted,
                           bool (*fits)(const Json&)) {
  const Json* value = find_member(object, key);
  if (value == nullptr || fits(*value)) return value;
  throw bad_input("\"{}\" must be {}, not {}", key, wanted,
                  value->is_array()    ? "a list"
                  : value->is_object() ? "an object"
                                       : fmt::format("{:.40}", value->dump()));
}

const Json* optional_index(const Json& object, std::string_view key) {
  return checked_member(object, key, "a whole number, 0 or more", [](const Json& value) {
    return value.is_number_unsigned() || (value.is_number_integer() && value >= 0);
  });
}

template <typename Value>
std::optional<Value> value_of(const Json* member) {
  return member == nullptr ? std::nullopt : std::optional(member->get<Value>());
}

}  // namespace

std::optional<std::string> optional_text(const Json& object, std::string_view key) {
  return value_of<std::string>(
      checked_member(object, key, "a string", [](const Json& value) { return value.is_string(); }));
}

std::string required_text(const Json& object, std::string_view key) {
  if (auto value = optional_text(object, key)) return *value;
  throw bad_input("\"{}\" is missing", key);
}

std::size_t required_index(const Json& object, std::string_view key) {
  if (const Json* value = optional_index(object, key)) return value->get<std::size_t>();
  throw bad_input("\"{}\" is missing", key);
}

std::optional<bool> optional_flag(const Json& object, std::string_view key) {
  return value_of<bool>(
      checked_member(object, key, "true or false", [](const Json& value) { return value.is_boolean(); }));
}

std::optional<double> optional_probability(const Json& object, std::string_view key) {
  return value_of<double>(checked_member(object, key, "a number from 0 to 1", [](const Json& value) {
    return value.is_number() && value >= 0 && value <= 1;
  }));
}

const Json* optional_list(const Json& object, std::string_view key) {
  return checked_member(object, key, "a list", [](const Json& value) { return value.is_array(); });
}

const Json* optional_object(const Json& object, std::string_view key) {
  return checked_member(object, key, "an object", [](const Json& value) { return value.is_object(); });
}

std::string record_id(const Json& record, const std::string& fallback) {
  const Json* id = checked_member(record, "id", "a string or a number",
                                  [](const Json& value) { return value.is_string() || value.is_number(); });
  if (id == nullptr) return fallback;
  return id->is_string() ? id->get<std::string>() : id->dump();
}

void check_result_format(const Json& record) {
  // In a record of the user's own, "format" may well be "essay" or "markdown"; only ours has a model.
  const Json* format = find_member(record, "format");
  if (format == nullptr || (!format->is_number() && find_member(record, "model") == nullptr)) return;
  if (required_index(record, "format") > result_format)
    throw bad_input("the record has format {}, and this version reads format {}", format->dump(),
                    result_format);
}

}  // namespace argmine::formats
