#pragma once

#include <optional>

#include "formats/reviews/openreview/fields.h"
#include "formats/reviews/openreview/tree.h"

namespace argmine::formats {

// The reviewers' side of a forum, as far as the authors may read it.
class ForumReviews {
 public:
  // Fills `forum.reviews`, less their replies.
  ForumReviews(const NoteTree& tree, Forum& forum);

  // These three follow `forum.reviews`.
  const Notes& notes() const { return reviews_; }
  const std::vector<std::string>& ids() const { return ids_; }  // "aB1x" or "2"
  const std::vector<OpenReviewGroup>& signatures() const { return signatures_; }

  // The review that its signer wrote. A signature that several share names nobody.
  std::optional<std::size_t> review_by(const Note& note) const;

 private:
  NoteFields open_fields(const Note& note);
  std::string reviewer_prose(const Note& note, NoteFields fields, const FilledForm& form);
  void read_reviews();
  void add_review(const Note& note, const FilledForm& form);
  void read_follow_up(const Note& note);

  const NoteTree& tree_;
  Forum& forum_;
  Notes reviews_;
  std::vector<std::string> ids_;
  std::vector<OpenReviewGroup> signatures_;
  std::map<std::string, std::vector<std::size_t>> by_signature_;
  std::set<std::string> choices_;  // the names of the fields that were taken for a form's own sentences
};

}  // namespace argmine::formats
