#include "reviews/open_requests.h"

#include <algorithm>
#include <set>
#include <utility>

#include "encoder/vectors.h"
#include "reviews/outline/topics.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

// docs/results.md says how often these are right.
constexpr float matched_share = 0.15F;     // of a sentence's topic that the reply has
constexpr float matched_cosine = 0.4F;     // between the encoder's vectors of two sentences
constexpr float matched_elsewhere = 0.3F;  // the topics' cosine to a sentence of another reply
constexpr std::size_t own_stems = 2;

using Stems = std::set<std::uint64_t>;

bool goes_on_with_a_subject(const Sentence& sentence) {
  static const text::Pattern opening(
      R"(^\W*(?:for (?:example|instance)|(?:more )?specifically|in (?:particular|other words|that case)|if (?:so|not)|)"
      R"(that is|e\.g|i\.e|thus|hence|therefore|so|indeed|otherwise|or|this would)\b)");
  return opening.find(std::u32string_view(text::to_utf32(sentence.plain)).substr(0, 40)).has_value();
}

class RequestChecker {
 public:
  explicit RequestChecker(const Analysis& analysis)
      : analysis_(analysis),
        offset_(analysis.outlines[review_side].size()),
        topics_(weigh_topics(analysis.outlines)) {}

  std::vector<std::size_t> check(const Argument& point, const std::vector<std::size_t>& answers) const {
    Stems answered;
    for (const std::size_t j : answers) add_stems(offset_ + j, answered);
    std::vector<std::size_t> open;
    Stems settled;
    for (std::size_t i = point.first; i <= point.last; ++i) {
      if (is_matched(i, answered, answers)) {
        add_stems(i, settled);
      } else if (analysis_.labels.labels[review_side][i].action == "request" && !is_matched_elsewhere(i)) {
        open.push_back(i);
      }
    }
    // "Done." matches nothing and may answer everything, and "Please explain this." has no subject of its
    // own.
    std::erase_if(open, [&](std::size_t i) {
      const auto is_own = [&](const auto& term) { return !settled.contains(term.first); };
      return settled.empty() || std::cmp_less(std::ranges::count_if(topics_[i], is_own), own_stems) ||
             is_covered(i, settled) || goes_on_with_a_subject(analysis_.outlines[review_side][i]);
    });
    return open;
  }

 private:
  void add_stems(std::size_t sentence, Stems& stems) const {
    for (const auto& [stem, weight] : topics_[sentence]) stems.insert(stem);
  }

  bool is_covered(std::size_t i, const Stems& stems) const {
    float shared = 0;
    float all = 0;
    for (const auto& [stem, weight] : topics_[i]) {
      all += weight;
      shared += stems.contains(stem) ? weight : 0;
    }
    return shared > matched_share * all;
  }

  bool is_matched(std::size_t i, const Stems& answered, const std::vector<std::size_t>& answers) const {
    if (is_covered(i, answered)) return true;
    const std::vector<float> vector = analysis_.vector_of(review_side, {i, i});
    return std::ranges::any_of(answers, [&](std::size_t j) {
      return encoder::dot(vector, analysis_.vector_of(rebuttal_side, {j, j})) >= matched_cosine;
    });
  }

  bool is_matched_elsewhere(std::size_t i) const {
    for (std::size_t j = 0; j < analysis_.roles.size(); ++j) {
      if (analysis_.roles[j] == Role::content &&
          cosine(topics_[i], topics_[offset_ + j]) >= matched_elsewhere)
        return true;
    }
    return false;
  }

  const Analysis& analysis_;
  std::size_t offset_;         // of the rebuttal's sentences
  std::vector<Terms> topics_;  // for the sentences of both sides
};

}  // namespace

void mark_open_requests(Analysis& analysis) {
  ArgumentPairs& document = analysis.document;
  if (document.pairs.empty()) return;
  const RequestChecker checker(analysis);
  std::vector<std::vector<std::size_t>> answers(document.review.arguments.size());
  for (const ArgumentPair& pair : document.pairs) {
    const Argument& reply = document.rebuttal.arguments[pair.rebuttal];
    for (std::size_t j = reply.first; j <= reply.last; ++j) {
      if (analysis.roles[j] == Role::content) answers[pair.review].push_back(j);
    }
  }
  for (std::size_t p = 0; p < answers.size(); ++p) {
    Argument& point = document.review.arguments[p];
    if (!answers[p].empty() && point.first < point.last)
      point.open_requests = checker.check(point, answers[p]);
  }
}

}  // namespace argmine::reviews
