#pragma once

#include <string>
#include <string_view>
#include <vector>

// What workbooks and Word files share: parts of XML, and the lists that name them.
namespace argmine::formats::office {

constexpr std::string_view schemas = "http://schemas.openxmlformats.org";

struct NewPart {
  std::string name;      // in the folder
  std::string type;      // "spreadsheetml.worksheet"
  std::string relation;  // what it is to the main part
  std::string xml;
};

// The first part is the main one. It knows the part at index i as "part<i>".
std::string package_of(const std::string& folder, const std::vector<NewPart>& parts);

// Line breaks and tabs stay; what XML cannot hold becomes a space.
std::string xml_text(std::string_view text);

}  // namespace argmine::formats::office
