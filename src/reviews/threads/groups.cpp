#include "reviews/threads/groups.h"

#include <algorithm>
#include <map>
#include <utility>

#include "encoder/vectors.h"
#include "reviews/outline/topics.h"

namespace argmine::threads {
namespace {

// Chosen by reading the groups of some submissions in RR's training part.
constexpr float least_by_words = 0.2F;
constexpr float least_with_vectors = 0.3F;

// All points are about one paper, which would make any two long ones alike. A few points say little about
// what they all share, so their mean is shrunk.
void centre(std::vector<std::vector<float>>& vectors) {
  constexpr float shrinkage = 4;
  std::vector<float> mean(vectors.empty() ? 0 : vectors[0].size());
  for (const std::vector<float>& vector : vectors) {
    for (std::size_t k = 0; k < mean.size(); ++k)
      mean[k] += vector[k] / (static_cast<float>(vectors.size()) + shrinkage);
  }
  for (std::vector<float>& vector : vectors) {
    for (std::size_t k = 0; k < mean.size(); ++k) vector[k] -= mean[k];
    vector = encoder::unit(std::move(vector));
  }
}

class Likeness {
 public:
  explicit Likeness(const std::vector<reviews::Analysis>& reviews) {
    std::vector<std::string> texts;
    for (std::size_t r = 0; r < reviews.size(); ++r) {
      const std::vector<Argument>& points = reviews[r].document.review.arguments;
      for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].kind == PointKind::praise) continue;
        places.push_back({r, i});
        texts.push_back(points[i].text);
        vectors_.push_back(reviews[r].vector_of({points[i].first, points[i].last}));
      }
    }
    topics_ = reviews::weigh_topics(texts);
    centre(vectors_);
  }

  // 1 or more for two points that say the same.
  float operator()(std::size_t a, std::size_t b) const {
    if (places[a].review == places[b].review) return 0;
    const float words = reviews::cosine(topics_[a], topics_[b]);
    if (vectors_[a].empty()) return words / least_by_words;
    return (words + encoder::dot(vectors_[a], vectors_[b])) / 2 / least_with_vectors;
  }

  std::vector<PointPlace> places;

 private:
  std::vector<reviews::Terms> topics_;
  std::vector<std::vector<float>> vectors_;
};

}  // namespace

std::vector<std::vector<PointPlace>> group_points(const std::vector<reviews::Analysis>& reviews) {
  const Likeness likeness(reviews);
  const std::size_t count = likeness.places.size();
  std::multimap<float, std::pair<std::size_t, std::size_t>, std::greater<>> ranked;
  std::vector<std::vector<std::size_t>> members(count);
  std::vector<std::size_t> group_of(count);
  for (std::size_t a = 0; a < count; ++a) {
    members[a] = {group_of[a] = a};
    for (std::size_t b = 0; b < a; ++b) {
      if (const float score = likeness(a, b); score >= 1) ranked.emplace(score, std::pair(b, a));
    }
  }
  // Every two members must be somewhat alike, so that a point on two subjects does not chain them together.
  for (const auto& [score, ends] : ranked) {
    std::vector<std::size_t>& kept = members[group_of[ends.first]];
    std::vector<std::size_t>& joining = members[group_of[ends.second]];
    const auto fits = [&](std::size_t b) {
      return std::ranges::all_of(kept, [&](std::size_t a) { return likeness(a, b) >= 0.6F; });
    };
    if (!std::ranges::all_of(joining, fits)) continue;
    for (const std::size_t point : std::exchange(joining, {})) {
      kept.push_back(point);
      group_of[point] = group_of[ends.first];
    }
  }
  std::vector<std::vector<PointPlace>> groups;
  for (const std::vector<std::size_t>& group : members) {
    if (group.size() < 2) continue;
    groups.emplace_back();
    for (const std::size_t point : group) groups.back().push_back(likeness.places[point]);
    std::ranges::sort(groups.back());
  }
  std::ranges::sort(groups);
  return groups;
}

}  // namespace argmine::threads
