// BERT's: the longest known piece, again and again. A word with any unknown part is one unknown token.
#include "encoder/tokenizers/word_model.h"
#include "support/errors.h"

namespace argmine::encoder {
namespace {

class WordPiece final : public WordModel {
 public:
  WordPiece(TokenizerFile& file, int unknown)
      : vocabulary_(std::move(file.vocabulary)),
        prefix_(file.settings.at("model").at("continuing_subword_prefix")),
        longest_word_(file.settings.at("model").at("max_input_chars_per_word")),
        unknown_(unknown) {}

  std::vector<Piece> cut(const Word& word) const override {
    std::vector<Piece> pieces;
    for (std::size_t start = 0; start < word.size(); start = pieces.back().characters.end) {
      pieces.push_back(word.size() > longest_word_ ? Piece{Vocabulary::missing} : longest_piece(word, start));
      if (pieces.back().id == Vocabulary::missing) return {{unknown_, {0, word.size()}}};
    }
    return pieces;
  }

 private:
  Piece longest_piece(const Word& word, std::size_t start) const {
    std::string candidate;
    for (std::size_t end = std::min(word.size(), start + vocabulary_.longest_piece()); end > start; --end) {
      candidate.assign(start > 0 ? prefix_ : "").append(word.part(start, end));
      if (const int id = vocabulary_.find(candidate); id != Vocabulary::missing) return {id, {start, end}};
    }
    return {Vocabulary::missing};
  }

  Vocabulary vocabulary_;
  std::string prefix_;
  std::size_t longest_word_;
  int unknown_;
};

}  // namespace

std::unique_ptr<WordModel> make_wordpiece(TokenizerFile& file, int unknown) {
  if (unknown == Vocabulary::missing) throw bad_input("the vocabulary has no unknown token");
  return std::make_unique<WordPiece>(file, unknown);
}

}  // namespace argmine::encoder
