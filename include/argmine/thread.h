#pragma once

// Several reviews of one paper, with what the authors wrote back: a forum, a draft or a response letter.
//
//   const argmine::ThreadMiner miner(argmine::PairMiner("lite"));
//   const argmine::Thread thread = miner.mine_draft(reviews, draft);
//   for (const argmine::OpenPoint& open : argmine::still_to_answer(thread)) {
//     const argmine::Argument& point = thread.point(open.place);
//     std::cout << point.number << " " << point.text << "\n";
//   }
//
// Everything here works on text in memory, and opens no path or URL.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "argmine/document.h"
#include "argmine/pairs.h"

namespace argmine {

struct PointPlace {
  std::size_t review = 0;  // an index into Thread::reviews
  std::size_t point = 0;   // and into that review's arguments

  auto operator<=>(const PointPlace&) const = default;
};

// A comment that a letter quotes, and what follows it. Both point into Thread::text.
struct LetterItem {
  Span comment;
  Span reply;              // of size 0 where there is none; several comments may have the same one
  double probability = 1;  // that the letter was read rightly here

  bool operator==(const LetterItem&) const = default;
};

// A part of a draft or a letter, from one reviewer's or editor's heading to the next.
struct Section {
  std::string heading;               // as written; empty for what stands before the first
  Span span;                         // in Thread::text, without the heading
  std::size_t line = 1;              // where it starts, from 1
  std::vector<std::size_t> reviews;  // those that it was matched against: one, several or none
  std::string reason;                // for people: why these, such as "by its number"
  std::vector<LetterItem> items;     // in a letter
  std::string told_by;               // what told its comments from its replies, such as "italics"

  bool operator==(const Section&) const = default;
};

// A part of a letter that is in no comment and no reply.
struct UnusedText {
  Span span;  // in Thread::text
  std::size_t line = 1;
  std::string text;
  std::string reason;  // "heading", "placeholder", "no comment before it", "no review for it", "read as a
                       // draft" or "other"

  bool operator==(const UnusedText&) const = default;
};

struct Thread {
  // `pair` is one review and its rebuttal, as PairMiner gives them; `reviews` have no rebuttal.
  enum class Kind { pair, reviews, draft, letter, forum };

  Kind kind = Kind::pair;
  std::vector<ArgumentPairs> reviews;
  std::string forum;  // a forum's id
  std::string title;  // its submission's
  std::string text;   // the draft or the letter
  std::vector<Section> split;
  std::vector<UnusedText> not_used;
  // Points that several reviewers raise. A group has two or more, each from another review.
  std::vector<std::vector<PointPlace>> groups;
  // For people: every guess that was made, and everything that was not used.
  std::vector<std::string> notices;
  // The most characters that a reply may have, or 0. Where the caller sets it, reports give each one's
  // length.
  std::size_t limit = 0;

  const Argument& point(PointPlace place) const {
    return reviews.at(place.review).review.arguments.at(place.point);
  }

  bool operator==(const Thread&) const = default;
};

// Why a point still needs the authors' attention.
enum class Gap {
  left_out,    // the letter neither quotes nor answers it
  unanswered,  // nothing answers it
  unsure,      // its status is `unsure`
  elsewhere,   // all its replies send the reader to another place; see Argument::refers_to
};

struct OpenPoint {
  PointPlace place;
  Gap gap = Gap::unanswered;

  bool operator==(const OpenPoint&) const = default;
};

// What the authors must still answer or check, the most pressing first: requests and criticisms with no
// answer, then unsure points, other remarks with no answer, and replies that refer elsewhere.
// Within each, what several reviewers raise comes first. A point is listed once, and praise never.
std::vector<OpenPoint> still_to_answer(const Thread& thread);
// The same for one review; every `place.review` is 0.
std::vector<OpenPoint> still_to_answer(const ArgumentPairs& document);

// Where a concern stands. `refused` is declined or disputed, and `done` also holds what was only explained.
enum class Standing { open, promised, refused, done };

// One point, or the like points of several reviewers. It stands as the least settled of them, which is first.
struct LedgerRow {
  Standing standing = Standing::open;
  std::vector<PointPlace> points;

  bool operator==(const LedgerRow&) const = default;
};

// For a chair: every point but praise, by standing, and within each the weighty before the slight.
std::vector<LedgerRow> ledger_of(const Thread& thread);

// Any number of threads may mine at once. Bad input throws an Error that names the document and the cause.
// A document of `reviews` that has several reviewers' headings, as a journal's decision does, is split at
// them.
class ThreadMiner {
 public:
  // `letters` is the folder of a model that splits letters. Empty means the shipped one.
  explicit ThreadMiner(PairMiner miner, std::string letters = "")
      : miner_(std::move(miner)), letters_(std::move(letters)) {}

  // A numbered checklist: every point is unanswered.
  Thread mine_reviews(std::span<const Document> reviews) const;
  // Splits the draft at its reviewer and editor headings, and pairs each review with its own part.
  Thread mine_draft(std::span<const Document> reviews, const Document& draft) const;
  // Separates the comments that a letter quotes from its replies. With the original reviews, the points are
  // theirs, and those that the letter does not have are `left_out`.
  Thread mine_letter(const Document& letter, std::span<const Document> reviews = {}) const;
  // `saved` holds OpenReview notes of either API: an API's answer, a list, or one note a line. There is a
  // thread for each forum in it. One with no reviews has a notice that says so; if none has any, it throws.
  std::vector<Thread> mine_forums(const Document& saved) const;
  // Whichever of these `kind` names, or for `pair` one review and its rebuttal. `other` is the rebuttal, the
  // draft, the letter or the saved notes. With none, a draft's reviews are a checklist.
  std::vector<Thread> mine(Thread::Kind kind, std::span<const Document> reviews,
                           const std::optional<Document>& other) const;

 private:
  PairMiner miner_;
  std::string letters_;
};

}  // namespace argmine
