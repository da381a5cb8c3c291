#include "support/json.h"

#include "support/errors.h"
#include "support/limits.h"
#include "support/spelling.h"

namespace argmine {
namespace {

void check_nesting(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (in_string) {
      if (c == '\\') ++i;
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if (c == '[' || c == '{') {
      if (++depth > limits::nesting)
        throw bad_input("JSON is nested past the limit of {} levels", limits::nesting);
    }
  }
}

// The library's message, less its own error code and the excerpt, which may be a whole review.
std::string cause_of(const Json::exception& error, bool one_line) {
  std::string cause = error.what();
  cause = cause.substr(0, cause.find("; last read"));
  cause.erase(0, cause.find("] ") + 2);
  for (const std::string_view prefix : {"parse error at ", one_line ? "line 1, " : ""}) {
    if (cause.starts_with(prefix)) cause.erase(0, prefix.size());
  }
  return cause.substr(0, 200);
}

}  // namespace

Json parse_json(std::string_view text) {
  check_nesting(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    throw bad_input("not valid JSON: {}", cause_of(error, text.find('\n') == std::string_view::npos));
  }
}

const Json* find_member(const Json& object, std::string_view key) {
  if (!object.is_object()) return nullptr;
  const Json* found = nullptr;
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (member->is_null()) continue;
    if (member.key() == key) return &*member;
    if (found == nullptr && member.key().size() == key.size() &&
        ascii_lower(member.key()) == ascii_lower(key))
      found = &*member;
  }
  return found;
}

}  // namespace argmine
