#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "formats/office/archive.h"

// A part's XML may be a thousand times the size of the file, so it streams. Only small elements, such as a
// run's properties or a formula, are ever held as a tree.
namespace argmine::formats::office {

using Node = pugi::xml_node;

// Names have Word's usual prefixes, "w:", "m:" and "mc:", whichever the file gives those namespaces. A
// workbook's names have none.
class PartReader {
 public:
  enum class Take { skip, enter, whole };

  virtual ~PartReader() = default;

  virtual Take open(std::string_view name) = 0;
  // The end of an element that was entered.
  virtual void close(std::string_view /*name*/) {}
  // An element that was asked for whole. It lasts until this returns.
  virtual void take(Node element) = 0;
};

// Enters the top element, which must be `root`, and offers what it holds to `reader`.
void read_part(const Archive& archive, const std::string& name, std::string_view root, PartReader& reader);

}  // namespace argmine::formats::office
