#include "learning/key_index.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace argmine::learning {

KeyIndex::KeyIndex(std::vector<std::uint64_t> keys) : keys_(std::move(keys)) {
  places_.reserve(keys_.size());
  for (std::size_t i = 0; i < keys_.size(); ++i) places_.emplace(keys_[i], i);
}

std::optional<std::size_t> KeyIndex::find(std::uint64_t key) const {
  const auto found = places_.find(key);
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

void KeyCounter::add(std::uint64_t key, std::size_t document) {
  Count& count = counts_[key];
  if (std::exchange(count.last_document, document) != document) ++count.documents;
}

KeyIndex KeyCounter::frequent(std::size_t least_documents, std::size_t most) const {
  std::vector<std::pair<std::size_t, std::uint64_t>> ranked;
  for (const auto& [key, count] : counts_) {
    if (count.documents >= least_documents) ranked.emplace_back(count.documents, key);
  }
  std::ranges::sort(ranked, std::greater());
  std::vector<std::uint64_t> keys(std::min(most, ranked.size()));
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = ranked[i].second;
  return KeyIndex(std::move(keys));
}

}  // namespace argmine::learning
