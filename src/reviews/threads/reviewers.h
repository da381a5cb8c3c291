#pragma once

#include <span>
#include <string>
#include <vector>

#include "reviews/threads/sections.h"

namespace argmine::threads {

struct Reviewer {
  std::string
      id;  // as a heading would write it, or `editor_id`; empty where nothing says whose the review is
  std::string source;  // where the review came from, for messages
  std::string text;
  std::string name;  // a forum's own name for the reviewer
};

inline const std::string editor_id = "editor";

// "Reviewer 2", by its id or else by its place.
std::string name_of(const std::vector<Reviewer>& reviewers, std::size_t index);

// "R2" for each reviewer, and "E" for an editor. The numbers are their own if each has one, else their
// places.
std::vector<std::string> tags_of(const std::vector<Reviewer>& reviewers);

// One for each document, or for each of its reviewers' headings. The file's name or first line gives the id.
std::vector<Reviewer> read_reviewers(std::span<const Document> reviews, std::vector<std::string>& notices);

// The reviewers that an address names by their ids.
std::vector<std::size_t> named_by(const Address& address, const std::vector<Reviewer>& reviewers);

// Sets each section's `reviews` and `reason`: by name, else by the order of the reviews, else by the words
// that they share. A reviewer that is found without a name takes the heading's.
void address_sections(std::vector<AddressedSection>& sections, std::u32string_view text,
                      std::vector<Reviewer>& reviewers, std::vector<std::string>& notices);

}  // namespace argmine::threads
