#pragma once

#include <string>

#include "formats/reviews/openreview/notes.h"

// What a note is, by its invitations and its signature.
namespace argmine::formats {

// The last part of its signature, such as "Authors" or "Reviewer_xK3p".
std::string signer_of(const Note& note);

// Whether the name of one of its invitations ends in `ending`.
bool is_invited_as(const Note& note, std::string_view ending);

// For a note that the authors did not sign.
bool is_review_note(const Note& note);

// Whether its kind or its title keeps it between its writer and the chairs.
bool is_confidential(const Note& note);

}  // namespace argmine::formats
