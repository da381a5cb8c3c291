#include "trees/essay/thesis.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace argmine::trees {
namespace {

// In log-odds.
constexpr double root_weight = 0.5;
constexpr double title_weight = 3;
constexpr double spread_weight = 3;
constexpr double echo_weight = 3;
constexpr double frame_bonus = 1.5;
// The clues overlap, so their sum overstates the odds by about this factor.
constexpr double temperature = 2;

// The share of their words that two statements of one claim have in common. A conclusion is expected to
// restate, so less will do there.
constexpr double restating_overlap = 0.55;
constexpr double concluding_overlap = 0.3;

class ThesisFinder {
 public:
  ThesisFinder(const Evidence& evidence, const ThesisClues& clues)
      : units_(evidence.units), clues_(clues), scores_(units_.size(), -INFINITY) {
    for (std::size_t p = 0; p < clues.paragraphs.size(); ++p) {
      for (const std::size_t unit : clues.paragraphs[p]) {
        for (const std::uint64_t stem : units_[unit].topic) {
          std::vector<std::size_t>& places = paragraphs_with_[stem];
          if (places.empty() || places.back() != p) places.push_back(p);
        }
      }
    }
    for (std::size_t p = 0; p < clues.paragraphs.size(); ++p) {
      for (const std::size_t unit : clues.paragraphs[p]) scores_[unit] = score(unit, p);
    }
  }

  Thesis find() const {
    const std::size_t best = std::ranges::max_element(scores_) - scores_.begin();
    std::vector<std::pair<std::size_t, double>> statements;
    for (std::size_t p = 0; p < clues_.paragraphs.size(); ++p) {
      if (const auto unit = statement_in(p, best)) statements.emplace_back(*unit, overlap(*unit, best));
    }
    // The first statement is the thesis, and it is what the later ones are measured against.
    Thesis thesis{statements.front().first, 0, {statements.begin() + 1, statements.end()}};
    for (auto& [unit, match] : thesis.restatements) match = overlap(unit, thesis.unit);
    double total = 0;
    for (const double value : scores_) total += std::exp((value - scores_[best]) / temperature);
    for (const auto& statement : statements)
      thesis.probability += std::exp((scores_[statement.first] - scores_[best]) / temperature) / total;
    return thesis;
  }

 private:
  double overlap(std::size_t a, std::size_t b) const {
    return discourse::overlap(units_[a].topic, units_[b].topic);
  }
  bool frames(std::size_t paragraph) const {
    return paragraph == 0 || paragraph + 1 == clues_.paragraphs.size();
  }

  // The share of the other paragraphs that one of the unit's words comes up in, on average.
  double spread(std::size_t unit) const {
    double sum = 0;
    for (const std::uint64_t stem : units_[unit].topic)
      sum += static_cast<double>(paragraphs_with_.at(stem).size() - 1);
    return sum / static_cast<double>((units_[unit].topic.size() + 2) * (clues_.paragraphs.size() - 1));
  }

  // How closely the other end of the text repeats the unit.
  double echo(std::size_t unit, std::size_t paragraph) const {
    double best = 0;
    for (const std::size_t other : paragraph == 0 ? clues_.paragraphs.back() : clues_.paragraphs.front()) {
      best = std::max(best, overlap(unit, other));
    }
    return best;
  }

  double score(std::size_t unit, std::size_t paragraph) const {
    return clues_.claim_log_odds[unit] + root_weight * std::log(clues_.root_probabilities[unit] + 0.01) +
           title_weight * discourse::overlap(units_[unit].topic, clues_.title) +
           spread_weight * spread(unit) +
           (frames(paragraph) ? frame_bonus + echo_weight * echo(unit, paragraph) : 0);
  }

  // The paragraph's unit that says what `claim` says, if it has one. An opponent's version has the same words
  // too, so the unit must also be a fair candidate for its paragraph's claim.
  std::optional<std::size_t> statement_in(std::size_t paragraph, std::size_t claim) const {
    std::optional<std::size_t> found;
    for (const std::size_t unit : clues_.paragraphs[paragraph]) {
      if (unit == claim) return unit;
      const bool matches =
          overlap(unit, claim) >= (frames(paragraph) ? concluding_overlap : restating_overlap);
      const bool opposed = units_[unit].opener == "others" || units_[unit].opener == "concession";
      if (!matches || opposed || clues_.root_probabilities[unit] < 0.1) continue;
      if (!found || scores_[unit] > scores_[*found]) found = unit;
    }
    return found;
  }

  const std::vector<UnitEvidence>& units_;
  const ThesisClues& clues_;
  std::map<std::uint64_t, std::vector<std::size_t>> paragraphs_with_;
  std::vector<double> scores_;  // minus infinity for a unit in no paragraph
};

}  // namespace

Thesis find_thesis(const Evidence& evidence, const ThesisClues& clues) {
  return ThesisFinder(evidence, clues).find();
}

}  // namespace argmine::trees
