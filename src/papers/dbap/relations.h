#pragma once

#include <string>
#include <vector>

#include "papers/dbap/example.h"

namespace argmine::trees::dbap {

// The discourse relations that a model has coefficients for, in lower case.
struct Relations {
  static Relations of(const Examples& examples);

  // A model may learn from one parser's trees and meet another's, so a name that it lacks counts as its
  // nearest kin. With none, the number is names.size().
  std::size_t number_of(const std::string& relation) const;

  std::vector<std::string> names;
};

}  // namespace argmine::trees::dbap
