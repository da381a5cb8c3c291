#include "reviews/letters/letter_pairs.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "reviews/letters/split.h"
#include "reviews/outline/quotations.h"
#include "text/arguments.h"

namespace argmine::threads {
namespace {

using reviews::rebuttal_side;
using reviews::review_side;

constexpr std::size_t none = SIZE_MAX;
constexpr float quoted_share = 0.6F;

std::optional<Argument> sentences_in(const Passage& passage, Span span) {
  const auto& all = passage.sentences;
  const std::size_t first = std::ranges::lower_bound(all, span.start, {}, &Span::start) - all.begin();
  const std::size_t end = std::ranges::lower_bound(all, span.end, {}, &Span::start) - all.begin();
  return first < end ? std::optional(Argument{.first = first, .last = end - 1}) : std::nullopt;
}

std::vector<std::optional<Argument>> find_replies(const reviews::Analysis& analysis,
                                                  const std::vector<LetterItem>& items) {
  std::vector<std::optional<Argument>> replies;
  replies.reserve(items.size());
  for (const LetterItem& item : items)
    replies.push_back(sentences_in(analysis.document.rebuttal, item.reply));
  return replies;
}

// `sureness` is that of the letter's reading.
void settle(Argument& point, bool answered, double sureness) {
  point.answered = answered ? sureness : 1 - sureness;
  point.status = sureness < letters::sure_reading ? Status::unsure
                 : answered                       ? Status::answered
                                                  : Status::unanswered;
}

// For each sentence of the review, the item whose comment quotes it.
std::vector<std::size_t> find_quoters(const reviews::Analysis& analysis,
                                      const std::vector<LetterItem>& items) {
  const reviews::Outline& review = analysis.outlines[review_side];
  std::vector<std::size_t> quoters(review.size(), none);
  std::vector<float> best(review.size());
  for (std::size_t k = 0; k < items.size(); ++k) {
    const auto range = sentences_in(analysis.document.rebuttal, items[k].comment);
    if (!range) continue;
    const auto first = analysis.outlines[rebuttal_side].begin() + static_cast<std::ptrdiff_t>(range->first);
    const reviews::Outline comment(first,
                                   first + static_cast<std::ptrdiff_t>(range->last + 1 - range->first));
    std::vector<float> shares = reviews::quoted_shares(review, comment);
    // A comment may quote only a piece of one long sentence.
    const std::size_t likeliest = std::ranges::max_element(shares) - shares.begin();
    if (shares[likeliest] < quoted_share)
      shares[likeliest] = std::ranges::max(reviews::quoted_shares(comment, {review[likeliest]}));
    for (std::size_t i = 0; i < review.size(); ++i) {
      const bool same = review[i].count_words() > 0 &&
                        std::ranges::count(comment, review[i].plain, &reviews::Sentence::plain) > 0;
      const float share = same ? 1 : shares[i];
      if (share >= quoted_share && share > best[i] && !review[i].heading) {
        best[i] = share;
        quoters[i] = k;
      }
    }
  }
  return quoters;
}

class Requoter {
 public:
  Requoter(reviews::Analysis& analysis, const std::vector<LetterItem>& items)
      : document_(analysis.document),
        review_(analysis.outlines[review_side]),
        items_(items),
        replies_(find_replies(analysis, items)),
        quoters_(find_quoters(analysis, items)),
        found_(review_.size(), none),
        model_(document_) {
    for (std::size_t p = 0; p < model_.review.arguments.size(); ++p) {
      for (std::size_t i = model_.review.arguments[p].first; i <= model_.review.arguments[p].last; ++i)
        found_[i] = p;
    }
    quoting_.insert(quoters_.begin(), quoters_.end());
  }

  void rewrite() {
    spread_quotations();
    document_.review.arguments.clear();
    for (std::size_t i = 0, last = 0; i < review_.size(); i = ++last) {
      const auto same = [&](std::size_t j) {
        return quoters_[j] == quoters_[i] && (quoters_[i] != none || found_[j] == found_[i]);
      };
      while (last + 1 < review_.size() && same(last + 1)) ++last;
      if (quoters_[i] != none) {
        add_quoted(i, last);
      } else if (found_[i] != none) {
        add_unquoted(i, last);
      }
    }
    write_replies();
  }

 private:
  // Letters shorten what they quote. The rest of the model's point goes with it, within the paragraph.
  void spread_quotations() {
    const auto spread = [&](std::size_t from, std::size_t to) {
      if (quoters_[to] == none && found_[to] != none && found_[to] == found_[from] &&
          review_[to].paragraph == review_[from].paragraph)
        quoters_[to] = quoters_[from];
    };
    for (std::size_t i = 1; i < review_.size(); ++i) spread(i - 1, i);
    for (std::size_t i = review_.size() - 1; i > 0; --i) spread(i, i - 1);
  }

  void link(const Argument& reply, double probability) {
    taken_[reply.first] = reply;
    links_[{document_.review.arguments.size(), reply.first}] = probability;
  }

  void add_quoted(std::size_t first, std::size_t last) {
    const std::optional<Argument>& reply = replies_[quoters_[first]];
    Argument point{.first = first, .last = last};
    const double sureness = items_[quoters_[first]].probability;
    settle(point, reply.has_value(), sureness);
    if (reply) link(*reply, sureness);
    document_.review.arguments.push_back(point);
  }

  // The items that a stretch of the rebuttal touches: the first, and past the last.
  std::pair<std::size_t, std::size_t> items_at(Span span) const {
    const auto end_of = [](const LetterItem& item) { return item.reply.end; };
    const auto start_of = [](const LetterItem& item) { return item.comment.start; };
    return {std::ranges::upper_bound(items_, span.start, {}, end_of) - items_.begin(),
            std::ranges::lower_bound(items_, span.end, {}, start_of) - items_.begin()};
  }

  // A letter that skips a comment renumbers the rest, so a reply to another quoted comment is no answer.
  void add_unquoted(std::size_t first, std::size_t last) {
    Argument point = model_.review.arguments[found_[first]];
    point.first = first;
    point.last = last;
    bool retold = false;
    const std::size_t links = links_.size();
    for (const ArgumentPair& pair : model_.pairs) {
      if (pair.review != found_[first]) continue;
      const Argument& reply = model_.rebuttal.arguments[pair.rebuttal];
      const auto [from, to] = items_at(reply.span);
      if (from >= to) link(reply, pair.probability);
      for (std::size_t k = from; k < to; ++k) {
        retold = retold || !quoting_.contains(k);
        if (!quoting_.contains(k) && replies_[k]) link(*replies_[k], pair.probability);
      }
    }
    if (links_.size() == links) {
      // While some comment quotes nothing, an unsure point may be the one that it retells.
      const bool all_placed = quoting_.size() - quoting_.count(none) == items_.size() && !items_.empty();
      if (all_placed || retold || point.status == Status::unanswered) {
        settle(point, false, 1);
        point.left_out = !retold;
      } else {
        point.status = Status::unsure;
      }
    }
    document_.review.arguments.push_back(point);
  }

  void write_replies() {
    for (const auto& reply : replies_) {
      if (reply) taken_[reply->first] = *reply;
    }
    for (const Argument& reply : model_.rebuttal.arguments) {
      if (const auto [from, to] = items_at(reply.span); from >= to) taken_[reply.first] = reply;
    }
    document_.rebuttal.arguments.clear();
    for (const auto& [first, reply] : taken_) document_.rebuttal.arguments.push_back(reply);
    document_.pairs.clear();
    for (const auto& [ends, probability] : links_) {
      const std::size_t reply = std::distance(taken_.begin(), taken_.find(ends.second));
      document_.pairs.push_back({ends.first, reply, probability});
    }
    text::locate_arguments(document_.review);
    text::locate_arguments(document_.rebuttal);
  }

  ArgumentPairs& document_;
  const reviews::Outline& review_;
  const std::vector<LetterItem>& items_;
  std::vector<std::optional<Argument>> replies_;
  std::vector<std::size_t> quoters_;
  std::vector<std::size_t> found_;  // the model's point at each sentence
  const ArgumentPairs model_;
  std::set<std::size_t> quoting_;                                // the items that quote the review
  std::map<std::size_t, Argument> taken_;                        // replies, by first sentence
  std::map<std::pair<std::size_t, std::size_t>, double> links_;  // a point, and a reply's first sentence
};

}  // namespace

void pair_as_written(reviews::Analysis& analysis, const std::vector<LetterItem>& items) {
  ArgumentPairs& document = analysis.document;
  const auto replies = find_replies(analysis, items);
  document.review.arguments.clear();
  document.rebuttal.arguments.clear();
  document.pairs.clear();
  for (std::size_t k = 0; k < items.size(); ++k) {
    document.review.arguments.push_back(sentences_in(document.review, items[k].comment).value());
    settle(document.review.arguments.back(), replies[k].has_value(), items[k].probability);
    if (!replies[k]) continue;
    if (k == 0 || replies[k] != replies[k - 1]) document.rebuttal.arguments.push_back(*replies[k]);
    document.pairs.push_back({k, document.rebuttal.arguments.size() - 1, items[k].probability});
  }
  text::locate_arguments(document.review);
  text::locate_arguments(document.rebuttal);
}

void pair_by_quotation(reviews::Analysis& analysis, const std::vector<LetterItem>& items) {
  Requoter(analysis, items).rewrite();
}

}  // namespace argmine::threads
