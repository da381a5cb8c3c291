#pragma once

#include "reviews/training/script.h"
#include "support/random.h"

// Ways to turn a labelled document into one that users bring and the corpora lack, with its labels still
// true.
namespace argmine::reviews {

void remove_list_marks(Script& script);
void remove_rebuttal(Script& script);

// Numbers the points as weaknesses and questions, each list from 1, and has the replies cite them: "W1 & Q2".
// `tagged` names a reviewer too, as a reply to all of them does: "(R2 W1)".
void number_as_today(Script& script, Random& random, bool tagged = false);

// Puts a quotation of its point before each reply that has none.
void quote_points(Script& script, Random& random);

// Deletes that share of the replies as if they were not yet written. Their quotations and headings stay,
// and some leave a placeholder.
void delete_replies(Script& script, double share, Random& random);

// A random mix of the above, in a random layout.
Example vary(Script script, Random& random);

}  // namespace argmine::reviews
