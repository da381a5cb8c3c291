#include "formats/reviews/openreview.h"

#include <algorithm>
#include <map>
#include <set>

#include "formats/reviews/openreview_notes.h"
#include "support/errors.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using text::Pattern;
using Notes = std::vector<const Note*>;

std::string signer(const Note& note) { return note.signature.substr(note.signature.rfind('/') + 1); }

bool invited_to(const Note& note, std::string_view word) {
  return note.invitations.find(word) != std::string::npos;
}

std::string reviewer_name(const Note& note) {
  static const Pattern anonymous(R"(^(?:Anon)?Reviewer_?(\w+)$)");
  if (const auto match = anonymous.find(signer(note))) return "Reviewer " + match->groups[1];
  return signer(note);
}

struct Part {
  int number = 0;  // 0 where the note states none
  int of = 0;
};

Part stated_part(const Note& note) {
  static const Pattern fraction(R"((?<![\w./])(\d{1,2})\s*(?:/|of)\s*(\d{1,2}|n)(?![\w/]))");
  static const Pattern named(R"(\b(?:part|pt)\b\W{0,3}(\w+)|\bpart(\d)|[(\[](\d)[)\]]\s*$)");
  static const Pattern opening(R"(^\W*(?:(?:response|reply|rebuttal|continued)\b[^.\n]{0,40}?)?)"
                               R"((?:[(\[]\d{1,2}/\d{1,2}[)\]]|\bpart \w+(?:(?:/| of )\d+)?))");
  const auto lead = opening.find(text::to_utf32(note.text).substr(0, 80));
  for (const std::string& words : {note.title, lead ? lead->groups[0] : ""}) {
    if (const auto match = fraction.find(words)) {
      const Part part{std::stoi(match->groups[1]),
                      text::is_digit(match->groups[2][0]) ? std::stoi(match->groups[2]) : 0};
      if (part.of == 0 || part.number <= part.of) return part;
    }
    const auto match = named.find(words);
    if (!match) continue;
    const std::string name =
        text::fold(text::to_utf32(match->groups[1] + match->groups[2] + match->groups[3]));
    static const std::vector<std::set<std::string>> spellings = {{"1", "i", "one", "a"},
                                                                 {"2", "ii", "two", "b"},
                                                                 {"3", "iii", "three", "c"},
                                                                 {"4", "iv", "four", "d"},
                                                                 {"5", "v", "five"},
                                                                 {"6", "vi", "six"},
                                                                 {"7", "vii"},
                                                                 {"8", "viii"},
                                                                 {"9", "ix"},
                                                                 {"10", "x"}};
    for (std::size_t i = 0; i < spellings.size(); ++i) {
      if (spellings[i].contains(name)) return {static_cast<int>(i) + 1};
    }
  }
  return {};
}

// `notes` are in order of time. Numbered parts trade places among themselves, and a number that comes again
// starts another round of replies.
std::vector<ForumNote> in_stated_order(Notes notes, std::vector<std::string>& notices) {
  std::vector<Part> parts;
  for (const Note* note : notes) parts.push_back(stated_part(*note));
  // People often number only the second part onwards.
  if (std::ranges::count(parts, 1, &Part::number) == 0 && std::ranges::count(parts, 2, &Part::number) > 0) {
    const auto first = std::ranges::find(parts, 0, &Part::number);
    if (first != parts.end()) first->number = 1;
  }
  for (std::size_t i = 0; i < notes.size();) {
    std::map<int, const Note*> round;
    std::vector<std::size_t> slots;
    int announced = 0;
    for (; i < notes.size() && !round.contains(parts[i].number); ++i) {
      if (parts[i].number == 0) continue;
      round[parts[i].number] = notes[i];
      slots.push_back(i);
      announced = std::max(announced, parts[i].of);
    }
    auto slot = slots.begin();
    for (const auto& [number, note] : round) notes[*slot++] = note;
    if (std::ssize(round) < announced) {
      notices.push_back(fmt::format("note {} is one of {} parts, and the forum has only {}",
                                    round.begin()->second->id, announced, round.size()));
    }
  }
  std::vector<ForumNote> ordered;
  for (const Note* note : notes) ordered.push_back({note->id, note->title, note->text});
  return ordered;
}

class ForumReader {
 public:
  ForumReader(const std::string& id, Notes notes) : forum_{id}, notes_(std::move(notes)) {
    std::ranges::stable_sort(notes_, {}, &Note::created);
    for (const Note* note : notes_) by_id_[note->id] = note;
    if (by_id_.contains(id)) {
      forum_.title = by_id_[id]->title;
      authors_ = by_id_[id]->author_ids;
    }
    // A deleted note stays in `by_id_`, since the replies under it still lead to their review.
    std::erase_if(notes_, [&](const Note* note) { return note->deleted || note->id == id; });
  }

  Forum read() {
    for (const Note* note : notes_) {
      if (!is_review(*note)) continue;
      if (note->text.empty()) {
        forum_.notices.push_back(fmt::format("the review {} has no text that you may read", note->id));
      } else {
        reviews_.push_back(note);
        forum_.reviews.push_back({note->id, reviewer_name(*note), note->text, note->rating});
      }
    }
    if (reviews_.empty()) {
      forum_.notices.push_back(fmt::format(
          "the forum {} has no reviews: {}", forum_.id,
          notes_.empty()
              ? "it holds no replies to the submission; save it with its replies, while signed in"
              : "none of its replies is one; reviews that are not public need you to be signed in"));
      return forum_;
    }
    std::vector<Notes> replies(reviews_.size() + 1);
    for (const Note* note : notes_) {
      if (note->text.empty() || is_review(*note)) continue;
      if (!by_authors(*note)) {
        follow_up(*note);
      } else if (const auto review = addressee(*note)) {
        replies[*review].push_back(note);
      }
    }
    for (std::size_t r = 0; r < reviews_.size(); ++r)
      forum_.reviews[r].replies = in_stated_order(replies[r], forum_.notices);
    forum_.general = in_stated_order(replies.back(), forum_.notices);
    return forum_;
  }

 private:
  bool by_authors(const Note& note) const {
    if (note.signature.empty()) return invited_to(note, "rebuttal ");
    return signer(note) == "Authors" || std::ranges::count(authors_, note.signature) > 0;
  }

  bool is_review(const Note& note) const {
    if (by_authors(note) || invited_to(note, "meta") || invited_to(note, "ethics")) return false;
    if (note.invitations.empty()) return note.parent == forum_.id && !note.rating.empty();
    return invited_to(note, " review ") || invited_to(note, "_review ");
  }

  // The review that its signer wrote, or the count of reviews. A signature that several share names nobody.
  std::size_t review_by(const Note& note) const {
    const auto same = [&](const Note* review) { return review->signature == note.signature; };
    if (note.signature.empty() || std::ranges::count_if(reviews_, same) != 1) return reviews_.size();
    return std::ranges::find_if(reviews_, same) - reviews_.begin();
  }

  void follow_up(const Note& note) {
    if (const std::size_t r = review_by(note); r < reviews_.size() && note.created >= reviews_[r]->created)
      forum_.reviews[r].follow_up = note.text;
  }

  // The review that an authors' note answers, or the count of reviews for a general one.
  std::optional<std::size_t> addressee(const Note& note) {
    if (invited_to(note, "withdraw")) return std::nullopt;
    std::size_t asker = reviews_.size();
    const Note* top = &note;
    for (std::size_t steps = 0;
         steps < by_id_.size() && top->parent != forum_.id && by_id_.contains(top->parent); ++steps) {
      top = by_id_.at(top->parent);
      if (asker == reviews_.size()) asker = review_by(*top);
    }
    if (const auto review = std::ranges::find(reviews_, top); review != reviews_.end())
      return review - reviews_.begin();
    if (asker < reviews_.size() || (by_authors(*top) && (top->parent == forum_.id || top->parent.empty())))
      return asker;
    forum_.notices.push_back(fmt::format("the authors' note {} was not used: it answers {}, which is {}",
                                         note.id, top->parent == forum_.id ? top->id : top->parent,
                                         top->parent != forum_.id ? "not among the saved notes"
                                         : top->deleted           ? "deleted"
                                                                  : "not a review"));
    return std::nullopt;
  }

  Forum forum_;
  Notes notes_;
  Notes reviews_;
  std::map<std::string, const Note*> by_id_;
  std::vector<std::string> authors_;
};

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
  for (const std::string& id : ids) forums.push_back(ForumReader(id, by_forum[id]).read());
  return forums;
}

}  // namespace argmine::formats
