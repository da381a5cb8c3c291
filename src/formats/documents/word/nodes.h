#pragma once

#include <string_view>

#include "formats/office/part.h"

namespace argmine::formats::word {

using office::Node;
using office::PartReader;

inline std::string_view value_of(Node parent, const char* child) {
  return parent.child(child).attribute("w:val").value();
}

}  // namespace argmine::formats::word
