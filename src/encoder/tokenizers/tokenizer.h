#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "argmine/passage.h"
#include "encoder/sequence.h"

namespace argmine::encoder {

struct Tokens {
  std::vector<int> ids;
  // Into the user's text, in order, without the space before a word. A token that is only such a space has
  // an empty span, and tokens that come from one character share its span.
  std::vector<Span> spans;
};

// A model's tokenizer.json: WordPiece, Unigram or byte-level BPE. Ids are those of Hugging Face's tokenizers,
// except that a literal "[SEP]" or "<s>" is only text: special ids come from `frame` alone.
//
//   const Tokenizer tokenizer(folder);
//   const Sequence sequence = tokenizer.frame(tokenizer.tokenize("The proof is wrong.").ids);
//
// Any number of threads may use one at once.
class Tokenizer {
 public:
  explicit Tokenizer(const std::filesystem::path& folder);

  Tokens tokenize(std::string_view utf8) const;

  // With the special tokens and segment ids that the model expects around one text, or around a pair.
  Sequence frame(std::span<const int> text) const;
  Sequence frame(std::span<const int> first, std::span<const int> second) const;
  // Where `frame` puts the first text, and the second after a first of that many tokens.
  int first_offset() const;
  int second_offset(int first_size) const;

  // Bad input for a model that has no mask token.
  int mask_id() const;
  int largest_id() const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace argmine::encoder
