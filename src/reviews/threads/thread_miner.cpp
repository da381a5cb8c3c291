#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "argmine/thread.h"
#include "formats/documents/documents.h"
#include "formats/reviews/openreview/openreview.h"
#include "reviews/analyser.h"
#include "reviews/letters/letter_pairs.h"
#include "reviews/threads/groups.h"
#include "reviews/threads/plan.h"
#include "support/errors.h"
#include "text/arguments.h"

namespace argmine {
namespace threads {
namespace {

void name_notes(ArgumentPairs& document) {
  for (Argument& reply : document.rebuttal.arguments) {
    for (const RebuttalPart& part : document.parts) {
      if (part.span.start <= reply.span.start && reply.span.start < part.span.end) reply.note = part.note;
    }
  }
}

void number_points(ArgumentPairs& document, const std::string& tag, bool praise_too) {
  std::size_t count = 0;
  for (Argument& point : document.review.arguments) {
    if (point.kind != PointKind::praise || praise_too) point.number = fmt::format("{}.{}", tag, ++count);
  }
}

Thread carry_out(Plan plan, const reviews::Analyser& analyser) {
  Thread& thread = plan.thread;
  const std::vector<std::string> tags = tags_of(plan.reviewers);
  std::vector<Exchange> exchanges;
  for (std::size_t r = 0; r < plan.strands.size(); ++r) {
    const JoinedText& rebuttal = plan.strands[r].rebuttal;
    const bool sole = plan.strands.size() == 1 && thread.kind == Thread::Kind::forum;
    exchanges.push_back({name_of(plan.reviewers, r), plan.strands[r].review,
                         sole ? rebuttal.passage() : rebuttal.without_general_numbers()});
    at_place(plan.reviewers[r].source, [&] { text::check_passage(exchanges[r].review, "review"); });
    at_place(plan.source + ", for " + exchanges[r].id,
             [&] { text::check_passage(exchanges[r].rebuttal, "rebuttal"); });
  }
  std::vector<reviews::Analysis> analyses =
      analyser.analyse(exchanges, [&](std::size_t r, reviews::Analysis& analysis) {
        const Strand& strand = plan.strands[r];
        analysis.document.rebuttal.text = strand.rebuttal.passage().text;
        text::locate_arguments(analysis.document.rebuttal);
        if (plan.quotes_only) return pair_as_written(analysis, strand.items);
        if (thread.kind == Thread::Kind::letter || thread.kind == Thread::Kind::reviews)
          reviews::add_missed_points(analysis);
        if (thread.kind == Thread::Kind::letter) pair_by_quotation(analysis, strand.items);
      });
  thread.groups = group_points(analyses);
  for (std::size_t r = 0; r < analyses.size(); ++r) {
    ArgumentPairs& document = thread.reviews.emplace_back(std::move(analyses[r].document));
    document.reviewer = std::exchange(document.id, tags[r]);
    document.parts = plan.strands[r].rebuttal.parts();
    name_notes(document);
    number_points(document, tags[r], plan.quotes_only);
    if (!analyses[r].notice.empty()) thread.notices.push_back(analyses[r].notice);
  }
  return std::move(plan.thread);
}

std::vector<Thread> mine_saved_notes(const Document& saved, const reviews::Analyser& analyser) {
  const std::string source = saved.name.empty() ? "the forum" : saved.name;
  const auto forums = at_place(source, [&] { return formats::read_forums(saved.text); });
  if (std::ranges::all_of(forums, [](const formats::Forum& forum) { return forum.reviews.empty(); }))
    throw bad_input("{}: {}", source, forums.front().notices.back());
  std::vector<Thread> mined;
  for (const formats::Forum& forum : forums) {
    Thread& thread = mined.emplace_back(carry_out(plan_forum(forum, source), analyser));
    for (std::size_t r = 0; r < forum.reviews.size(); ++r) {
      thread.reviews[r].id = forum.reviews[r].id;
      thread.reviews[r].rating = forum.reviews[r].rating;
      thread.reviews[r].follow_up = forum.reviews[r].follow_up;
      for (const auto& [time, note] : forum.reviews[r].later_notes)
        thread.reviews[r].later_notes.push_back(note);
    }
  }
  return mined;
}

}  // namespace
}  // namespace threads

Thread ThreadMiner::mine_reviews(std::span<const Document> reviews) const {
  return std::move(mine(Thread::Kind::reviews, reviews, std::nullopt).front());
}

Thread ThreadMiner::mine_draft(std::span<const Document> reviews, const Document& draft) const {
  return std::move(mine(Thread::Kind::draft, reviews, draft).front());
}

Thread ThreadMiner::mine_letter(const Document& letter, std::span<const Document> reviews) const {
  return std::move(mine(Thread::Kind::letter, reviews, letter).front());
}

std::vector<Thread> ThreadMiner::mine_forums(const Document& saved) const {
  return mine(Thread::Kind::forum, {}, saved);
}

std::vector<Thread> ThreadMiner::mine(Thread::Kind kind, std::span<const Document> reviews,
                                      const std::optional<Document>& other) const {
  using Kind = Thread::Kind;
  const reviews::Analyser& analyser = *miner_.analyser_;
  return in_public([&]() -> std::vector<Thread> {
    if (!other && (kind == Kind::letter || kind == Kind::forum))
      throw bad_input("the {} is missing", kind == Kind::letter ? "letter" : "forum");
    if (kind == Kind::forum) return threads::mine_saved_notes(*other, analyser);
    if (kind == Kind::pair) {
      if (reviews.size() != 1)
        throw bad_input("a rebuttal goes with one review, and {} were given", reviews.size());
      return {{.reviews = {miner_.mine(Exchange{
                   "", formats::passage_of(reviews[0], "review", analyser.options()),
                   formats::passage_of(other.value_or(Document()), "rebuttal", analyser.options())})}}};
    }
    std::ranges::for_each(reviews, formats::require_prose);
    if (!other) return {threads::carry_out(threads::plan_reviews(reviews), analyser)};
    formats::require_prose(*other);
    if (kind != Kind::letter)
      return {threads::carry_out(threads::plan_replies(reviews, *other, nullptr), analyser)};
    const letters::Model splitter = letters::Model::load(letters_);
    return {threads::carry_out(reviews.empty() ? threads::plan_letter_alone(*other, splitter)
                                               : threads::plan_replies(reviews, *other, &splitter),
                               analyser)};
  });
}

}  // namespace argmine
