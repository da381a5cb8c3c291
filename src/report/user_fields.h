#pragma once

#include <string>
#include <vector>

namespace argmine::report {

struct UserField {
  std::string name;
  std::string value;  // a text as it is, and anything else as JSON
  bool number = false;
};

// What came through from the user's own columns and JSON fields.
std::vector<UserField> fields_in(const std::string& json);

}  // namespace argmine::report
