#include "learning/key_index.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace argmine::learning {

KeyIndex::KeyIndex(std::vector<std::uint64_t> keys)
    : keys_(std::move(keys)), slots_(std::bit_ceil(2 * keys_.size() + 1)) {
  for (std::size_t i = keys_.size(); i > 0; --i) slots_[slot_of(keys_[i - 1])] = i;
}

std::size_t KeyIndex::slot_of(std::uint64_t key) const {
  for (std::size_t slot = key * 0x9e3779b97f4a7c15 >> 32;; ++slot) {
    slot &= slots_.size() - 1;
    if (slots_[slot] == 0 || keys_[slots_[slot] - 1] == key) return slot;
  }
}

std::optional<std::size_t> KeyIndex::find(std::uint64_t key) const {
  const std::size_t place = slots_[slot_of(key)];
  return place == 0 ? std::nullopt : std::optional(place - 1);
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
