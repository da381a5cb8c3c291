#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/reviews/openreview/notes.h"

// What the fields of a note are for. Venues invent them, and a saved forum does not hold the form, so a
// field is told by its shape, by the words in its name, and by what the other reviewers put in it.
namespace argmine::formats {

using NoteFields = std::vector<const NoteField*>;

enum class FieldUse {
  prose,
  form,           // a score, a tick box, an empty answer
  likely_choice,  // a sentence, but most likely one that the form offers
  after_rebuttal,
};

// How the notes of one kind, such as a forum's reviews, have filled in their form.
class FilledForm {
 public:
  FilledForm() = default;
  explicit FilledForm(const std::vector<const Note*>& reviews);

  FieldUse use_of(const NoteField& field) const;

 private:
  bool is_offered(const NoteField& field) const;

  std::set<std::string> text_areas_;  // keys under which somebody wrote at length
  std::set<std::string> explained_;   // keys beside which the form asks for the reason
  std::map<std::pair<std::string, std::string>, int> short_answers_;  // by key and text
};

// Whether its name says that it is for the chairs, as in "confidential_comments" or "note_to_the_editor".
bool is_for_chairs(const NoteField& field);

// The fields as one text, in the order of a review's form, each under its name if there are several.
std::string join_fields(NoteFields fields);

// The overall score among the fields, as written.
std::string rating_among(const NoteFields& fields);

}  // namespace argmine::formats
