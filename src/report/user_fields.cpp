#include "report/user_fields.h"

#include "support/json.h"

namespace argmine::report {

std::vector<UserField> fields_in(const std::string& json) {
  std::vector<UserField> fields;
  const Json object = json.empty() ? Json::object() : parse_json(json);
  for (const auto& [name, value] : object.items()) {
    const std::string shown = value.is_string() ? value.get<std::string>()
                              : value.is_null() ? ""
                                                : value.dump();
    // A spreadsheet would round a long id to 15 digits.
    fields.push_back({name, shown, value.is_number() && shown.size() <= 15});
  }
  return fields;
}

}  // namespace argmine::report
