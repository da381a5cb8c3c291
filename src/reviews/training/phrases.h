#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "support/random.h"

namespace argmine::reviews {

template <typename T>
T pick(std::initializer_list<T> choices, Random& random) {
  return choices.begin()[random.below(choices.size())];
}

// Draws from recipes/phrases.txt, which explains its form. Phrases of one Phrases are about the same thing.
class Phrases {
 public:
  explicit Phrases(Random& random) : random_(random) {}

  // With a capital first letter.
  std::u32string draw(const std::string& section);
  void set(const std::string& name, std::size_t number) { drawn_[name] = {std::to_string(number)}; }

 private:
  std::vector<std::string> fields_of(const std::string& section);
  std::string expand(const std::string& line);

  Random& random_;
  std::map<std::string, std::vector<std::string>> drawn_;
};

}  // namespace argmine::reviews
