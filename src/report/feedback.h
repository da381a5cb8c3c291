#pragma once

#include <span>
#include <string>

#include "report/shown_text.h"

// A sheet for each essay, to hand to its writer. It has the teacher's notes, but no probabilities and none of
// the teacher's own columns, which may be marks. A Russian text gets Russian labels.
namespace argmine::report {

std::string feedback_page(std::span<const ShownText> texts);
std::string feedback_word(std::span<const ShownText> texts);

}  // namespace argmine::report
