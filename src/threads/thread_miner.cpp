#include <algorithm>
#include <utility>

#include "argmine/thread.h"
#include "formats/openreview.h"
#include "pairs/analyser.h"
#include "support/errors.h"
#include "support/limits.h"
#include "text/arguments.h"
#include "text/unicode.h"
#include "threads/groups.h"
#include "threads/joined_text.h"
#include "threads/letter.h"
#include "threads/letter_pairs.h"
#include "threads/reviewers.h"

namespace argmine {
namespace threads {
namespace {

using Kind = Thread::Kind;

// One review, with all that was written back to it.
struct Strand {
  Passage review;
  JoinedText rebuttal;
  std::vector<LetterItem> items;
};

// A thread before the model has read it.
struct Plan {
  Thread thread;
  std::string source;  // the draft, letter or forum, for messages
  std::vector<Reviewer> reviewers;
  std::vector<Strand> strands;
  bool quotes_only = false;  // the reviews are what a letter quotes of them

  void take_reviews(std::vector<Reviewer> given) {
    reviewers = std::move(given);
    for (const Reviewer& reviewer : reviewers) strands.push_back({Passage::from_text(reviewer.text)});
  }
};

std::vector<AddressedSection> take_text(Plan& plan, const Document& document, const std::string& noun) {
  plan.source = document.name.empty() ? "the " + noun : document.name;
  plan.thread.text = document.text;
  plan.thread.notices.insert(plan.thread.notices.end(), document.notices.begin(), document.notices.end());
  if (document.text.size() > limits::document_bytes)
    throw bad_input("{}: larger than the limit of {} MB", plan.source, limits::document_bytes / 1'000'000);
  return at_place(plan.source, [&] { return split_at_headings(document); });
}

void add_section(Strand& strand, const Section& section, std::u32string_view text, bool general) {
  std::vector<std::size_t> cuts;
  for (const LetterItem& item : section.items) {
    for (const std::size_t offset : {item.comment.start, item.comment.end, item.reply.end})
      cuts.push_back(offset - section.span.start);
  }
  const Span place = strand.rebuttal.add({.title = section.heading, .general = general},
                                         text::slice(text, section.span), cuts);
  const auto moved = [&](Span span) {
    return Span{span.start - section.span.start + place.start, span.end - section.span.start + place.start};
  };
  for (const LetterItem& item : section.items)
    strand.items.push_back({moved(item.comment), moved(item.reply)});
}

// A draft, or a letter beside the original reviews.
Plan plan_replies(Kind kind, std::span<const Document> reviews, const Document& document) {
  Plan plan{{kind}};
  std::vector<std::string>& notices = plan.thread.notices;
  plan.take_reviews(read_reviewers(reviews, notices));
  std::vector<AddressedSection> sections =
      take_text(plan, document, kind == Kind::draft ? "draft" : "letter");
  const std::u32string text = text::to_utf32(document.text);
  address_sections(sections, text, plan.reviewers, notices);
  const bool headed =
      std::ranges::any_of(sections, [](const auto& part) { return !part.address.ids.empty(); });
  if (!headed && plan.reviewers.size() > 1 && !sections.empty()) {
    notices.push_back(plan.source +
                      " has no headings such as \"Reviewer 1\", so all of it was offered to every "
                      "review, and its numbers were not followed");
  }
  const auto is_general = [&](const AddressedSection& part) {
    const bool to_all =
        part.address.kind == Address::Kind::everyone || part.address.kind == Address::Kind::nobody;
    return part.section.reviews.size() > 1 || (to_all && headed);
  };
  for (const bool general : {false, true}) {
    for (AddressedSection& part : sections) {
      Section& section = part.section;
      if (is_general(part) != general) continue;
      if (kind == Kind::letter && !section.reviews.empty() && (!general || !headed)) {
        std::string originals;
        for (const std::size_t r : section.reviews) originals += plan.reviewers[r].text + "\n\n";
        separate_comments(section, text, document.styles, originals);
        if (section.items.empty() && section.span.size() > 0)
          notices.push_back(
              fmt::format("{}:{}: no quoted comments were found, so this part was read as a draft",
                          plan.source, section.line));
      }
      for (const std::size_t r : section.reviews) add_section(plan.strands[r], section, text, general);
    }
  }
  for (std::size_t r = 0; r < plan.strands.size() && headed; ++r) {
    if (std::ranges::all_of(plan.strands[r].rebuttal.parts(), &RebuttalPart::general))
      notices.push_back(fmt::format("{} has no part for {} ({})", plan.source, name_of(plan.reviewers, r),
                                    plan.reviewers[r].source));
  }
  for (AddressedSection& part : sections) plan.thread.split.push_back(std::move(part.section));
  return plan;
}

Plan plan_letter_alone(const Document& letter) {
  Plan plan{.thread = {Kind::letter}, .quotes_only = true};
  std::vector<AddressedSection> sections = take_text(plan, letter, "letter");
  const std::u32string text = text::to_utf32(letter.text);
  const bool headed =
      std::ranges::any_of(sections, [](const auto& part) { return !part.address.ids.empty(); });
  std::vector<JoinedText> comments;
  for (auto& [address, section] : sections) {
    const bool opening = address.kind == Address::Kind::nobody;
    if (!opening || !headed) separate_comments(section, text, letter.styles, "");
    section.reason = opening ? "taken for the covering note" : "since it quotes no comments";
    if (!section.items.empty()) {
      Reviewer reviewer{address.kind == Address::Kind::editor ? editor_id
                        : address.ids.size() == 1             ? address.ids[0]
                                                              : "",
                        plan.source};
      if (reviewer.id.empty() && !opening) reviewer.name = section.heading;
      const std::vector<std::size_t> known =
          reviewer.id.empty() ? std::vector<std::size_t>() : named_by(address, plan.reviewers);
      section.reviews = {known.empty() ? plan.reviewers.size() : known[0]};
      section.reason = opening ? "since there are no reviewers' headings" : "by its heading";
      if (known.empty()) plan.reviewers.push_back(reviewer);
      comments.resize(plan.reviewers.size());
      Strand& strand = known.empty() ? plan.strands.emplace_back() : plan.strands[known[0]];
      for (const LetterItem& item : section.items) {
        strand.items.push_back({comments[section.reviews[0]].add(text::slice(text, item.comment)),
                                strand.rebuttal.add(text::slice(text, item.reply))});
      }
      strand.review = comments[section.reviews[0]].passage();
    } else if (!address.ids.empty()) {
      plan.thread.notices.push_back(
          fmt::format("{}:{}: no quoted comments were found under \"{}\"; give the original review too",
                      plan.source, section.line, section.heading));
    }
    plan.thread.split.push_back(section);
  }
  if (sections.empty()) throw bad_input("{}: the letter is empty", plan.source);
  if (plan.strands.empty()) {
    throw bad_input(
        "{}: {}nothing in it tells comments from replies, such as the labels \"Comment 1:\" and "
        "\"Response:\", \">\", italics or colour; add these, or give the original reviews too",
        plan.source, headed ? "" : "the letter has no reviewers' headings, and ");
  }
  if (!headed)
    plan.thread.notices.push_back(
        plan.source + " has no headings such as \"Reviewer 1\", so its comments were read as one reviewer's");
  return plan;
}

// A note to the whole forum may still name its reviewer, in its title or in headings of its own.
void add_general_notes(Plan& plan, const std::vector<formats::ForumNote>& notes) {
  for (const bool general : {false, true}) {
    for (const formats::ForumNote& note : notes) {
      const std::u32string text = text::to_utf32(note.text);
      for (const auto& [address, section] : split_at_headings({.text = note.text})) {
        const bool by_title = address.kind == Address::Kind::nobody;
        const auto named =
            named_by(by_title ? read_address(text::to_utf32(note.title)) : address, plan.reviewers);
        if ((named.size() != 1 && plan.strands.size() > 1) != general) continue;
        for (std::size_t r = 0; r < plan.strands.size(); ++r) {
          if (!named.empty() && std::ranges::count(named, r) == 0) continue;
          plan.strands[r].rebuttal.add({{}, note.id, note.title, named.size() != 1},
                                       text::slice(text, section.span));
        }
      }
    }
  }
}

Plan plan_forum(const formats::Forum& forum, const std::string& source) {
  Plan plan{{.kind = Kind::forum, .forum = forum.id, .title = forum.title, .notices = forum.notices}, source};
  std::vector<Reviewer> reviewers;
  for (const formats::ForumReview& review : forum.reviews) {
    const bool has_id = review.reviewer.starts_with("Reviewer ");
    reviewers.push_back({has_id ? review.reviewer.substr(9) : "", source + ": note " + review.id, review.text,
                         review.reviewer});
  }
  plan.take_reviews(std::move(reviewers));
  for (std::size_t r = 0; r < forum.reviews.size(); ++r) {
    for (const formats::ForumNote& note : forum.reviews[r].replies)
      plan.strands[r].rebuttal.add({{}, note.id, note.title}, text::to_utf32(note.text));
  }
  add_general_notes(plan, forum.general);
  return plan;
}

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

Thread carry_out(Plan plan, const pairs::Analyser& analyser) {
  Thread& thread = plan.thread;
  const std::vector<std::string> tags = tags_of(plan.reviewers);
  std::vector<Exchange> exchanges;
  for (std::size_t r = 0; r < plan.strands.size(); ++r) {
    const JoinedText& rebuttal = plan.strands[r].rebuttal;
    const bool sole = plan.strands.size() == 1 && thread.kind == Kind::forum;
    exchanges.push_back({name_of(plan.reviewers, r), plan.strands[r].review,
                         sole ? rebuttal.passage() : rebuttal.without_general_numbers()});
    at_place(plan.reviewers[r].source, [&] { text::check_passage(exchanges[r].review, "review"); });
    at_place(plan.source + ", for " + exchanges[r].id,
             [&] { text::check_passage(exchanges[r].rebuttal, "rebuttal"); });
  }
  std::vector<pairs::Analysis> analyses =
      analyser.analyse(exchanges, [&](std::size_t r, pairs::Analysis& analysis) {
        const Strand& strand = plan.strands[r];
        analysis.document.rebuttal.text = strand.rebuttal.passage().text;
        text::locate_arguments(analysis.document.rebuttal);
        if (plan.quotes_only) return pair_as_written(analysis, strand.items);
        if (thread.kind == Kind::letter || thread.kind == Kind::reviews) pairs::add_missed_points(analysis);
        if (thread.kind == Kind::letter) pair_by_quotation(analysis, strand.items);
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

}  // namespace
}  // namespace threads

Thread ThreadMiner::mine_reviews(std::span<const Document> reviews) const {
  threads::Plan plan{{Thread::Kind::reviews}};
  plan.take_reviews(threads::read_reviewers(reviews, plan.thread.notices));
  return threads::carry_out(std::move(plan), *miner_.analyser_);
}

Thread ThreadMiner::mine_draft(std::span<const Document> reviews, const Document& draft) const {
  return threads::carry_out(threads::plan_replies(Thread::Kind::draft, reviews, draft), *miner_.analyser_);
}

Thread ThreadMiner::mine_letter(const Document& letter, std::span<const Document> reviews) const {
  return threads::carry_out(reviews.empty() ? threads::plan_letter_alone(letter)
                                            : threads::plan_replies(Thread::Kind::letter, reviews, letter),
                            *miner_.analyser_);
}

std::vector<Thread> ThreadMiner::mine_forums(const Document& saved) const {
  const std::string source = saved.name.empty() ? "the forum" : saved.name;
  const auto forums = at_place(source, [&] { return formats::read_forums(saved.text); });
  if (std::ranges::all_of(forums, [](const formats::Forum& forum) { return forum.reviews.empty(); }))
    throw bad_input("{}: {}", source, forums.front().notices.back());
  std::vector<Thread> mined;
  for (const formats::Forum& forum : forums) {
    Thread& thread =
        mined.emplace_back(threads::carry_out(threads::plan_forum(forum, source), *miner_.analyser_));
    for (std::size_t r = 0; r < forum.reviews.size(); ++r) {
      thread.reviews[r].id = forum.reviews[r].id;
      thread.reviews[r].rating = forum.reviews[r].rating;
      thread.reviews[r].follow_up = forum.reviews[r].follow_up;
    }
  }
  return mined;
}

}  // namespace argmine
