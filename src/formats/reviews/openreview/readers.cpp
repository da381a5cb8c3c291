#include "formats/reviews/openreview/readers.h"

#include <algorithm>
#include <ranges>
#include <string_view>

#include "support/spelling.h"

namespace argmine::formats {
namespace {

bool is_paper_folder(std::string_view part) {
  const std::string_view word = part.substr(0, part.find_last_not_of("0123456789") + 1);
  return word.size() < part.size() && (word == "paper" || word == "submission");
}

// `holds` tells a member by the group's name alone.
template <typename Holds>
bool readers_admit(const NoteReaders& readers, const std::string& paper, const Holds& holds) {
  const auto has_member = [&](const OpenReviewGroup& group) {
    if (!group.paper.empty() && !paper.empty() && group.paper != paper) return false;
    // "~" is whoever is signed in, and the last is how old venues wrote "authors, reviewers and chairs".
    return group.name == "everyone" || group.name == "~" || group.name == "authors_and_higher" ||
           holds(group.name);
  };
  return (readers.allowed.empty() || std::ranges::any_of(readers.allowed, has_member)) &&
         std::ranges::none_of(readers.barred, has_member);
}

}  // namespace

OpenReviewGroup::OpenReviewGroup(const std::string& id) {
  const std::string lower = ascii_lower(id);
  for (const auto piece : std::views::split(lower, '/')) {
    const std::string_view part(piece.begin(), piece.end());
    if (is_paper_folder(part)) paper = part;
    if (part != "submitted" && part != "accepted") name = part;
  }
}

bool NoteReaders::admit_reviewer(const OpenReviewGroup& signature) const {
  // Venues rename the role, but Program_Committee_xK3p is always in Program_Committee.
  const std::string role = signature.name.substr(0, signature.name.rfind('_'));
  const std::string plural = role + "s";
  return readers_admit(*this, signature.paper, [&](const std::string& name) {
    return name == "reviewers" || name == "reviewers_and_higher" || name == "program_committee" ||
           (!role.empty() && (name == signature.name || name == role || name == plural));
  });
}

bool NoteReaders::admit_authors(const OpenReviewGroup& group, const std::set<std::string>& profiles) const {
  return readers_admit(*this, group.paper,
                       [&](const std::string& name) { return name == "authors" || profiles.contains(name); });
}

}  // namespace argmine::formats
