#pragma once

#include "reviews/letters/tags.h"
#include "reviews/training/dialogue.h"
#include "support/random.h"

// What a response letter says, apart from how it is set.
namespace argmine::letters {

struct Paragraph {
  Tag role = Tag::other;  // that of its first stretch
  std::u32string text;
  bool subheading = false;
};
using Content = std::vector<Paragraph>;

// A document's comments and replies in turn, and nothing else.
Content plain_content(const reviews::Dialogue& dialogue);

// The same with all that letters have around and within these: several reviewers, a covering note, a pasted
// decision, lists and revised text in replies, shared and missing replies, a sole author, references.
Content varied_content(const reviews::Dialogue& dialogue, std::span<const reviews::Dialogue> others,
                       Random& random);

}  // namespace argmine::letters
