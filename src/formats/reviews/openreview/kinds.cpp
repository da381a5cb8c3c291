#include "formats/reviews/openreview/kinds.h"

#include <algorithm>

#include "formats/reviews/openreview/fields.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using text::Pattern;

bool name_matches(const Pattern& pattern, const std::string& name) {
  return pattern.find(text::to_utf32(name).substr(0, 200)).has_value();
}

}  // namespace

std::string signer_of(const Note& note) { return note.signature.substr(note.signature.rfind('/') + 1); }

bool is_invited_as(const Note& note, std::string_view ending) {
  return std::ranges::any_of(note.kinds, [&](const std::string& kind) { return kind.ends_with(ending); });
}

bool is_review_note(const Note& note) {
  static const Pattern chair("chair|editor|senior_program|meta_?review|ethics|organi[sz]er");
  // "Second_Round_Review" is a review. "Volunteer_to_Review" and "Flag_Insufficient_Review" are about one.
  static const Pattern about_one(
      "(^|_)(to|of|for|on|about|meta|ethics?|ethical|flag\\w*|volunteer|solicit|request|offer|invite|assign|"
      "accept|decline|withdraw|retract|delete|release|rate|report|insufficient|late|missing|desk)_");
  if (std::ranges::count(note.kinds, "official_review") > 0) return true;
  if (name_matches(chair, signer_of(note)) || (!note.parent.empty() && note.parent != note.forum))
    return false;
  if (note.kinds.empty()) {
    NoteFields fields;
    for (const NoteField& field : note.fields) fields.push_back(&field);
    return !note.parent.empty() && !rating_among(fields).empty();
  }
  return std::ranges::any_of(note.kinds, [&](const std::string& kind) {
    return (kind == "review" || kind.ends_with("_review")) && !name_matches(about_one, kind);
  });
}

bool is_confidential(const Note& note) {
  static const Pattern always("confidential(?!ity)|(^|_)private_|issue_report|review_issue");
  // These go by their readers, where the saved note has any.
  static const Pattern usually(
      "(^|_)(to|authors?|reviewers?)[_-](the_)?(s?acs?|pcs?|(area_|program_)?chairs?|editors?)($|_)|"
      "rating$|review_(evaluation|feedback)|official_recommendation|(^|_)flag|complaint|survey");
  static const Pattern titled(
      R"(^\W*(?:confidential|private)\b(?:\W*$|\s*[\]):]|\s+(?:to|for|comment|note|message|remark)))");
  const auto has_kind = [&](const Pattern& pattern) {
    return std::ranges::any_of(note.kinds,
                               [&](const std::string& kind) { return name_matches(pattern, kind); });
  };
  if (has_kind(always)) return true;
  if (!note.readers.allowed.empty() || is_review_note(note)) return false;
  return has_kind(usually) || (note.title() != nullptr && name_matches(titled, note.title()->text));
}

}  // namespace argmine::formats
