#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace argmine::encoder {

// From pieces to their ids. One string and one open-addressed table, since a map with a node for each of
// 250,000 pieces takes several times as long to build and as much room.
class Vocabulary {
 public:
  static constexpr int missing = -1;

  // A piece that is added twice keeps its later id.
  void add(std::string_view piece, int id);
  // Call once, after the last `add`.
  void build_index();
  // Makes `find` miss the piece.
  void hide(std::string_view piece);

  // For a cache: an indexed vocabulary as bytes, and back.
  std::string to_bytes() const;
  static Vocabulary from_bytes(std::string_view bytes);

  int find(std::string_view piece) const;
  int largest_id() const { return largest_id_; }
  std::size_t longest_piece() const { return longest_piece_; }  // in bytes

 private:
  struct Entry {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    int id = missing;
  };

  std::string_view text(const Entry& entry) const {
    return std::string_view(pieces_).substr(entry.start, entry.size);
  }
  std::size_t slot_of(std::string_view piece) const;

  std::string pieces_;
  std::vector<Entry> entries_;  // a list, until `build_index` makes it a table
  int largest_id_ = missing;
  std::size_t longest_piece_ = 0;
};

}  // namespace argmine::encoder
