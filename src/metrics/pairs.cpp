#include "metrics/pairs.h"

#include <algorithm>
#include <functional>

#include "support/errors.h"
#include "text/letter_offsets.h"

namespace argmine::metrics {
namespace {

using Spans = std::vector<Span>;

// A passage's arguments on the two scales that survive a change of layout.
struct Measured {
  Spans in_sentences;
  Spans in_letters;
  std::vector<std::size_t> sentence_ends;  // in letters
  std::size_t letters = 0;

  explicit Measured(const ArgumentPassage& passage) {
    const std::vector<std::size_t> before = text::letter_offsets(passage.text);
    letters = before.back();
    for (const Span sentence : passage.sentences) sentence_ends.push_back(before.at(sentence.end));
    for (const Argument& argument : passage.arguments) {
      in_sentences.push_back({argument.first, argument.last + 1});
      in_letters.push_back({before.at(argument.span.start), before.at(argument.span.end)});
    }
  }
};

// One side's gold and predicted arguments on a common scale.
struct Side {
  Spans gold;
  Spans predicted;
};

Side compare(const ArgumentPassage& gold_passage, const ArgumentPassage& predicted_passage,
             bool prefer_letters) {
  const Measured gold(gold_passage);
  const Measured predicted(predicted_passage);
  const bool same_letters = gold.letters == predicted.letters;
  if (same_letters && (prefer_letters || gold.sentence_ends != predicted.sentence_ends))
    return {gold.in_letters, predicted.in_letters};
  if (gold.sentence_ends.size() != predicted.sentence_ends.size()) {
    throw bad_input(
        "the prediction is for another text: a passage has {} letters in {} sentences, and the gold one {} "
        "in {}",
        predicted.letters, predicted.sentence_ends.size(), gold.letters, gold.sentence_ends.size());
  }
  return {gold.in_sentences, predicted.in_sentences};
}

std::size_t shared(Span a, Span b) {
  return std::max(std::min(a.end, b.end), std::max(a.start, b.start)) - std::max(a.start, b.start);
}

bool share_half(Span a, Span b) {
  return a == b || (shared(a, b) > 0 && 2 * shared(a, b) >= a.size() + b.size() - shared(a, b));
}

// The largest one-to-one matching, by augmenting paths.
Counts match(std::size_t gold, std::size_t predicted,
             const std::function<bool(std::size_t, std::size_t)>& fits) {
  std::vector<std::size_t> partner(gold, predicted);
  std::vector<bool> seen;
  const std::function<bool(std::size_t)> place = [&](std::size_t p) {
    for (std::size_t g = 0; g < gold; ++g) {
      if (seen[g] || !fits(g, p)) continue;
      seen[g] = true;
      if (partner[g] == predicted || place(partner[g])) {
        partner[g] = p;
        return true;
      }
    }
    return false;
  };
  Counts counts{0, predicted, gold};
  for (std::size_t p = 0; p < predicted; ++p) {
    seen.assign(gold, false);
    counts.correct += place(p) ? 1 : 0;
  }
  return counts;
}

Counts match_arguments(const Side& side) {
  return match(side.gold.size(), side.predicted.size(),
               [&](std::size_t g, std::size_t p) { return side.gold[g] == side.predicted[p]; });
}

Counts match_pairs(const ArgumentPairs& gold, const ArgumentPairs& predicted, const Side& points,
                   const Side& replies, const std::function<bool(Span, Span)>& alike) {
  return match(gold.pairs.size(), predicted.pairs.size(), [&](std::size_t g, std::size_t p) {
    return alike(points.gold[gold.pairs[g].review], points.predicted[predicted.pairs[p].review]) &&
           alike(replies.gold[gold.pairs[g].rebuttal], replies.predicted[predicted.pairs[p].rebuttal]);
  });
}

void put(Json& scores, const std::string& name, const Counts& counts) {
  scores[name + "_precision"] = rounded(counts.precision());
  scores[name + "_recall"] = rounded(counts.recall());
  scores[name + "_f1"] = rounded(counts.f1());
}

}  // namespace

std::vector<bool> touch_answered(const ArgumentPairs& gold, const ArgumentPairs& predicted) {
  const Side points = compare(gold.review, predicted.review, false);
  std::vector<bool> touches;
  for (const Span point : points.predicted) {
    touches.push_back(std::ranges::any_of(
        gold.pairs, [&](const ArgumentPair& pair) { return shared(points.gold[pair.review], point) > 0; }));
  }
  return touches;
}

void PairScores::add(const ArgumentPairs& gold, const ArgumentPairs& predicted) {
  const Side points = compare(gold.review, predicted.review, false);
  const Side replies = compare(gold.rebuttal, predicted.rebuttal, false);
  ++documents_;
  if (!predicted.mismatch.empty()) ++mismatched_;
  points_ += match_arguments(points);
  replies_ += match_arguments(replies);
  pairs_ += match_pairs(gold, predicted, points, replies, std::equal_to<>());
  loose_ += match_pairs(gold, predicted, points, replies, share_half);
  loose_in_letters_ += match_pairs(gold, predicted, compare(gold.review, predicted.review, true),
                                   compare(gold.rebuttal, predicted.rebuttal, true), share_half);

  const std::vector<bool> touches = touch_answered(gold, predicted);
  for (std::size_t i = 0; i < touches.size(); ++i) {
    const Argument& point = predicted.review.arguments[i];
    const std::size_t answered = touches[i] ? 1 : 0;
    if (point.status == Status::unanswered) flagged_ += {1 - answered, 1, 0};
    if (point.status == Status::answered) called_answered_ += {answered, 1, 0};
    if (point.status == Status::unsure) ++unsure_;
    Fifth& fifth = fifths_[std::min<std::size_t>(4, static_cast<std::size_t>(5 * point.answered))];
    fifth = {fifth.points + 1, fifth.answered + answered, fifth.expected + point.answered};
    squared_error_ += std::pow(point.answered - static_cast<double>(answered), 2);
  }
  const std::vector<std::size_t> flagged = predicted.unanswered();
  for (std::size_t g = 0; g < points.gold.size(); ++g) {
    if (std::ranges::count(gold.pairs, g, &ArgumentPair::review) > 0) continue;
    const bool found = std::ranges::any_of(
        flagged, [&](std::size_t p) { return shared(points.gold[g], points.predicted[p]) > 0; });
    found_ += {found ? 1U : 0U, 0, 1};
  }
}

Counts PairScores::arguments() const {
  Counts both = points_;
  return both += replies_;
}

Json PairScores::to_json() const {
  Json scores = {{"documents", documents_},
                 {"gold_points", points_.gold},
                 {"gold_replies", replies_.gold},
                 {"gold_pairs", pairs_.gold}};
  put(scores, "am", arguments());
  put(scores, "ape", pairs_);
  scores["review_f1"] = rounded(points_.f1());
  scores["rebuttal_f1"] = rounded(replies_.f1());
  scores["loose_f1"] = rounded(loose_.f1());
  scores["loose_letters_f1"] = rounded(loose_in_letters_.f1());
  scores["unanswered_precision"] = rounded(flagged_.precision());
  scores["unanswered_recall"] = rounded(found_.recall());
  scores["answered_precision"] = rounded(called_answered_.precision());
  scores["answered_share"] = rounded(percent(called_answered_.predicted, points_.predicted));
  scores["unsure_share"] = rounded(percent(unsure_, points_.predicted));
  scores["unanswered_share"] = rounded(percent(flagged_.predicted, points_.predicted));
  scores["answered_brier"] = rounded(squared_error_ * percent(1, points_.predicted));
  scores["mismatch_share"] = rounded(percent(mismatched_, documents_));
  for (const Fifth& fifth : fifths_) {
    scores["calibration"].push_back({{"points", fifth.points},
                                     {"expected", rounded(fifth.expected * percent(1, fifth.points))},
                                     {"answered", rounded(percent(fifth.answered, fifth.points))}});
  }
  return scores;
}

}  // namespace argmine::metrics
