#pragma once

#include "reviews/labels/scheme.h"

// What became of a point. Its replies' most telling action decides: what was done, then what was promised,
// declined or disputed. With none of these, the point was explained.
namespace argmine::labels {

// Empty for no actions.
std::string_view outcome_of(const std::vector<std::string_view>& actions);

// The action that speaks for these sentences of a reply: that of their likeliest outcome.
std::string_view telling_action(const Prediction& prediction, const std::vector<std::size_t>& sentences);

}  // namespace argmine::labels
