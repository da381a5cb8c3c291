#pragma once

#include <optional>
#include <vector>

#include "argmine/argument_tree.h"
#include "discourse/reading.h"

namespace argmine::trees {

// The part of a text that argues: without its title, byline, headings, greetings and list of references.
struct Body {
  std::vector<Span> paragraphs;   // never empty
  std::vector<LeftOut> left_out;  // all the others, in order
};

Body find_body(const discourse::Reading& reading);

}  // namespace argmine::trees
