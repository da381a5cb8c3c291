// RoBERTa's byte-pair encoding: neighbours merge, in the order in which the merges were learnt.
#include <queue>
#include <unordered_map>

#include "encoder/tokenizers/word_model.h"
#include "support/errors.h"

namespace argmine::encoder {
namespace {

class Bpe final : public WordModel {
 public:
  Bpe(TokenizerFile& file, int unknown) : vocabulary_(std::move(file.vocabulary)), unknown_(unknown) {
    merges_.reserve(file.merges.size() / 2);
    for (std::size_t i = 0; i + 1 < file.merges.size(); i += 2) {
      const std::string &left = file.merges[i], &right = file.merges[i + 1];
      const int merged = vocabulary_.find(left + right);
      if (merged == Vocabulary::missing) continue;  // A special token must not arise from text.
      merges_[key(vocabulary_.find(left), vocabulary_.find(right))] = {i, merged};
    }
  }

  std::vector<Piece> cut(const Word& word) const override {
    std::vector<Piece> pieces;
    for (std::size_t i = 0; i < word.size(); ++i) {
      const int id = vocabulary_.find(word.part(i, i + 1));
      if (id != Vocabulary::missing || unknown_ != Vocabulary::missing) {
        pieces.push_back({id == Vocabulary::missing ? unknown_ : id, {i, i + 1}});
      }
    }
    merge(pieces);
    std::erase_if(pieces, [](const Piece& piece) { return piece.id == Vocabulary::missing; });
    return pieces;
  }

 private:
  struct Merge {
    std::size_t rank = 0;
    int id = 0;
  };

  static std::uint64_t key(std::uint32_t left, std::uint32_t right) {
    return std::uint64_t{left} << 32 | right;
  }

  // With a heap over a linked list, so that one very long word does not take quadratic time. A piece that
  // has been merged into the one before it is left as `missing`.
  void merge(std::vector<Piece>& pieces) const {
    const int count = static_cast<int>(pieces.size());
    std::vector<int> before(count), after(count);
    const auto merge_at = [&](int left) -> const Merge* {
      if (left < 0 || after[left] == count || pieces[left].id == Vocabulary::missing) return nullptr;
      const auto found = merges_.find(key(pieces[left].id, pieces[after[left]].id));
      return found == merges_.end() ? nullptr : &found->second;
    };
    using Candidate = std::pair<std::size_t, int>;  // rank, then place
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
    const auto offer = [&](int left) {
      if (const Merge* found = merge_at(left)) queue.emplace(found->rank, left);
    };
    for (int i = 0; i < count; ++i) {
      before[i] = i - 1;
      after[i] = i + 1;
      offer(i);
    }
    while (!queue.empty()) {
      const auto [rank, left] = queue.top();
      queue.pop();
      const Merge* found = merge_at(left);
      if (found == nullptr || found->rank != rank) continue;  // A neighbour has changed since.
      const int right = after[left];
      pieces[left] = {found->id, {pieces[left].characters.start, pieces[right].characters.end}};
      pieces[right].id = Vocabulary::missing;
      after[left] = after[right];
      if (after[left] < count) before[after[left]] = left;
      offer(before[left]);
      offer(left);
    }
  }

  Vocabulary vocabulary_;
  std::unordered_map<std::uint64_t, Merge> merges_;
  int unknown_;
};

}  // namespace

std::unique_ptr<WordModel> make_bpe(TokenizerFile& file, int unknown) {
  for (const char* setting :
       {"continuing_subword_prefix", "end_of_word_suffix", "fuse_unk", "ignore_merges"}) {
    const Json* value = find_member(file.settings.at("model"), setting);
    if (value != nullptr && *value != false && value->dump() != R"("")")
      throw bad_input("BPE with '{}' is not supported", setting);
  }
  return std::make_unique<Bpe>(file, unknown);
}

}  // namespace argmine::encoder
