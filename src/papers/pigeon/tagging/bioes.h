#pragma once

#include <map>
#include <span>
#include <vector>

#include "decoding/linear_chain.h"
#include "reviews/outline/range.h"

namespace argmine::reviews::pigeon {

enum Tag { begin_tag, inside_tag, outside_tag, end_tag, single_tag };
constexpr int tag_count = 5;

// Spans that do not overlap, each with its probability.
using Spans = std::map<Range, float>;

std::vector<int> tags_of(std::span<const Range> spans, std::size_t sentences);
// Only S and B I* E make a span.
std::vector<Range> spans_of(std::span<const int> tags);
// To add to a chain's transitions: minus infinity where a tag cannot follow another, and otherwise 0.
std::vector<float> transition_limits();

// What a BIOES chain says of a passage.
struct Tagging {
  static Tagging of(const decoding::Chain& chain);

  Spans spans;                // of the best tagging
  std::vector<float> inside;  // for each sentence: the probability that it lies in some span
  float any = 0;              // that there is a span at all
};

}  // namespace argmine::reviews::pigeon
