#pragma once

#include <string_view>

#include "argmine/options.h"
#include "support/errors.h"

namespace argmine::encoder {

inline Precision precision_named(std::string_view name) {
  if (name == "float32") return Precision::float32;
  if (name == "bfloat16") return Precision::bfloat16;
  if (name == "int8") return Precision::int8;
  throw bad_input("the precision '{}' is not float32, bfloat16 or int8", name);
}

}  // namespace argmine::encoder
