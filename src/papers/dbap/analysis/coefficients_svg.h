#pragma once

#include <string>
#include <vector>

namespace argmine::report {

// What a discourse relation multiplies an arc's score by, against an arc with no relation, in each fold.
struct RelationCoefficients {
  std::string relation;
  std::vector<double> along;    // the argument arc runs from the satellite to the nucleus
  std::vector<double> against;  // it runs the other way; empty for a model without such coefficients
};

// Box plots over the folds: a row for each relation, and a panel for each direction.
std::string coefficients_svg(std::vector<RelationCoefficients> rows, const std::string& title);

}  // namespace argmine::report
