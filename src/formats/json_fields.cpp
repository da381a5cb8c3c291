#include "formats/json_fields.h"

#include <algorithm>
#include <set>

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

std::string user_fields(const Json& record, const std::vector<std::string_view>& known) {
  const Json* format = find_member(record, "format");
  const bool ours = format != nullptr && format->is_number() && record.contains("model");
  std::set<const Json*> used;
  for (const std::string_view key : known) used.insert(find_member(record, key));
  // Appended, since looking each key up takes time quadratic in their number.
  Json::object_t fields;
  std::set<std::string_view> names;
  const auto keep = [&](const std::string& key, const Json& value) {
    if (names.insert(key).second) fields.emplace_back(key, value);
  };
  for (const auto& [key, value] : record.get_ref<const Json::object_t&>()) {
    if (key == "fields" && value.is_object()) {
      for (const auto& [name, own] : value.get_ref<const Json::object_t&>()) keep(name, own);
    } else if (!ours && !used.contains(&value) && std::ranges::count(known, key) == 0) {
      keep(key, value);
    }
  }
  return fields.empty() ? "" : Json(std::move(fields)).dump();
}

void add_user_fields(Json& result, const std::string& fields) {
  if (!fields.empty()) result["fields"] = parse_json(fields);
}

}  // namespace argmine::formats
