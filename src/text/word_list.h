#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_set>

namespace argmine::text {

// A fixed set of words, written as one literal with spaces between them.
class WordList {
 public:
  explicit WordList(std::string_view literal) {
    while (!literal.empty()) {
      const std::size_t end = std::min(literal.find(' '), literal.size());
      if (end > 0) words_.insert(literal.substr(0, end));
      literal.remove_prefix(std::min(end + 1, literal.size()));
    }
  }

  bool contains(std::string_view word) const { return words_.contains(word); }

 private:
  std::unordered_set<std::string_view> words_;
};

}  // namespace argmine::text
