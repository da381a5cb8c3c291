#include "encoder/tokenizers/vocabulary.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace argmine::encoder {

void Vocabulary::add(std::string_view piece, int id) {
  entries_.push_back(
      {static_cast<std::uint32_t>(pieces_.size()), static_cast<std::uint32_t>(piece.size()), id});
  pieces_ += piece;
  largest_id_ = std::max(largest_id_, id);
  longest_piece_ = std::max(longest_piece_, piece.size());
}

void Vocabulary::build_index() {
  const std::vector<Entry> list =
      std::exchange(entries_, std::vector<Entry>(std::bit_ceil(2 * entries_.size() + 1)));
  for (const Entry& entry : list) {
    if (entry.size > 0) entries_[slot_of(text(entry))] = entry;
  }
}

// The piece's slot, or the empty one where it would go.
std::size_t Vocabulary::slot_of(std::string_view piece) const {
  const std::size_t mask = entries_.size() - 1;
  std::size_t slot = std::hash<std::string_view>()(piece) & mask;
  while (entries_[slot].size > 0 && text(entries_[slot]) != piece) slot = (slot + 1) & mask;
  return slot;
}

void Vocabulary::hide(std::string_view piece) { entries_[slot_of(piece)].id = missing; }

int Vocabulary::find(std::string_view piece) const { return entries_[slot_of(piece)].id; }

}  // namespace argmine::encoder
