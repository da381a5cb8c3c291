#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace argmine {

// Keeps its keys in the order written, which is the order that the docs give.
using Json = nlohmann::ordered_json;

// Parses one JSON value. Broken or too deeply nested JSON is bad input, with its place in `text`.
Json parse_json(std::string_view text);

// The member called `key` in any letter case, or null if there is none or its value is null.
const Json* find_member(const Json& object, std::string_view key);

}  // namespace argmine
