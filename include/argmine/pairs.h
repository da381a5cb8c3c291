#pragma once

// Pairs the points of a peer review with the parts of the rebuttal that answer them.
//
//   const argmine::PairMiner miner("lite");
//   const argmine::ArgumentPairs result = miner.mine(review_text, rebuttal_text);
//   for (const argmine::ArgumentPair& pair : result.pairs) {
//     std::cout << result.review.arguments[pair.review].text << "\n  -> "
//               << result.rebuttal.arguments[pair.rebuttal].text << "\n";
//   }
//
// Every span points into the caller's own text, and a passage's arguments are in order and never overlap.

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "argmine/error.h"
#include "argmine/options.h"
#include "argmine/passage.h"

namespace argmine {

namespace reviews {
class Analyser;
}

// An `answered` point is in a pair, unless the user set its status, and an `unanswered` one never; an
// `unsure` one may be.
enum class Status { answered, unsure, unanswered };

// What one sentence does, in DISAPERE's names without their prefixes. docs/labels.md lists them.
struct SentenceLabels {
  std::string action;    // a review's "request" or "evaluative", a rebuttal's "done" or "by-cr", and so on
  std::string aspect;    // in a review only
  std::string polarity;  // in a review only: "positive", "negative" or "none"
  std::string stance;    // in a rebuttal only: "concur", "dispute", "nonarg" or "other"

  bool operator==(const SentenceLabels&) const = default;
};

// What a point is, from its sentences' labels, the most pressing first. Praise needs no answer.
enum class PointKind { request, criticism, remark, praise };

// A point of a review, or a reply in a rebuttal: one or more whole sentences.
struct Argument {
  Span span;
  std::size_t first = 0;  // sentence indexes, both included
  std::size_t last = 0;
  std::string text;
  double probability = 1;  // that exactly these sentences form an argument
  // For a review's points only.
  double answered = 0;
  Status status = Status::unanswered;
  PointKind kind = PointKind::remark;
  std::string aspect;  // the commonest among its sentences, such as "clarity"; may be empty
  // What became of it, by its replies: "done", "promised", "explained", "declined" or "disputed". Empty with
  // no reply or no labels.
  std::string outcome;
  std::vector<std::size_t> open_requests;  // only in results that version 0.1.0 stored
  std::string number;                      // in a thread: "R1.2". Praise has none.
  bool left_out = false;                   // a response letter neither quotes nor answers it
  // For a rebuttal's replies only.
  std::string action;      // the most telling among its sentences, such as "done"; empty without labels
  std::string stance;      // of that action
  std::string refers_to;   // where it sends the reader, as written: "Reviewer 2"; mostly empty
  std::string note;        // in a forum: the id of the note that it starts in
  bool corrected = false;  // the user made or changed it, so its probabilities mean nothing
  std::string user_note;

  bool operator==(const Argument&) const = default;
};

struct ArgumentPassage : Passage {
  std::vector<Argument> arguments;
  std::vector<SentenceLabels> labels;  // one for each sentence, or none at all

  bool operator==(const ArgumentPassage&) const = default;
};

struct ArgumentPair {
  std::size_t review = 0;  // argument indexes
  std::size_t rebuttal = 0;
  double probability = 1;  // that both arguments have exactly these bounds, and belong together
  bool corrected = false;  // the user made this link

  bool operator==(const ArgumentPair&) const = default;
};

// A stretch of a rebuttal that was joined from several notes, or from several parts of a draft.
struct RebuttalPart {
  Span span;             // in the rebuttal's text
  std::string note;      // a forum note's id; empty for a draft
  std::string title;     // the note's title, or the part's heading
  bool general = false;  // addressed to every reviewer

  bool operator==(const RebuttalPart&) const = default;
};

// A sentence of a rebuttal such as "See our reply to Reviewer 2."
struct CrossReference {
  std::size_t sentence = 0;
  std::string to;  // "Reviewer 2"

  bool operator==(const CrossReference&) const = default;
};

// A note under a forum's review, from the reviewer's first follow-up on.
struct LaterNote {
  std::string note;  // its id
  bool by_authors = false;
  std::string text;

  bool operator==(const LaterNote&) const = default;
};

struct ArgumentPairs {
  std::string id;
  std::string model;
  ArgumentPassage review;
  ArgumentPassage rebuttal;
  std::vector<ArgumentPair> pairs;  // in order; an argument may be in several
  std::vector<CrossReference> cross_references;
  // Empty where the two texts seem to belong together; else "unrelated", "swapped" or "same".
  std::string mismatch;
  // In a thread (argmine/thread.h); each is empty where it is unknown.
  std::string reviewer;   // "Reviewer 2", "Reviewer xK3p", "Editor"
  std::string rating;     // as written
  std::string follow_up;  // the reviewer's last note after the review, as written
  std::vector<RebuttalPart> parts;
  std::vector<LaterNote> later_notes;
  std::vector<Argument> dismissed;  // parts of the review that the user said are no points
  std::string fields;               // the input's

  // The indexes of the review's points whose status is `unanswered`.
  std::vector<std::size_t> unanswered() const {
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < review.arguments.size(); ++i) {
      if (review.arguments[i].status == Status::unanswered) indexes.push_back(i);
    }
    return indexes;
  }

  bool operator==(const ArgumentPairs&) const = default;
};

// One input. With an empty rebuttal, every point is unanswered.
struct Exchange {
  std::string id;
  Passage review;
  Passage rebuttal;
  std::string fields;  // the caller's own, as a JSON object or empty; the result keeps them
};

// Copies share the loaded model, and any number of threads may mine at once.
class PairMiner {
 public:
  // `model` is "lite", "base" or a model's folder. Empty means `base`, or `lite` with a notice where base's
  // encoder cannot be downloaded. `labels` names the model for the sentences' labels in the same way, or is
  // "none". Empty means `base` where it can share the pair model's encoder pass, and `lite` elsewhere.
  explicit PairMiner(const std::string& model = "", Options options = {}, const std::string& labels = "");

  // The texts are UTF-8. Throws Error for an empty review, or a text past a limit.
  ArgumentPairs mine(const std::string& review, const std::string& rebuttal) const;
  ArgumentPairs mine(const Exchange& exchange) const;
  // Spreads the exchanges over the cores. Each result is the same as if it were mined alone.
  std::vector<ArgumentPairs> mine(std::span<const Exchange> exchanges) const;

  // "lite", "base" or the folder: the one that was loaded.
  const std::string& model() const;

 private:
  friend class ThreadMiner;
  std::shared_ptr<const reviews::Analyser> analyser_;
};

}  // namespace argmine
