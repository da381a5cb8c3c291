#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "argmine/pairs.h"
#include "reviews/outline/range.h"
#include "reviews/outline/table.h"

// What PIGEON and its baselines share: they all tag sentences.
namespace argmine::reviews::pigeon {

constexpr std::array<std::size_t, 2> sides = {review_side, rebuttal_side};
constexpr std::size_t other(std::size_t side) { return 1 - side; }

// A review and its rebuttal as a network reads them. Each table has the review's rows, then the rebuttal's.
struct Document {
  std::array<std::size_t, 2> sizes{};
  std::vector<std::string> sentences;
  Table cues;      // of layout
  Table vectors;   // each sentence's mean token state; empty where the network does not take it from here
  Table relation;  // the paper's R; empty for a network with no graph

  Span rows(std::size_t side) const {
    return side == review_side ? Span{0, sizes[0]} : Span{sizes[0], sizes[0] + sizes[1]};
  }
  // Stands for the sentences in a cache.
  std::string key() const {
    std::string key = std::to_string(sizes[0]);
    for (const std::string& sentence : sentences)
      key += " " + std::to_string(sentence.size()) + " " + sentence;
    return key;
  }
};

// A point and a reply. Each side counts its own sentences.
using RangePair = std::array<Range, 2>;

struct Labels {
  static Labels of(const ArgumentPairs& gold);

  // On the other side, in order.
  std::vector<Range> partners(std::size_t side, Range argument) const;
  // 1 for each review sentence (row) and rebuttal sentence that lie in a pair.
  Table cells(const std::array<std::size_t, 2>& sizes) const;

  std::array<std::vector<Range>, 2> arguments;
  std::set<RangePair> pairs;
};

}  // namespace argmine::reviews::pigeon
