#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/thread.h"

namespace argmine::threads {

// Whom a heading or a note's title speaks to.
struct Address {
  enum class Kind { nobody, reviewers, editor, everyone };

  Kind kind = Kind::nobody;
  std::vector<std::string> ids;  // the reviewers': "2" for "the second referee", "xK3p", "B"

  bool operator==(const Address&) const = default;
};

// Reads a whole line such as "## Response to Referee #2 (score 5)".
Address read_address(std::u32string_view line);

struct AddressedSection {
  Address address;  // `nobody` for what stands before the first heading
  Section section;
};

// Cuts a text at its reviewer, editor and general headings. Text before the first is a section too.
std::vector<AddressedSection> split_at_headings(const Document& document);

// Whether any of the sections has a reviewer's heading.
bool names_a_reviewer(const std::vector<AddressedSection>& sections);

}  // namespace argmine::threads
