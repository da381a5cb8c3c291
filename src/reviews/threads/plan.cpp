#include "reviews/threads/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "reviews/letters/split.h"
#include "support/errors.h"
#include "support/limits.h"
#include "text/unicode.h"

namespace argmine::threads {
namespace {

using Kind = Thread::Kind;

void take_reviews(Plan& plan, std::vector<Reviewer> reviewers) {
  plan.reviewers = std::move(reviewers);
  for (const Reviewer& reviewer : plan.reviewers) plan.strands.push_back({Passage::from_text(reviewer.text)});
}

std::vector<AddressedSection> take_text(Plan& plan, const Document& document, const std::string& noun) {
  plan.source = document.name.empty() ? "the " + noun : document.name;
  plan.thread.text = document.text;
  plan.thread.notices.insert(plan.thread.notices.end(), document.notices.begin(), document.notices.end());
  check_document_size(document.text.size(), plan.source);
  return at_place(plan.source, [&] { return split_at_headings(document); });
}

void add_section(Strand& strand, const Section& section, std::u32string_view text, bool general) {
  std::vector<std::size_t> cuts;
  for (const LetterItem& item : section.items) {
    for (const std::size_t offset : {item.comment.start, item.comment.end, item.reply.start, item.reply.end})
      cuts.push_back(offset - section.span.start);
  }
  std::ranges::sort(cuts);
  const Span place = strand.rebuttal.add({.title = section.heading, .general = general},
                                         text::slice(text, section.span), cuts);
  const auto moved = [&](Span span) {
    return Span{span.start - section.span.start + place.start, span.end - section.span.start + place.start};
  };
  for (const LetterItem& item : section.items)
    strand.items.push_back({moved(item.comment), moved(item.reply), item.probability});
}

void account_for(Plan& plan, const letters::Split& split) {
  plan.thread.not_used = split.not_used(plan.thread.split);
  std::ranges::copy(split.notices(plan.thread.split, plan.source), std::back_inserter(plan.thread.notices));
}

// A note to the whole forum may still name its reviewers in headings of its own.
void add_general_notes(Plan& plan, const std::vector<formats::ForumNote>& notes) {
  for (const bool general : {false, true}) {
    for (const formats::ForumNote& note : notes) {
      const std::u32string text = text::to_utf32(note.text);
      for (const auto& [address, section] : split_at_headings({.text = note.text})) {
        std::vector<std::size_t> reviews = named_by(address, plan.reviewers);
        const bool headed = !reviews.empty();
        if (!headed) reviews = note.addressees;
        std::erase_if(reviews, [&](std::size_t r) { return std::ranges::count(note.readers, r) == 0; });
        const bool shared = reviews.size() != 1 || (!headed && !note.personal);
        if ((shared && plan.strands.size() > 1) != general) continue;
        if (reviews.empty()) {
          plan.thread.notices.push_back(fmt::format(
              "a part of the authors' note {} was not used: the reviewer that it is for cannot read it",
              note.id));
        }
        for (const std::size_t r : reviews)
          plan.strands[r].rebuttal.add({{}, note.id, note.title, shared}, text::slice(text, section.span));
      }
    }
  }
}

}  // namespace

Plan plan_reviews(std::span<const Document> reviews) {
  Plan plan{{Kind::reviews}};
  take_reviews(plan, read_reviewers(reviews, plan.thread.notices));
  return plan;
}

Plan plan_replies(std::span<const Document> reviews, const Document& document,
                  const letters::Model* splitter) {
  const Kind kind = splitter == nullptr ? Kind::draft : Kind::letter;
  Plan plan{{kind}};
  std::vector<std::string>& notices = plan.thread.notices;
  take_reviews(plan, read_reviewers(reviews, notices));
  std::vector<AddressedSection> sections =
      take_text(plan, document, kind == Kind::draft ? "draft" : "letter");
  const std::u32string text = text::to_utf32(document.text);
  address_sections(sections, text, plan.reviewers, notices);
  const bool headed = names_a_reviewer(sections);
  if (!headed && plan.reviewers.size() > 1 && !sections.empty()) {
    notices.push_back(plan.source +
                      " has no headings such as \"Reviewer 1\", so all of it was offered to every "
                      "review, and its numbers were not followed");
  }
  std::optional<letters::Split> split;
  if (splitter != nullptr) {
    std::string originals;
    for (const Reviewer& reviewer : plan.reviewers) originals += reviewer.text + "\n\n";
    at_place(plan.source, [&] { split.emplace(*splitter, document, sections, originals); });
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
      if (section.reviews.empty() || (general && headed)) {
        section.items.clear();
        section.told_by.clear();
      } else if (split && section.items.empty() && section.span.size() > 0) {
        notices.push_back(
            fmt::format("{}:{}: no quoted comments were found, so this part was read as a draft", plan.source,
                        section.line));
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
  if (split) account_for(plan, *split);
  return plan;
}

Plan plan_letter_alone(const Document& letter, const letters::Model& splitter) {
  Plan plan{.thread = {Kind::letter}, .quotes_only = true};
  std::vector<AddressedSection> sections = take_text(plan, letter, "letter");
  const std::u32string text = text::to_utf32(letter.text);
  const bool headed = names_a_reviewer(sections);
  const letters::Split split =
      at_place(plan.source, [&] { return letters::Split(splitter, letter, sections, ""); });
  std::vector<JoinedText> comments;
  for (auto& [address, section] : sections) {
    const bool opening = address.kind == Address::Kind::nobody;
    section.reason = opening ? "taken for the covering note" : "since it quotes no comments";
    if (!section.items.empty()) {
      Reviewer reviewer{address.kind == Address::Kind::editor ? editor_id
                        : address.ids.size() == 1             ? address.ids[0]
                                                              : "",
                        plan.source};
      if (reviewer.id.empty() && (!opening || headed))
        reviewer.name = opening ? "Opening comments" : section.heading;
      const std::vector<std::size_t> known =
          reviewer.id.empty() ? std::vector<std::size_t>() : named_by(address, plan.reviewers);
      section.reviews = {known.empty() ? plan.reviewers.size() : known[0]};
      section.reason = !opening ? "by its heading"
                       : headed ? "since they stand before the first heading"
                                : "since there are no reviewers' headings";
      if (known.empty()) plan.reviewers.push_back(reviewer);
      comments.resize(plan.reviewers.size());
      Strand& strand = known.empty() ? plan.strands.emplace_back() : plan.strands[known[0]];
      Span written;
      for (const LetterItem& item : section.items) {
        const bool shared = item.reply.size() > 0 && std::exchange(written, item.reply) == item.reply;
        strand.items.push_back(
            {comments[section.reviews[0]].add(text::slice(text, item.comment)),
             shared ? strand.items.back().reply : strand.rebuttal.add(text::slice(text, item.reply)),
             item.probability});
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
        "{}: nothing in it reads as a reviewer's comment; if it does not quote the comments, give the "
        "original reviews too",
        plan.source);
  }
  account_for(plan, split);
  if (!headed)
    plan.thread.notices.push_back(
        plan.source + " has no headings such as \"Reviewer 1\", so its comments were read as one reviewer's");
  return plan;
}

Plan plan_forum(const formats::Forum& forum, const std::string& source) {
  Plan plan{{.kind = Kind::forum, .forum = forum.id, .title = forum.title, .notices = forum.notices}, source};
  std::vector<Reviewer> reviewers;
  for (const formats::ForumReview& review : forum.reviews) {
    const bool has_id = review.reviewer.starts_with("Reviewer ");
    reviewers.push_back({has_id ? review.reviewer.substr(9) : "", source + ": note " + review.id, review.text,
                         review.reviewer});
  }
  take_reviews(plan, std::move(reviewers));
  for (std::size_t r = 0; r < forum.reviews.size(); ++r) {
    for (const formats::ForumNote& note : forum.reviews[r].replies)
      plan.strands[r].rebuttal.add({{}, note.id, note.title}, text::to_utf32(note.text));
  }
  add_general_notes(plan, forum.general);
  return plan;
}

}  // namespace argmine::threads
