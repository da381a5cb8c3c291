#include "formats/reviews/openreview/reviews.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "formats/reviews/openreview/kinds.h"
#include "text/pattern.h"

namespace argmine::formats {

ForumReviews::ForumReviews(const NoteTree& tree, Forum& forum) : tree_(tree), forum_(forum) {
  read_reviews();
  for (const Note* note : tree.notes()) {
    if (!tree.is_review(*note) && !tree.by_authors(*note)) read_follow_up(*note);
  }
}

// The fields of a reviewer's note that the authors may read.
NoteFields ForumReviews::open_fields(const Note& note) {
  NoteFields open;
  for (const NoteField& field : note.fields) {
    if (tree_.authors_may_read(field.readers, note) && !is_for_chairs(field)) {
      open.push_back(&field);
    } else {
      add_notice(forum_, "the field \"{}\" of note {} was not used: it is not for the authors", field.name,
                 note.id);
    }
  }
  return open;
}

std::string ForumReviews::reviewer_prose(const Note& note, NoteFields fields, const FilledForm& form) {
  std::erase_if(fields, [&](const NoteField* field) {
    const FieldUse use = form.use_of(*field);
    if (use == FieldUse::likely_choice && field->text != rating_among({field})) choices_.insert(field->name);
    const bool late = use == FieldUse::after_rebuttal;
    if (late && !tree_.is_review(note)) return false;
    if (late)
      add_notice(forum_, "the field \"{}\" of note {} was not used: it is written after the rebuttal",
                 field->name, note.id);
    return use != FieldUse::prose;
  });
  return join_fields(std::move(fields));
}

void ForumReviews::read_reviews() {
  const Notes& reviews = tree_.reviews();
  const FilledForm form(reviews);
  // Before their release no review is the authors' to read, and whoever saved them wants them all.
  const bool released = std::ranges::any_of(
      reviews, [&](const Note* note) { return tree_.authors_may_read(note->readers, *note); });
  for (const Note* note : reviews) {
    if (tree_.is_kept_for_chairs(*note) || (released && !tree_.authors_may_read(note->readers, *note))) {
      add_notice(forum_, "the review {} was not used: the authors cannot read it", note->id);
    } else {
      add_review(*note, form);
    }
  }
  if (!released && !reviews_.empty())
    add_notice(forum_, "the authors cannot read the reviews of the forum {}, so keep this result from them",
               forum_.id);
  if (!choices_.empty())
    add_notice(forum_, "these fields were taken for a form's choices, and are not in the reviews' text: {}",
               fmt::join(choices_, ", "));
}

void ForumReviews::add_review(const Note& note, const FilledForm& form) {
  static const text::Pattern anonymous(R"(^(?:Anon)?Reviewer_?(\w+)$)");
  const NoteFields fields = open_fields(note);
  std::string prose = reviewer_prose(note, fields, form);
  if (prose.empty()) return add_notice(forum_, "the review {} has no text that you may read", note.id);
  const std::string signer = signer_of(note);
  const auto match = anonymous.find(signer);
  forum_.reviews.push_back(
      {note.id, match ? "Reviewer " + match->groups[1] : signer, std::move(prose), rating_among(fields)});
  ids_.push_back(match ? match->groups[1] : signer.substr(signer.rfind('_') + 1));
  signatures_.emplace_back(note.signature);
  by_signature_[note.signature].push_back(reviews_.size());
  reviews_.push_back(&note);
}

std::optional<std::size_t> ForumReviews::review_by(const Note& note) const {
  const auto found = by_signature_.find(note.signature);
  if (note.signature.empty() || found == by_signature_.end() || found->second.size() > 1) return std::nullopt;
  return found->second[0];
}

void ForumReviews::read_follow_up(const Note& note) {
  const auto r = review_by(note);
  const bool about_a_review = is_invited_as(note, "_review");
  if (about_a_review && !is_invited_as(note, "meta_review"))
    add_notice(forum_, "note {} was not used: it is no review", note.id);
  if (!r || about_a_review || note.created < reviews_[*r]->created) return;
  if (tree_.is_kept_for_chairs(note) || !tree_.authors_may_read(note.readers, note))
    return add_notice(forum_, "note {} was not used: the authors cannot read it", note.id);
  const std::string prose = reviewer_prose(note, open_fields(note), {});
  if (prose.empty()) return;
  forum_.reviews[*r].follow_up = prose;
  forum_.reviews[*r].later_notes.emplace(note.created, LaterNote{note.id, false, prose});
}

}  // namespace argmine::formats
