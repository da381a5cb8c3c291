#pragma once

#include <span>
#include <string>
#include <vector>

#include "argmine/thread.h"
#include "formats/reviews/openreview/openreview.h"
#include "reviews/letters/model.h"
#include "reviews/threads/joined_text.h"
#include "reviews/threads/reviewers.h"

// Sorts what a user brings into one review and one rebuttal for each reviewer.
namespace argmine::threads {

// One review, with all that was written back to it.
struct Strand {
  Passage review;
  JoinedText rebuttal;
  std::vector<LetterItem> items;
};

// A thread before the model has read it.
struct Plan {
  Thread thread;
  std::string source;  // the draft, letter or forum, for messages
  std::vector<Reviewer> reviewers;
  std::vector<Strand> strands;
  bool quotes_only = false;  // the reviews are what a letter quotes of them
};

Plan plan_reviews(std::span<const Document> reviews);
// A letter beside the original reviews, or with no model to split it, a draft.
Plan plan_replies(std::span<const Document> reviews, const Document& document,
                  const letters::Model* splitter);
Plan plan_letter_alone(const Document& letter, const letters::Model& splitter);
Plan plan_forum(const formats::Forum& forum, const std::string& source);

}  // namespace argmine::threads
