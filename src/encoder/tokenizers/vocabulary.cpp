#include "encoder/tokenizers/vocabulary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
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

std::string Vocabulary::to_bytes() const {
  const std::array<std::int64_t, 3> sizes = {std::ssize(entries_), largest_id_,
                                             static_cast<std::int64_t>(longest_piece_)};
  std::string bytes(reinterpret_cast<const char*>(&sizes), sizeof sizes);
  bytes.append(reinterpret_cast<const char*>(entries_.data()), entries_.size() * sizeof(Entry));
  return bytes + pieces_;
}

Vocabulary Vocabulary::from_bytes(std::string_view bytes) {
  std::array<std::int64_t, 3> sizes{};
  std::memcpy(&sizes, bytes.data(), sizeof sizes);
  Vocabulary vocabulary;
  vocabulary.entries_.resize(sizes[0]);
  std::memcpy(vocabulary.entries_.data(), bytes.data() + sizeof sizes, sizes[0] * sizeof(Entry));
  vocabulary.largest_id_ = static_cast<int>(sizes[1]);
  vocabulary.longest_piece_ = sizes[2];
  vocabulary.pieces_ = bytes.substr(sizeof sizes + sizes[0] * sizeof(Entry));
  return vocabulary;
}

void Vocabulary::hide(std::string_view piece) { entries_[slot_of(piece)].id = missing; }

int Vocabulary::find(std::string_view piece) const { return entries_[slot_of(piece)].id; }

}  // namespace argmine::encoder
