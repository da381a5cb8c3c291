#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "encoder/tokenizers/aligned_text.h"

namespace argmine::encoder {

// SentencePiece's precompiled normaliser: a double-array trie from characters to their replacements.
// SentencePiece's own code takes the longest match, while Hugging Face's takes the shortest within a
// grapheme. The models were fine-tuned and scored with the second, so that is the one here.
class Charsmap {
 public:
  explicit Charsmap(const std::string& base64);

  AlignedText operator()(const AlignedText& text) const;

 private:
  std::optional<std::u32string> replacement(std::string_view utf8) const;

  std::vector<std::uint32_t> trie_;
  std::string replacements_;  // each ends with a zero byte
};

}  // namespace argmine::encoder
