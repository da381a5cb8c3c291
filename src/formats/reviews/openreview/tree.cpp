#include "formats/reviews/openreview/tree.h"

#include <algorithm>

#include "formats/reviews/openreview/kinds.h"
#include "support/errors.h"
#include "support/limits.h"

namespace argmine::formats {
namespace {

// Every note is checked against every review.
constexpr std::size_t most_forum_reviews = 100;

}  // namespace

NoteTree::NoteTree(std::string forum, Notes notes) : forum_(std::move(forum)), notes_(std::move(notes)) {
  std::ranges::stable_sort(notes_, {}, &Note::created);
  for (const Note* note : notes_) by_id_[note->id] = note;
  if (submission() != nullptr) {
    for (const std::string& author : submission()->author_ids) {
      if (!author.empty()) authors_.insert(OpenReviewGroup(author).name);
    }
  }
  std::erase(notes_, submission());
  for (const Note* note : notes_) {
    if (is_confidential(*note)) confidential_.insert(note);
  }
  // A deleted note stays in `by_id_`, since the replies under it still lead to their review.
  std::erase_if(notes_, [](const Note* note) { return note->deleted; });
  for (const Note* note : notes_) {
    if (!by_authors(*note) && is_review_note(*note)) reviews_.push_back(note);
  }
  if (reviews_.size() > most_forum_reviews)
    throw bad_input("the forum {} is past the limit of {} reviews", forum_, most_forum_reviews);
}

bool NoteTree::is_review(const Note& note) const { return std::ranges::count(reviews_, &note) > 0; }

bool NoteTree::by_authors(const Note& note) const {
  if (note.signature.empty()) return is_invited_as(note, "rebuttal");
  const std::string name = OpenReviewGroup(note.signature).name;
  return name == "authors" || authors_.contains(name);
}

bool NoteTree::authors_may_read(const NoteReaders& readers, const Note& note) const {
  return readers.admit_authors(OpenReviewGroup(note.signature), authors_);
}

Notes NoteTree::above(const Note& note) const {
  Notes chain;
  for (const Note* at = &note; at->parent != forum_ && std::ssize(chain) < limits::nesting;) {
    const auto parent = by_id_.find(at->parent);
    if (parent == by_id_.end()) break;
    chain.push_back(at = parent->second);
  }
  return chain;
}

bool NoteTree::is_kept_for_chairs(const Note& note) const {
  const auto secret = [&](const Note* other) { return confidential_.contains(other); };
  return secret(&note) || (note.readers.allowed.empty() && std::ranges::any_of(above(note), secret));
}

}  // namespace argmine::formats
