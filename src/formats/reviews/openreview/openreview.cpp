#include "formats/reviews/openreview/openreview.h"

#include <algorithm>
#include <map>
#include <optional>

#include "formats/reviews/openreview/kinds.h"
#include "formats/reviews/openreview/reviews.h"
#include "formats/reviews/openreview/titles.h"
#include "support/errors.h"

namespace argmine::formats {
namespace {

using ReviewPlaces = std::vector<std::size_t>;

// The authors' side of a forum: each note goes to the reviewers whom it is for, if they may read it.
class ForumReplies {
 public:
  ForumReplies(const NoteTree& tree, const ForumReviews& reviews, Forum& forum)
      : tree_(tree), reviews_(reviews), forum_(forum) {}

  void read() {
    for (const Note* note : tree_.notes()) {
      if (tree_.by_authors(*note)) read_reply(*note);
    }
    for (ForumReview& review : forum_.reviews) order_parts(review.replies, forum_.notices);
    // The parts for one reviewer are counted apart from those for another.
    for (auto& [addressees, notes] : general_) {
      order_parts(notes, forum_.notices);
      forum_.general.insert(forum_.general.end(), notes.begin(), notes.end());
    }
  }

 private:
  void read_reply(const Note& note) {
    const auto withdraws = [](const std::string& kind) { return kind.find("withdraw") != std::string::npos; };
    if (std::ranges::any_of(note.kinds, withdraws)) return;
    if (tree_.is_kept_for_chairs(note)) return skip(note, "it is confidential");
    const Notes chain = tree_.above(note);
    const Note& top = chain.empty() ? note : *chain.back();
    std::optional<std::size_t> review;
    if (const auto found = std::ranges::find(reviews_.notes(), &top); found != reviews_.notes().end())
      review = found - reviews_.notes().begin();
    for (auto at = chain.begin(); at != chain.end() && !review; ++at) review = reviews_.review_by(**at);
    const bool rooted = top.parent == forum_.id;
    if (!review && !(tree_.by_authors(top) && (rooted || top.parent.empty()))) {
      return skip(note, fmt::format("it answers {}, which is {}", rooted ? top.id : top.parent,
                                    !rooted                ? "not among the saved notes"
                                    : top.deleted          ? "deleted"
                                    : tree_.is_review(top) ? "a review that was not used"
                                                           : "not a review"));
    }
    std::optional<ForumNote> reply = as_read_by(note, review);
    if (!reply) return;
    if (!review) return add_general(note, std::move(*reply), chain);
    // Its place wins: a title is often pasted, or numbers the reviews in the order that they are shown.
    const ReviewPlaces named = read_title_address(reply->title, reviews_.ids()).reviews;
    if (!named.empty() && std::ranges::count(named, *review) == 0)
      add_notice(forum_, "the authors' note {} names {}, but was given to {}, under whose review it stands",
                 note.id, forum_.reviews[named[0]].reviewer, forum_.reviews[*review].reviewer);
    auto& later = forum_.reviews[*review].later_notes;
    if (!later.empty() && note.created > later.begin()->first)
      later.emplace(note.created, LaterNote{note.id, true, reply->text});
    forum_.reviews[*review].replies.push_back(std::move(*reply));
  }

  void skip(const Note& note, const std::string& reason) {
    add_notice(forum_, "the authors' note {} was not used: {}", note.id, reason);
  }

  // What the writer of one review, or those of all, may read of an authors' note.
  std::optional<ForumNote> as_read_by(const Note& note, std::optional<std::size_t> review) {
    NoteFields prose, doubtful;
    for (const NoteField& field : note.fields) {
      const FieldUse use = FilledForm().use_of(field);
      if (use == FieldUse::prose || use == FieldUse::after_rebuttal) prose.push_back(&field);
      if (use == FieldUse::likely_choice) doubtful.push_back(&field);
    }
    if (prose.empty()) prose = doubtful;  // "Yes, we have added it." may be the whole reply.
    if (prose.empty()) return std::nullopt;
    const auto shown = [&](const NoteField* field, std::size_t r) {
      return field->readers.admit_reviewer(reviews_.signatures()[r]);
    };
    ForumNote reply{.id = note.id, .parent = note.parent};
    for (std::size_t r = 0; r < forum_.reviews.size(); ++r) {
      if (review.value_or(r) == r && note.readers.admit_reviewer(reviews_.signatures()[r]) &&
          std::ranges::any_of(prose, [&](const NoteField* field) { return shown(field, r); }))
        reply.readers.push_back(r);
    }
    if (reply.readers.empty()) {
      skip(note, (review ? forum_.reviews[*review].reviewer : "the reviewers") + " cannot read it");
      return std::nullopt;
    }
    const auto is_open = [&](const NoteField* field) {
      return !is_for_chairs(*field) &&
             std::ranges::all_of(reply.readers, [&](std::size_t r) { return shown(field, r); });
    };
    std::erase_if(prose, [&](const NoteField* field) {
      if (is_open(field)) return false;
      add_notice(forum_, "the field \"{}\" of note {} was not used: it is not for the reviewers", field->name,
                 note.id);
      return true;
    });
    if (prose.empty()) return std::nullopt;
    if (note.title() != nullptr && is_open(note.title())) reply.title = note.title()->text;
    reply.text = join_fields(std::move(prose));
    reply.addressees = reply.readers;
    return reply;
  }

  void add_general(const Note& note, ForumNote reply, const Notes& chain) {
    TitleAddress address = read_title_address(reply.title, reviews_.ids());
    // "Part 2" is for those whom the note above it names.
    if (!address.to_all && address.reviews.empty() && address.unknown.empty() && !chain.empty() &&
        addresses_.contains(chain[0]))
      address = addresses_[chain[0]];
    addresses_[&note] = address;
    if (!address.reviews.empty()) {
      std::erase_if(reply.addressees,
                    [&](std::size_t r) { return std::ranges::count(address.reviews, r) == 0; });
      if (reply.addressees.empty()) return skip(note, "the reviewers that it names cannot read it");
    } else if (!address.unknown.empty()) {
      // Authors number reviewers who have no numbers, and nothing says in what order.
      const auto is_number = [](const std::string& id) { return id.size() <= 2; };
      if (!is_number(address.unknown[0]) || std::ranges::any_of(reviews_.ids(), is_number))
        return skip(note, fmt::format("it is for Reviewer {}, whose review is not here", address.unknown[0]));
      if (reply.addressees.size() > 1)
        add_notice(forum_,
                   "the authors' note {} is for Reviewer {}, but the reviewers have no numbers, so it was "
                   "offered to all",
                   note.id, address.unknown[0]);
    }
    reply.personal =
        reply.addressees.size() == 1 && (address.reviews.size() == 1 || forum_.reviews.size() > 1);
    general_[reply.addressees].push_back(std::move(reply));
  }

  const NoteTree& tree_;
  const ForumReviews& reviews_;
  Forum& forum_;
  std::map<const Note*, TitleAddress> addresses_;
  std::map<ReviewPlaces, std::vector<ForumNote>> general_;
};

Forum read_forum(const std::string& id, const Notes& notes) {
  const NoteTree tree(id, notes);
  Forum forum{id};
  if (tree.submission() != nullptr && tree.submission()->title() != nullptr)
    forum.title = tree.submission()->title()->text;
  const ForumReviews reviews(tree, forum);
  if (!forum.reviews.empty()) {
    ForumReplies(tree, reviews, forum).read();
    return forum;
  }
  add_notice(forum, "the forum {} has no reviews: {}", id,
             tree.notes().empty()
                 ? "it holds no replies to the submission; save it with its replies, while signed in"
             : tree.reviews().empty()
                 ? "none of its replies is one; reviews that are not public need you to be signed in"
                 : "those that it holds are confidential, or have no text that you may read");
  return forum;
}

}  // namespace

std::vector<Forum> read_forums(std::string_view utf8) {
  const std::vector<Note> notes = read_notes(utf8);
  if (notes.empty())
    throw bad_input("it holds no notes: the forum is private, or is in OpenReview's other API");
  std::vector<std::string> ids;
  std::map<std::string, Notes> by_forum;
  for (const Note& note : notes) {
    const std::string& id = note.forum.empty() ? note.id : note.forum;
    if (!by_forum.contains(id)) ids.push_back(id);
    by_forum[id].push_back(&note);
  }
  std::vector<Forum> forums;
  forums.reserve(ids.size());
  for (const std::string& id : ids) forums.push_back(read_forum(id, by_forum[id]));
  return forums;
}

}  // namespace argmine::formats
