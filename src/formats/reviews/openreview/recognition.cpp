#include <algorithm>
#include <set>

#include "formats/reviews/openreview/notes.h"
#include "support/spelling.h"

namespace argmine::formats {
namespace {

constexpr std::string_view json_spaces = " \t\r\n";

// The place of the quotation mark that ends the string, or the end of the text.
std::size_t closing_quote(std::string_view json, std::size_t opening) {
  std::size_t i = opening + 1;
  while (i < json.size() && json[i] != '"') i += json[i] == '\\' ? 2 : 1;
  return std::min(i, json.size());
}

std::size_t next_token(std::string_view json, std::size_t from) {
  return std::min(json.find_first_not_of(json_spaces, from), json.size());
}

}  // namespace

// No parser here: the text may be cut, and a forum with a slip in it should get the forum reader's error.
bool starts_like_openreview(std::string_view start) {
  static const std::set<std::string> of_pairs = {"review", "rebuttal", "review_sentences", "format"};
  static const std::set<std::string> only_of_notes = {"signatures", "invitation", "invitations",
                                                      "replyto",    "tcdate",     "tmdate"};
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  start.remove_prefix(next_token(start, 0));
  if (!start.starts_with('{') && !start.starts_with('[')) return false;
  bool found = false, has_name = false, has_message = false;
  int depth = 0;  // in objects; lists do not count
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (start[i] == '{') ++depth;
    if (start[i] == '}' && --depth <= 0) break;
    if (start[i] != '"') continue;
    const std::size_t opening = i;
    i = closing_quote(start, opening);
    const std::size_t colon = next_token(start, i + 1);
    if (colon == start.size() || start[colon] != ':') continue;
    const std::string key = ascii_lower(start.substr(opening + 1, i - opening - 1));
    const std::string_view value = start.substr(next_token(start, colon + 1));
    found = found || only_of_notes.contains(key);
    if (depth != 1 || value.starts_with("null")) continue;
    if (of_pairs.contains(key)) return false;
    // Other records have a "content" or "notes" too, but as text.
    const bool holder = key == "notes" || key == "replies" || key == "content";
    found = found || key == "forum" || key == "cdate" || (holder && !value.starts_with('"'));
    has_name = has_name || key == "name";
    has_message = has_message || key == "message";
  }
  return found || (has_name && has_message);
}

}  // namespace argmine::formats
