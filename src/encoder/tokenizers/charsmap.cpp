#include "encoder/tokenizers/charsmap.h"

#include <openssl/evp.h>

#include <cstring>

#include "encoder/tokenizers/characters.h"
#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::encoder {
namespace {

// The fields of a unit of the trie, as the Darts-clone library packs them.
constexpr std::uint32_t top_bit = 1U << 31;
constexpr bool has_leaf(std::uint32_t unit) { return (unit >> 8 & 1) != 0; }
constexpr std::uint32_t label(std::uint32_t unit) { return unit & (top_bit | 0xFF); }
constexpr std::uint32_t offset(std::uint32_t unit) { return (unit >> 10) << ((unit & (1U << 9)) >> 6); }
constexpr std::uint32_t value(std::uint32_t unit) { return unit & ~top_bit; }

// A grapheme of this many bytes or more is looked up a character at a time.
constexpr std::size_t long_grapheme = 6;

}  // namespace

Charsmap::Charsmap(const std::string& base64) {
  std::vector<unsigned char> bytes(base64.size() + 4);
  const int size = EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(base64.data()),
                                   static_cast<int>(base64.size()));
  std::uint32_t trie_bytes = 0;
  std::memcpy(&trie_bytes, bytes.data(), 4);
  if (trie_bytes < 4 || size < 4 + static_cast<std::int64_t>(trie_bytes))
    throw bad_input("'precompiled_charsmap' is damaged");
  trie_.resize(trie_bytes / 4);
  std::memcpy(trie_.data(), &bytes[4], 4 * trie_.size());
  replacements_.assign(bytes.begin() + 4 + trie_bytes, bytes.begin() + size);
}

std::optional<std::u32string> Charsmap::replacement(std::string_view utf8) const {
  std::size_t node = offset(trie_[0]);
  for (const unsigned char byte : utf8) {
    node ^= byte;
    if (byte == 0 || node >= trie_.size() || label(trie_[node]) != byte) break;
    const std::uint32_t unit = trie_[node];
    node ^= offset(unit);
    if (has_leaf(unit) && node < trie_.size() && value(trie_[node]) < replacements_.size()) {
      return text::to_utf32(replacements_.c_str() + value(trie_[node]));
    }
  }
  return std::nullopt;
}

AlignedText Charsmap::operator()(const AlignedText& text) const {
  AlignedText out;
  const auto replace = [&](Span part) {
    const std::string utf8 = text::to_utf8(text::slice(text.characters, part));
    const auto found = utf8.size() < long_grapheme ? replacement(utf8) : std::nullopt;
    if (found) out.append(*found, text.origin(part));
    return found.has_value();
  };
  for (const Span grapheme : graphemes(text.characters)) {
    if (grapheme.size() > 1 && replace(grapheme)) continue;
    for (std::size_t i = grapheme.start; i < grapheme.end; ++i) {
      if (!replace({i, i + 1})) out.append(text.characters[i], text.origins[i]);
    }
  }
  return out;
}

}  // namespace argmine::encoder
