#include "argmine/text_input.h"

#include <utility>

namespace argmine {

TextInput TextInput::from_units(const std::vector<std::string>& units) {
  Passage passage = Passage::from_sentences(units);
  return {.text = std::move(passage.text), .units = std::move(passage.sentences)};
}

}  // namespace argmine
