#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace argmine::letters {

// A stretch's role. Stored models depend on the order.
enum class Tag : std::uint8_t {
  other,    // a covering note, a subheading, a sign-off, references, a pasted decision
  heading,  // a reviewer's
  comment_start,
  sharing_start,  // of a comment that the next one's reply answers too
  comment,
  reply_start,
  reply,
  revised_text,  // quoted within a reply
  placeholder,   // where a reply is still to be written
};
constexpr std::size_t tag_count = 9;

// Whose words they are.
enum class Voice : std::uint8_t { neither, reviewer, authors, manuscript };
constexpr std::size_t voice_count = 4;

constexpr Voice voice_of(Tag tag) {
  if (tag <= Tag::heading) return Voice::neither;
  return tag <= Tag::comment        ? Voice::reviewer
         : tag == Tag::revised_text ? Voice::manuscript
                                    : Voice::authors;
}
constexpr bool is_reply(Tag tag) { return tag >= Tag::reply_start && tag <= Tag::revised_text; }

struct Tagging {
  std::vector<Tag> tags;
  std::vector<std::array<float, tag_count>> probabilities;
};

}  // namespace argmine::letters
