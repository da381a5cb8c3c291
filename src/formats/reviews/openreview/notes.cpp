#include "formats/reviews/openreview/notes.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "support/errors.h"
#include "support/json.h"
#include "support/spelling.h"
#include "text/plain_line.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

// It never shows the value, which may be confidential.
Error mistyped_in_note(std::string_view key, const char* wanted, const Json& value) {
  return bad_input("\"{}\" must be {}, not {} {}", key, wanted, value.is_structured() ? "an" : "a",
                   value.type_name());
}

std::string note_word(const Json& object, const char* key) {
  const Json* value = find_member(object, key);
  if (value == nullptr) return "";
  if (value->is_number_integer()) return value->dump();
  if (!value->is_string()) throw mistyped_in_note(key, "a string", *value);
  return value->get<std::string>();
}

std::vector<std::string> note_words(const Json& object, const char* key) {
  const Json* value = find_member(object, key);
  if (value == nullptr) return {};
  if (value->is_string()) return {value->get<std::string>()};
  if (!value->is_array()) throw mistyped_in_note(key, "a list of strings", *value);
  std::vector<std::string> words;
  for (const Json& item : *value) {
    if (!item.is_string()) throw bad_input("\"{}\" must be a list of strings, and nothing else", key);
    words.push_back(item.get<std::string>());
  }
  return words;
}

// The first of these dates that the note has, or 0.
double note_date(const Json& note, std::initializer_list<const char*> keys) {
  double first = 0;
  for (const char* key : keys) {
    const Json* value = find_member(note, key);
    if (value == nullptr) continue;
    if (!value->is_number()) throw mistyped_in_note(key, "a number of milliseconds", *value);
    if (first == 0) first = value->get<double>();
  }
  return first;
}

NoteReaders stated_readers(const Json& object) {
  NoteReaders readers;
  for (const std::string& id : note_words(object, "readers")) readers.allowed.emplace_back(id);
  for (const std::string& id : note_words(object, "nonreaders")) readers.barred.emplace_back(id);
  return readers;
}

void add_note_field(Note& note, const std::string& name, const Json& field) {
  static const std::set<std::string> always_text = {"title",     "review",     "main_review",
                                                    "comment",   "rebuttal",   "summary",
                                                    "strengths", "weaknesses", "questions"};
  std::string key = ascii_lower(name);
  std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '-'; }, '_');
  // The second API wraps each field: {"value": ..., "readers": ...}. One that is hidden has no value.
  const bool wrapped = field.is_object() && (field.empty() || field.contains("value") ||
                                             field.contains("readers") || field.contains("delete"));
  const Json* value = wrapped ? find_member(field, "value") : &field;
  if (value == nullptr || value->is_null() || name.empty()) return;
  if (!value->is_string() && always_text.contains(key)) throw mistyped_in_note(name, "a string", *value);
  if (key == "authorids" && value->is_array()) {
    for (const Json& id : *value) {
      if (id.is_string()) note.author_ids.push_back(id.get<std::string>());
    }
  }
  if (!value->is_string() && !value->is_number()) return;
  const std::u32string whole = text::to_utf32(value->is_string() ? value->get<std::string>() : value->dump());
  const Span kept = text::trim(whole, {0, whole.size()});
  if (kept.size() == 0) return;
  note.fields.push_back({name, std::move(key), text::to_utf8(text::slice(whole, kept)),
                         at_place(text::plain_line(name), [&] { return stated_readers(field); })});
}

Note read_note(const Json& json, const std::string& forum_around) {
  Note note{note_word(json, "id")};
  if (note.id.empty()) throw bad_input("a note has no \"id\"");
  at_place("note " + text::plain_line(note.id), [&] {
    note.forum = note_word(json, "forum");
    if (note.forum.empty()) note.forum = forum_around;
    note.parent = note_word(json, "replyto");
    if (const auto signatures = note_words(json, "signatures"); !signatures.empty())
      note.signature = signatures[0];
    for (const char* key : {"invitation", "invitations"}) {
      for (const std::string& invitation : note_words(json, key))
        note.kinds.push_back(ascii_lower(invitation.substr(invitation.rfind('/') + 1)));
    }
    note.created = note_date(json, {"tcdate", "cdate", "tmdate"});
    const double deleted = note_date(json, {"ddate"});
    note.deleted = deleted != 0;
    note.edited = note_date(json, {"tmdate"});
    if (const double stated = note_date(json, {"mdate"}); note.edited == 0)
      note.edited = std::max({stated, deleted, note.created});
    note.readers = stated_readers(json);
    const Json* content = find_member(json, "content");
    if (content == nullptr) return;
    if (!content->is_object()) throw mistyped_in_note("content", "an object", *content);
    for (const auto& [name, field] : content->items()) add_note_field(note, name, field);
  });
  return note;
}

// Finds notes wherever a dump has put them.
class NoteGatherer {
 public:
  // Where `expected`, anything that neither is nor holds a note is an error; elsewhere it is a dump's own
  // data.
  void gather(const Json& value, const std::string& forum, bool expected) {
    if (value.is_array()) {
      for (const Json& item : value) gather(item, forum, expected);
      return;
    }
    const std::size_t before = notes.size();
    const bool listing = value.is_object() && gather_object(value, forum, expected);
    if (!expected || listing || notes.size() > before) return;
    if (const Json* message = find_member(value, "message"); message != nullptr && message->is_string()) {
      throw bad_input("this is OpenReview's error message, not a forum ({}); save the forum while signed in",
                      text::plain_line(text::to_utf32(message->get<std::string>()).substr(0, 200)));
    }
    throw bad_input("not an OpenReview note: it needs \"id\", \"forum\" and \"content\"");
  }

  std::vector<Note> notes;

 private:
  static bool lists_notes(const std::string& key) {
    return key == "notes" || key == "replies" || key == "directreplies";
  }

  static bool is_note(const Json& object, bool expected) {
    const auto has = [&](const char* key) { return find_member(object, key) != nullptr; };
    const bool placed = has("forum") || has("replyto") || has("signatures") || has("invitation") ||
                        has("invitations") || has("replies") || has("details");
    if (!expected) {
      const Json* content = find_member(object, "content");
      return has("id") && (content == nullptr ? has("ddate") : placed || content->contains("title"));
    }
    const bool wraps = has("replies") || has("notes");
    return has("content") ? has("id") || !wraps : has("id") && !wraps && (placed || has("ddate"));
  }

  // Returns whether it has a list of notes, which may be empty.
  bool gather_object(const Json& object, std::string forum, bool expected) {
    const std::size_t before = notes.size();
    const bool note = is_note(object, expected);
    if (note) {
      const Note& read = notes.emplace_back(read_note(object, forum));
      forum = read.forum.empty() ? read.id : read.forum;
      expected = true;
    } else if (find_member(object, "replies") != nullptr) {
      for (const char* key : {"id", "forum"}) {
        if (const Json* id = find_member(object, key); id != nullptr && id->is_string())
          forum = id->get<std::string>();
      }
    }
    bool listing = false;
    for (const auto& [name, member] : object.items()) {
      const std::string key = ascii_lower(name);
      if (member.is_null() || key == "content") continue;
      if (key == "details") {
        for (const char* list : {"replies", "directReplies"}) {
          if (const Json* replies = find_member(member, list)) gather_list(list, *replies, forum);
        }
      } else if (expected && lists_notes(key) && !(note && key == "notes")) {
        gather_list(name, member, forum);
        listing = true;
      } else {
        gather(member, forum, false);
      }
    }
    if (!note && notes.size() > before) add_stand_in(object);
    return listing;
  }

  void gather_list(std::string_view key, const Json& list, const std::string& forum) {
    if (!list.is_structured()) throw mistyped_in_note(key, "a list of notes", list);
    gather(list, forum, true);
  }

  // Some dumps keep only the submission's title. The submission itself, if it is there, is the later edit.
  void add_stand_in(const Json& wrapper) {
    const Json* title = find_member(wrapper, "title");
    if (title == nullptr || !title->is_string() || notes.back().forum.empty()) return;
    Note submission{.id = notes.back().forum, .forum = notes.back().forum, .edited = -1};
    add_note_field(submission, "title", *title);
    notes.push_back(std::move(submission));
  }
};

// The length of the object or list at the start. Anything broken runs to the end, for the parser to name.
std::size_t first_value_length(std::string_view json) {
  std::ptrdiff_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (in_string) {
      if (c == '\\') ++i;
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth <= 0) {
      return i + 1;
    }
  }
  return json.size();
}

// Trackers save a note once for each edit, in any order.
std::vector<Note> latest_edits(std::vector<Note> saved) {
  const auto rank = [](const Note& note) {
    return std::tuple(note.edited, note.deleted, !note.fields.empty());
  };
  std::vector<Note> notes;
  std::map<std::string, std::size_t> places;
  for (Note& note : saved) {
    const auto [place, is_new] = places.emplace(note.id, notes.size());
    if (is_new) {
      notes.push_back(std::move(note));
      continue;
    }
    Note& kept = notes[place->second];
    if (rank(note) >= rank(kept)) std::swap(note, kept);
    // An edit may be saved without its place, kind, writer or readers, which then have not changed.
    if (kept.forum.empty()) kept.forum = std::move(note.forum);
    if (kept.parent.empty()) kept.parent = std::move(note.parent);
    if (kept.kinds.empty()) kept.kinds = std::move(note.kinds);
    if (kept.signature.empty()) kept.signature = std::move(note.signature);
    if (kept.readers.allowed.empty() && kept.readers.barred.empty()) kept.readers = std::move(note.readers);
  }
  return notes;
}

}  // namespace

const NoteField* Note::title() const {
  const auto found = std::ranges::find(fields, "title", &NoteField::key);
  return found == fields.end() ? nullptr : &*found;
}

std::vector<Note> read_notes(std::string_view utf8) {
  constexpr std::string_view spaces = " \t\r\n";
  if (utf8.starts_with("\xEF\xBB\xBF")) utf8.remove_prefix(3);
  NoteGatherer gatherer;
  const auto read = [&](std::string_view json) { gatherer.gather(parse_json(json), "", true); };
  if (utf8.find_first_not_of(spaces, first_value_length(utf8)) == std::string_view::npos) {
    read(utf8);
    return latest_edits(std::move(gatherer.notes));
  }
  for (std::size_t line = 1; utf8.find_first_not_of(spaces) != std::string_view::npos;) {
    const std::size_t start = utf8.find_first_not_of(spaces);
    line += std::ranges::count(utf8.substr(0, start), '\n');
    const std::string_view json = utf8.substr(start, first_value_length(utf8.substr(start)));
    at_place(fmt::format("line {}", line), [&] { read(json); });
    line += std::ranges::count(json, '\n');
    utf8.remove_prefix(start + json.size());
  }
  return latest_edits(std::move(gatherer.notes));
}

}  // namespace argmine::formats
