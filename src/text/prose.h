#pragma once

#include <string>
#include <string_view>

// Data that reaches a model as if it were prose gives a confident result that means nothing.
namespace argmine::text {

// Whether the text is JSON records, also under a title.
bool looks_like_json(std::string_view utf8);

// What a file's text is if it is no prose: "JSON", "a table", "XML" or "a result that argmine wrote".
// Empty for prose.
std::string_view kind_of_data(std::string_view utf8);

}  // namespace argmine::text
