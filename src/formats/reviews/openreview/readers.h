#pragma once

#include <set>
#include <string>
#include <vector>

namespace argmine::formats {

// An id such as "Venue/Submission7/Reviewers/Submitted" or "~Ada_Byron1". A saved forum does not list the
// members of a group, so they are told from its name.
struct OpenReviewGroup {
  explicit OpenReviewGroup(const std::string& id = "");

  std::string name;   // the last part in lower case: "reviewers", also for those who have submitted
  std::string paper;  // "submission7"; empty for a group of the whole venue
};

// Who may see a note, or one field of it.
struct NoteReaders {
  std::vector<OpenReviewGroup> allowed;  // empty where the saved note does not say
  std::vector<OpenReviewGroup> barred;

  bool admit_reviewer(const OpenReviewGroup& signature) const;
  // `profiles` are the names of the submission's "authorids".
  bool admit_authors(const OpenReviewGroup& group, const std::set<std::string>& profiles) const;
};

}  // namespace argmine::formats
