// SentencePiece's: the cut whose pieces have the highest sum of log probabilities, by Viterbi.
#include <algorithm>

#include "encoder/tokenizers/word_model.h"
#include "support/errors.h"

namespace argmine::encoder {
namespace {

constexpr double unknown_penalty = 10;

class Unigram final : public WordModel {
 public:
  Unigram(TokenizerFile& file, int unknown)
      : vocabulary_(std::move(file.vocabulary)),
        scores_(std::move(file.scores)),
        unknown_(unknown),
        unknown_score_(std::ranges::min(scores_) - unknown_penalty) {}

  std::vector<Piece> cut(const Word& word) const override {
    const std::vector<Step> best = best_steps(word);
    std::vector<Piece> pieces;
    for (std::size_t end = word.size(); end > 0; end = best[end].start) {
      if (best[end].id == unknown_ && !pieces.empty() && pieces.back().id == unknown_) {
        pieces.back().characters.start = best[end].start;  // A run of unknown characters is one token.
      } else {
        pieces.push_back({best[end].id, {best[end].start, end}});
      }
    }
    std::ranges::reverse(pieces);
    return pieces;
  }

 private:
  // The last piece of the best cut that ends at some character.
  struct Step {
    int id = Vocabulary::missing;
    std::size_t start = 0;
    double total = 0;
  };

  std::vector<Step> best_steps(const Word& word) const {
    std::vector<Step> best(word.size() + 1);
    for (std::size_t start = 0; start < word.size(); ++start) {
      for (std::size_t end = start + 1; end <= word.size(); ++end) {
        const std::string_view piece = word.part(start, end);
        const bool single = end == start + 1;
        if (!single && piece.size() > vocabulary_.longest_piece()) break;
        const int id = vocabulary_.find(piece);
        const bool known = id != Vocabulary::missing;
        if (!known && !single) continue;
        const double total = best[start].total + (known ? scores_[id] : unknown_score_);
        if (best[end].id == Vocabulary::missing || total > best[end].total)
          best[end] = {known ? id : unknown_, start, total};
      }
    }
    return best;
  }

  Vocabulary vocabulary_;
  std::vector<double> scores_;
  int unknown_;
  double unknown_score_;
};

}  // namespace

std::unique_ptr<WordModel> make_unigram(TokenizerFile& file, int unknown) {
  const auto size = static_cast<int>(file.scores.size());
  if (file.vocabulary.largest_id() >= size)
    throw bad_input("a Unigram vocabulary must give each piece a score");
  if (unknown < 0 || unknown >= size) throw bad_input("the vocabulary has no unknown token");
  return std::make_unique<Unigram>(file, unknown);
}

}  // namespace argmine::encoder
