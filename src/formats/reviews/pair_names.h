#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "argmine/pairs.h"

// How JSON spells the values of each enum, in its order.
namespace argmine::formats {

constexpr std::array<std::string_view, 3> status_names = {"answered", "unsure", "unanswered"};
constexpr std::array<std::string_view, 4> point_kind_names = {"request", "criticism", "remark", "praise"};
constexpr std::array<std::string_view, 5> thread_kind_names = {"pair", "reviews", "draft", "letter", "forum"};
constexpr std::array<std::string_view, 4> standing_names = {"open", "promised", "refused", "done"};

constexpr std::array<std::pair<const char*, std::string SentenceLabels::*>, 4> label_fields = {
    {{"stance", &SentenceLabels::stance},
     {"action", &SentenceLabels::action},
     {"aspect", &SentenceLabels::aspect},
     {"polarity", &SentenceLabels::polarity}}};

}  // namespace argmine::formats
