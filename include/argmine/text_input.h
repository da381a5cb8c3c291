#pragma once

#include <string>
#include <vector>

#include "argmine/passage.h"

namespace argmine {

// What TreeParser and DiscourseParser read: running text, or a text whose units the caller has chosen.
//
//   parser.parse({.text = "Cities should plant trees. They cool the streets."});
//   parser.parse(TextInput::from_units({"Cities should plant trees,", "because they cool the streets."}));
struct TextInput {
  std::string id;
  std::string text;         // UTF-8, at most 20,000 words
  std::vector<Span> units;  // in order and without overlap; empty to let the parser find them
  std::string language;     // "en", "ru", or empty to detect it
  std::string fields;       // the caller's own, as a JSON object or empty; the result keeps them

  // Keeps the units one for one, blank ones too. A line break in one counts as layout.
  static TextInput from_units(const std::vector<std::string>& units);
};

}  // namespace argmine
