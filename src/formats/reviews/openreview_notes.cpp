#include "formats/reviews/openreview_notes.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "support/errors.h"
#include "text/pattern.h"
#include "text/plain_line.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using text::Pattern;

// The second API wraps each field: {"value": ...}.
const Json& unwrapped(const Json& field) {
  const Json* value = find_member(field, "value");
  return value == nullptr ? field : *value;  // NOLINT(bugprone-return-const-ref-from-parameter): no temporary
}

std::string as_text(const Json* field) {
  if (field == nullptr) return "";
  const Json& value = unwrapped(*field);
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

std::vector<std::string> as_texts(const Json* field) {
  if (field == nullptr) return {};
  if (!unwrapped(*field).is_array()) return {as_text(field)};
  std::vector<std::string> texts;
  for (const Json& item : unwrapped(*field)) texts.push_back(as_text(&item));
  return texts;
}

// Venues invent their fields, so prose is told by its shape. Names only settle the short answers.
bool is_prose(const std::string& name, const std::u32string& value) {
  static const Pattern never(
      "^(title|pdf|venue|venueid|_bibtex|paperhash)$|conduct|acknowledg|confirm|certif");
  static const Pattern form(
      "rating|confidence|score|recommendation|assessment|experience|flag|expertise|award");
  static const Pattern always("^(main_)?review$|^comment$|^rebuttal$|^response$|weakness|^questions");
  static const Pattern choice(R"(^[-+]?\d+(\.\d+)?\s*[:=–-]\s|^\d+(\.\d+)?\s+\S+$)");
  static const Pattern nothing(R"(^\W*(n/?a|none|no|yes|nil)?\W*$)");
  if (name.size() > 500 || never.find(name) || (value.size() < 12 && nothing.find(value))) return false;
  if (always.find(name) || value.size() > 300 || text::count_line_breaks(value) > 0) return true;
  return std::ranges::count(value, U' ') >= 3 && !choice.find(value) &&
         (!form.find(name) || name.find("justif") != std::string::npos);
}

// A saved file's keys may be in any order, so the usual ones are put in the order of a review's form.
std::size_t place_of(const std::string& name) {
  if (name.starts_with("summary") && name.find("review") != std::string::npos) return 6;
  const std::vector<std::string_view> order = {"summary", "strength", "weakness", "review", "question"};
  return std::ranges::find_if(order, [&](auto word) { return name.find(word) != std::string::npos; }) -
         order.begin();
}

std::string prose_of(const Json& content) {
  std::multimap<std::size_t, std::pair<std::string, std::string>> fields;
  for (const auto& [name, field] : content.items()) {
    const std::u32string whole = text::to_utf32(as_text(&field));
    const std::u32string value(text::slice(whole, text::trim(whole, {0, whole.size()})));
    if (!name.empty() && is_prose(name, value))
      fields.emplace(place_of(name), std::pair(name, text::to_utf8(value)));
  }
  if (fields.size() == 1) return fields.begin()->second.second;
  std::string prose;
  for (auto [name, value] : std::views::values(fields)) {
    std::ranges::replace(name, '_', ' ');
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    prose += fmt::format("{}{}:\n{}", prose.empty() ? "" : "\n\n", name, value);
  }
  return prose;
}

std::string rating_of(const Json& content) {
  for (const std::string_view word : {"final_rating", "overall", "rating", "recommendation", "score"}) {
    for (const auto& [name, field] : content.items()) {
      const std::string value = as_text(&field);
      if (name.find(word) != std::string::npos && name.find("justif") == std::string::npos &&
          name.find("confidence") == std::string::npos && !value.empty() && value.size() <= 400 &&
          !is_prose(name, text::to_utf32(value))) {
        return value;
      }
    }
  }
  return "";
}

Note read_note(const Json& json) {
  const auto member = [&](std::string_view key) { return find_member(json, key); };
  Note note{as_text(member("id")), as_text(member("forum")), as_text(member("replyto"))};
  if (note.id.empty()) throw bad_input("a note has no \"id\"");
  if (const auto signatures = as_texts(member("signatures")); !signatures.empty())
    note.signature = signatures[0];
  for (const char* key : {"invitation", "invitations"}) {
    for (const std::string& invitation : as_texts(member(key)))
      note.invitations +=
          " " + text::fold(text::to_utf32(invitation.substr(invitation.rfind('/') + 1))) + " ";
  }
  for (const char* key : {"tmdate", "cdate", "tcdate"}) {
    if (member(key) != nullptr && member(key)->is_number_integer()) note.created = *member(key);
  }
  note.deleted = member("ddate") != nullptr && *member("ddate") != 0;
  if (const Json* content = member("content"); content != nullptr && content->is_object()) {
    note.title = as_text(find_member(*content, "title"));
    note.text = prose_of(*content);
    note.rating = rating_of(*content);
    note.author_ids = as_texts(find_member(*content, "authorids"));
  }
  return note;
}

bool is_error(const Json& value) {
  return find_member(value, "id") == nullptr && find_member(value, "message") != nullptr;
}

void gather(const Json& value, std::vector<Note>& notes) {
  if (value.is_array()) {
    for (const Json& item : value) gather(item, notes);
  } else if (const Json* listed = find_member(value, "notes")) {
    gather(*listed, notes);
  } else if (is_error(value)) {
    throw bad_input(
        "this is OpenReview's error message, not a forum ({}); save the forum while signed in",
        text::plain_line(
            std::u32string_view(text::to_utf32(as_text(find_member(value, "message")))).substr(0, 200)));
  } else if (find_member(value, "forum") == nullptr && find_member(value, "content") == nullptr) {
    throw bad_input("not an OpenReview note: it needs \"id\", \"forum\" and \"content\"");
  } else {
    notes.push_back(read_note(value));
    const Json* details = find_member(value, "details");
    for (const char* key : {"replies", "directReplies"}) {
      if (const Json* replies = details == nullptr ? nullptr : find_member(*details, key))
        gather(*replies, notes);
    }
  }
}

}  // namespace

bool starts_like_openreview(std::string_view start) {
  start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
  const int own_depth = start.starts_with('[') ? 2 : 1;
  std::set<std::string> keys;
  const auto note_key = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (event == Json::parse_event_t::key && depth == own_depth)
      keys.insert(text::fold(text::to_utf32(parsed.get<std::string>())));
    return depth <= own_depth;
  };
  std::ignore = Json::parse(start, note_key, /*allow_exceptions=*/false);
  const auto has_one = [&](std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&](const char* name) { return keys.contains(name); });
  };
  return !has_one({"review", "rebuttal", "review_sentences", "format"}) &&
         (has_one({"notes", "forum", "content", "signatures", "invitation", "invitations", "replyto",
                   "tcdate", "cdate"}) ||
          (keys.contains("name") && keys.contains("message")));
}

std::vector<Note> read_notes(std::string_view utf8) {
  std::vector<Note> notes;
  const std::size_t start = std::min(utf8.find_first_not_of(" \t\r\n"), utf8.size());
  const std::string_view first_line = utf8.substr(start, utf8.find('\n', start) - start);
  if (!Json::accept(first_line)) {
    gather(parse_json(utf8), notes);
  } else {
    std::size_t number = 0;
    for (const auto part : std::views::split(utf8, '\n')) {
      const std::string_view line(part.begin(), part.end());
      ++number;
      if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
      if (line.size() + 2 >= utf8.size() - start) {
        gather(parse_json(line), notes);
      } else {
        at_place(fmt::format("line {}", number), [&] { gather(parse_json(line), notes); });
      }
    }
  }
  std::map<std::string, bool> seen;
  std::erase_if(notes, [&](const Note& note) { return std::exchange(seen[note.id], true); });
  return notes;
}

}  // namespace argmine::formats
