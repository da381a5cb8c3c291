#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "argmine/passage.h"
#include "encoder/tokenizers/tokenizer_file.h"

namespace argmine::encoder {

// A word in UTF-8, as vocabularies have it, whose parts are asked for by characters.
class Word {
 public:
  explicit Word(std::string utf8) : bytes_(std::move(utf8)) {
    for (std::size_t i = 0; i < bytes_.size(); ++i) {
      if ((bytes_[i] & 0xC0) != 0x80) starts_.push_back(i);
    }
    starts_.push_back(bytes_.size());
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::string_view part(std::size_t start, std::size_t end) const {
    return std::string_view(bytes_).substr(starts_[start], starts_[end] - starts_[start]);
  }

 private:
  std::string bytes_;
  std::vector<std::size_t> starts_;
};

struct Piece {
  int id = 0;
  Span characters;  // of the word
};

// Cuts a word into pieces of the vocabulary.
class WordModel {
 public:
  virtual ~WordModel() = default;
  virtual std::vector<Piece> cut(const Word& word) const = 0;
};

// Each takes over the file's lists. The special tokens are already hidden, so `unknown` is given apart.
std::unique_ptr<WordModel> make_wordpiece(TokenizerFile& file, int unknown);
std::unique_ptr<WordModel> make_unigram(TokenizerFile& file, int unknown);
std::unique_ptr<WordModel> make_bpe(TokenizerFile& file, int unknown);

}  // namespace argmine::encoder
