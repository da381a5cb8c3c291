#pragma once

#include <string>
#include <string_view>

// How reports tell a lay reader what to trust.
namespace argmine::report {

constexpr std::string_view aid_not_grade =
    "This is an aid to reading, not a grade. A program made it, and it makes mistakes: check it against the "
    "text.";

// What stands in place of a probability.
constexpr std::string_view corrected_mark = "corrected by you";

// "very likely", "likely", "uncertain", "unlikely" or "very unlikely".
std::string_view likelihood(double probability);

// "85%", in steps of five and never 0% or 100%, since the models know no better than that.
std::string rough_percent(double probability);

}  // namespace argmine::report
