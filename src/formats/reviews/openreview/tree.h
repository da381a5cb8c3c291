#pragma once

#include <fmt/format.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/reviews/openreview/notes.h"
#include "formats/reviews/openreview/openreview.h"
#include "text/plain_line.h"

namespace argmine::formats {

using Notes = std::vector<const Note*>;

// The notes of one forum: who wrote each, and what it stands under.
class NoteTree {
 public:
  NoteTree(std::string forum, Notes notes);

  // Null if it was not saved.
  const Note* submission() const { return by_id_.contains(forum_) ? by_id_.at(forum_) : nullptr; }
  // By time, without the submission and what is deleted.
  const Notes& notes() const { return notes_; }
  const Notes& reviews() const { return reviews_; }
  // The notes that it stands under, the nearest first, without the submission.
  Notes above(const Note& note) const;

  bool is_review(const Note& note) const;
  bool by_authors(const Note& note) const;
  // `readers` are those of `note`, or of one of its fields.
  bool authors_may_read(const NoteReaders& readers, const Note& note) const;
  // An answer to a confidential note is confidential too, unless it names its readers.
  bool is_kept_for_chairs(const Note& note) const;

 private:
  std::string forum_;
  Notes notes_;
  Notes reviews_;
  std::map<std::string, const Note*> by_id_;
  std::set<std::string> authors_;
  std::set<const Note*> confidential_;
};

// A notice may name ids and fields, but never what a note says.
template <typename... Args>
void add_notice(Forum& forum, fmt::format_string<Args...> format, Args&&... args) {
  forum.notices.push_back(text::plain_line(fmt::format(format, std::forward<Args>(args)...)));
}

}  // namespace argmine::formats
