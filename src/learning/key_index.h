#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace argmine::learning {

// Numbers the hashed features that a model knows. Unlike hashing into buckets, it leaves a feature that
// training never saw without a weight, where it would otherwise borrow a stranger's.
class KeyIndex {
 public:
  KeyIndex() = default;
  explicit KeyIndex(std::vector<std::uint64_t> keys);

  std::optional<std::size_t> find(std::uint64_t key) const;
  const std::vector<std::uint64_t>& keys() const { return keys_; }
  std::size_t size() const { return keys_.size(); }

 private:
  // Where the key is, or would go.
  std::size_t slot_of(std::uint64_t key) const;

  std::vector<std::uint64_t> keys_;
  // An open-addressed table of places plus 1. It is built at every start, and asked for every word.
  std::vector<std::uint32_t> slots_ = {0};
};

// Counts the documents that each feature occurs in.
class KeyCounter {
 public:
  // Several versions of a document count once if they are added one after the other under one number.
  void add(std::uint64_t key, std::size_t document);
  // The commonest features, `most` at most, among those in `least_documents` documents or more.
  KeyIndex frequent(std::size_t least_documents, std::size_t most = SIZE_MAX) const;

 private:
  struct Count {
    std::size_t documents = 0;
    std::size_t last_document = SIZE_MAX;
  };
  std::unordered_map<std::uint64_t, Count> counts_;
};

}  // namespace argmine::learning
