#pragma once

#include <string>
#include <utility>
#include <vector>

#include "argmine/discourse_tree.h"

namespace argmine::metrics {

// Fleiss's takes chance from the two raters' labels pooled, and Cohen's from each rater's own.
struct Kappa {
  double fleiss = 1;
  double cohen = 1;
};

// Each item is the two raters' labels. Where both give one label throughout, or there is no item, kappa is 1.
Kappa kappa(const std::vector<std::pair<std::string, std::string>>& items);

struct TreeAgreement {
  Kappa constituent;
  Kappa nuclearity;
  Kappa relation;
};

// The method of Iruskieta et al. 2015, as RST-Tace (Wan et al. 2019) has it: the relations of two trees over
// the same units are matched by how alike their parts are, and kappa is taken over the matched pairs.
TreeAgreement agreement(const DiscourseTree& a, const DiscourseTree& b);

}  // namespace argmine::metrics
