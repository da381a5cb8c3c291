#pragma once

#include <string_view>
#include <vector>

namespace argmine::reviews {

// The classes of a folded word, such as "replicability" for "hyperparameters". A few hundred labelled reviews
// show most such words once or never, so the words of a class share a feature. Stored models depend on them.
std::vector<std::string_view> word_classes(std::string_view folded);

}  // namespace argmine::reviews
