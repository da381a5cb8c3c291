#include "reviews/threads/reviewers.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "reviews/outline/topics.h"
#include "support/errors.h"
#include "text/pattern.h"
#include "text/unicode.h"
#include "text/words.h"

namespace argmine::threads {
namespace {

// An opening shorter than this is a greeting, not a general response.
constexpr std::size_t greeting_words = 40;

std::string folded(const std::string& id) { return text::fold(text::to_utf32(id)); }

// 0 for an id that is no number.
std::size_t number_of(const std::string& id) {
  return !id.empty() && id.size() < 3 && std::ranges::all_of(id, text::is_digit) ? std::stoul(id) : 0;
}

std::vector<std::string> ids_of(const Address& address) {
  return address.kind == Address::Kind::editor ? std::vector{editor_id} : address.ids;
}

// A file's name need not be UTF-8.
std::u32string stem_of(const std::string& name) {
  std::u32string stem;
  for (const unsigned char c : std::filesystem::path(name).stem().string())
    stem += c < 128 && std::isalnum(c) != 0 ? c : U' ';
  return stem;
}

std::string id_in_name(const std::string& name) {
  static const text::Pattern numbered(
      R"(\b(?:(?:anon)?reviewer|review|referee|report|rev|ref|r) ?0?(\d{1,2})\b)");
  const std::u32string stem = stem_of(name);
  const std::vector<std::string> ids = ids_of(read_address(stem));
  if (ids.size() == 1) return ids[0];
  const auto match = numbered.find(stem);
  return match ? match->groups[1] : "";
}

// Finds the review for each id that the headings name.
class Matcher {
 public:
  Matcher(const std::vector<AddressedSection>& sections, std::u32string_view text,
          std::vector<Reviewer>& reviewers)
      : reviewers_(reviewers), taken_(reviewers.size()) {
    std::vector<std::string> texts;
    texts.reserve(reviewers.size());
    for (const Reviewer& reviewer : reviewers) texts.push_back(reviewer.text);
    for (const auto& [address, section] : sections) {
      for (const std::string& id : ids_of(address)) {
        const std::size_t k = find(id);
        if (k == ids_.size()) {
          ids_.push_back({id});
          texts.emplace_back();
        }
        texts[reviewers.size() + k] += text::to_utf8(text::slice(text, section.span)) + "\n";
      }
    }
    topics_ = reviews::weigh_topics(texts);
  }

  struct Id {
    std::string written;
    std::optional<std::size_t> review;
    std::string reason;
  };

  const Id& at(const std::string& id) const { return ids_.at(find(id)); }

  void by_name() {
    for (Id& id : ids_) {
      for (std::size_t r = 0; r < reviewers_.size() && !id.review; ++r) {
        const std::string stem = " " + text::fold(stem_of(reviewers_[r].source)) + " ";
        const bool in_stem = reviewers_[r].id.empty() && stem.ends_with(" " + folded(id.written) + " ");
        if (!taken_[r] && (in_stem || folded(reviewers_[r].id) == folded(id.written)))
          take(id, r, "by its name");
      }
    }
  }

  // Only where every heading's number can be a review's place: one review beside three headings may be any.
  void by_order(std::vector<std::string>& notices) {
    const auto beyond = [&](const Id& id) { return number_of(id.written) > reviewers_.size(); };
    if (std::ranges::any_of(ids_, beyond)) return;
    for (std::size_t k = 0; k < ids_.size(); ++k) {
      const std::size_t number = number_of(ids_[k].written);
      if (ids_[k].review || number == 0 || !is_free(number - 1, ids_[k])) continue;
      take(ids_[k], number - 1, "by the order of the reviews");
      for (std::size_t r = 0; r < reviewers_.size(); ++r) {
        if (likeness(k, r) < 0.1F + 2 * likeness(k, number - 1)) continue;
        notices.push_back(
            fmt::format("the part for Reviewer {} reads more like a reply to {} than to {}; check the order "
                        "of the reviews",
                        number, reviewers_[r].source, reviewers_[number - 1].source));
      }
    }
  }

  void by_words(std::vector<std::string>& notices) {
    std::multimap<float, std::pair<std::size_t, std::size_t>, std::greater<>> ranked;
    for (std::size_t k = 0; k < ids_.size(); ++k) {
      for (std::size_t r = 0; r < reviewers_.size(); ++r) ranked.emplace(likeness(k, r), std::pair(k, r));
    }
    for (const auto& [score, match] : ranked) {
      Id& id = ids_[match.first];
      if (score <= 0 || id.review || id.written == editor_id || !is_free(match.second, id)) continue;
      take(id, match.second, "by the words they share");
      notices.push_back(
          fmt::format("took {} for Reviewer {}, by the words they share; to be sure, name it reviewer-{}",
                      reviewers_[match.second].source, id.written, id.written));
    }
  }

 private:
  std::size_t find(const std::string& id) const {
    return std::ranges::find(ids_, folded(id), [](const Id& known) { return folded(known.written); }) -
           ids_.begin();
  }

  // "review1.txt" may be Reviewer xK3p's, but is not Reviewer 2's.
  bool is_free(std::size_t r, const Id& id) const {
    const std::string& own = reviewers_[r].id;
    return !taken_[r] && own != editor_id &&
           (own.empty() || (number_of(own) > 0) != (number_of(id.written) > 0));
  }

  float likeness(std::size_t k, std::size_t r) const {
    return reviews::cosine(topics_[reviewers_.size() + k], topics_[r]);
  }

  void take(Id& id, std::size_t r, const std::string& reason) {
    id.review = r;
    id.reason = reason;
    taken_[r] = true;
    reviewers_[r].id = id.written;
  }

  std::vector<Reviewer>& reviewers_;
  std::vector<bool> taken_;
  std::vector<Id> ids_;
  std::vector<reviews::Terms> topics_;  // the reviews', then those of each id's sections
};

}  // namespace

std::string name_of(const std::vector<Reviewer>& reviewers, std::size_t index) {
  const Reviewer& reviewer = reviewers[index];
  if (!reviewer.name.empty()) return reviewer.name;
  if (reviewer.id == editor_id) return "Editor";
  return "Reviewer " + (reviewer.id.empty() ? tags_of(reviewers)[index].substr(1) : reviewer.id);
}

std::vector<std::string> tags_of(const std::vector<Reviewer>& reviewers) {
  std::set<std::size_t> used;
  std::vector<std::string> tags(reviewers.size());
  for (std::size_t r = 0; r < reviewers.size(); ++r) {
    const std::size_t number = number_of(reviewers[r].id);
    if (reviewers[r].id == editor_id && used.insert(0).second) tags[r] = "E";
    if (number > 0 && used.insert(number).second) tags[r] = fmt::format("R{}", number);
  }
  std::size_t next = 1;
  for (std::string& tag : tags) {
    while (tag.empty() && !used.insert(next).second) ++next;
    if (tag.empty()) tag = fmt::format("R{}", next);
  }
  return tags;
}

std::vector<Reviewer> read_reviewers(std::span<const Document> reviews, std::vector<std::string>& notices) {
  std::vector<Reviewer> reviewers;
  for (const Document& review : reviews) {
    notices.insert(notices.end(), review.notices.begin(), review.notices.end());
    const std::string source =
        review.name.empty() ? fmt::format("review {}", reviewers.size() + 1) : review.name;
    const auto sections = at_place(source, [&] { return split_at_headings(review); });
    const auto is_one = [](const AddressedSection& part) { return ids_of(part.address).size() == 1; };
    const auto is_reviewer = [](const AddressedSection& part) { return part.address.ids.size() == 1; };
    if (std::ranges::count_if(sections, is_reviewer) < 2) {
      const bool headed = !sections.empty() && is_one(sections[0]);
      reviewers.push_back(
          {headed ? ids_of(sections[0].address)[0] : id_in_name(review.name), source, review.text});
      continue;
    }
    const std::u32string text = text::to_utf32(review.text);
    for (const AddressedSection& part : sections) {
      const std::string place = fmt::format("{}:{}", source, part.section.line);
      if (is_one(part) && part.section.span.size() > 0) {
        reviewers.push_back(
            {ids_of(part.address)[0], place, text::to_utf8(text::slice(text, part.section.span))});
      } else {
        notices.push_back(place + ": this part is not one reviewer's comments, and was not used");
      }
    }
  }
  if (reviewers.empty()) throw bad_input("there is no review: give at least one");
  return reviewers;
}

std::vector<std::size_t> named_by(const Address& address, const std::vector<Reviewer>& reviewers) {
  std::vector<std::size_t> named;
  for (std::size_t r = 0; r < reviewers.size(); ++r) {
    if (std::ranges::count(ids_of(address), folded(reviewers[r].id), folded) > 0) named.push_back(r);
  }
  return named;
}

void address_sections(std::vector<AddressedSection>& sections, std::u32string_view text,
                      std::vector<Reviewer>& reviewers, std::vector<std::string>& notices) {
  Matcher matcher(sections, text, reviewers);
  matcher.by_name();
  matcher.by_order(notices);
  matcher.by_words(notices);
  const bool headed = names_a_reviewer(sections);
  for (auto& [address, section] : sections) {
    for (const std::string& id : ids_of(address)) {
      const Matcher::Id& found = matcher.at(id);
      if (found.review && std::ranges::count(section.reviews, *found.review) == 0)
        section.reviews.push_back(*found.review);
      section.reason = section.reviews.empty() ? "since no review was given for it"
                       : found.review          ? found.reason
                                               : section.reason;
      if (!found.review)
        notices.push_back(fmt::format("no review was given for the part at line {}, \"{}\"", section.line,
                                      section.heading));
    }
    if (!ids_of(address).empty()) continue;
    const auto words = std::ranges::count(text::split_words(text::slice(text, section.span)), false,
                                          &text::Word::punctuation);
    if (address.kind == Address::Kind::nobody && headed && std::cmp_less(words, greeting_words)) {
      section.reason = "taken for a greeting";
      continue;
    }
    section.reviews.resize(reviewers.size());
    std::iota(section.reviews.begin(), section.reviews.end(), 0);
    section.reason = headed ? "as a general response" : "since there are no reviewers' headings";
  }
}

}  // namespace argmine::threads
