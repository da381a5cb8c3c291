#pragma once

#include <algorithm>
#include <sstream>

#include "argmine/thread.h"
#include "helpers.h"
#include "support/json.h"

namespace argmine::tests {

inline const PairMiner& lite() {
  static const PairMiner miner("lite");
  return miner;
}

inline Document example(const std::string& name) { return {name, read_bytes("examples/" + name)}; }

// The index of the point that holds `words`.
inline std::size_t point_with(const ArgumentPairs& review, std::string_view words) {
  const auto& points = review.review.arguments;
  const auto found = std::ranges::find_if(
      points, [&](const Argument& point) { return point.text.find(words) != std::string::npos; });
  if (found == points.end()) throw std::runtime_error("no point says: " + std::string(words));
  return found - points.begin();
}

inline std::vector<Argument> replies_to(const ArgumentPairs& review, std::string_view words) {
  std::vector<Argument> replies;
  for (const ArgumentPair& pair : review.pairs) {
    if (pair.review == point_with(review, words)) replies.push_back(review.rebuttal.arguments[pair.rebuttal]);
  }
  return replies;
}

inline auto says(const std::string& words) {
  return testing::Field(&Argument::text, testing::HasSubstr(words));
}

// Each open point's number and gap, in order.
inline std::vector<std::pair<std::string, Gap>> gaps_of(const Thread& thread) {
  std::vector<std::pair<std::string, Gap>> gaps;
  for (const OpenPoint& open : still_to_answer(thread))
    gaps.emplace_back(thread.point(open.place).number, open.gap);
  return gaps;
}

inline std::vector<Json> records_of(const std::string& lines) {
  std::vector<Json> records;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) records.push_back(parse_json(line));
  return records;
}

}  // namespace argmine::tests
