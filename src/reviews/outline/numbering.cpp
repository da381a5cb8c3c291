#include "reviews/outline/numbering.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "text/unicode.h"

namespace argmine::reviews {
namespace {

using text::ItemNumber;
using Style = text::ListMark::Style;

struct Item {
  ItemNumber label;  // its kind comes from its heading where the mark has none; its number may be 0
  int list = 0;      // counts the restarts
  int place = 0;     // in its list, from 1
  int overall = 0;   // among all items that are not strengths
  Style style = Style::none;
};

bool names_a_list(char kind) { return kind == 'w' || kind == 'q' || kind == 's' || kind == 'm'; }

// Walks a passage, and keeps track of the heading and the list that it is in.
class ListWalker {
 public:
  // Returns whether the sentence is a heading that starts a new list.
  bool enter(const Sentence& sentence) {
    const bool introduces = sentence.heading || (sentence.last == U':' && sentence.count_words() <= 20);
    if (!introduces || sentence.mark.style == Style::label) return false;
    const char kind = text::heading_kind(text::to_utf32(sentence.plain));
    if (kind == 0 && (sentence.mark.present() || !sentence.mark.heading)) return false;
    kind_ = kind;
    restart_ = true;
    return true;
  }

  Item add(const Sentence& sentence, ItemNumber label) {
    const Style style = sentence.mark.style;
    const bool nested = !restart_ && last_.label.number > 0 && style != last_.style &&
                        style != Style::label && style != Style::number;
    if (nested) {
      Item item = last_;
      item.label.part = label.number;
      return item;
    }
    if (label.kind == 0 || (!names_a_list(label.kind) && kind_ != 0)) label.kind = kind_;
    const bool repeated = label.number > 0 && label.number == last_.label.number && !restart_;
    const bool restarts = restart_ || (label.number > 0 && label.number < last_.label.number);
    const int step = repeated ? 0 : 1;
    last_ = {label, last_.list + (restarts ? 1 : 0), restarts ? 1 : last_.place + step,
             last_.overall + (label.kind == 's' ? 0 : step), style};
    restart_ = false;
    return last_;
  }

 private:
  Item last_;
  char kind_ = 0;
  bool restart_ = true;
};

// Keeps the items that pass, unless none does.
bool narrow(std::vector<const Item*>& items, const std::function<bool(const Item&)>& passes) {
  if (std::ranges::none_of(items, [&](const Item* item) { return passes(*item); })) return false;
  std::erase_if(items, [&](const Item* item) { return !passes(*item); });
  return true;
}

class Resolver {
 public:
  Resolver(const std::vector<Item>& items, const std::vector<std::vector<Item>>& citations) : items_(items) {
    int highest_cited = 0;
    for (const auto& group : citations) {
      for (const Item& citation : group) {
        if (citation.label.kind == 'q') highest_cited = std::max(highest_cited, citation.label.number);
        q_is_a_list_ = q_is_a_list_ || citation.label.kind == 'w' || citation.label.kind == 'm';
        cited_lists_ = std::max(cited_lists_, citation.list);
      }
    }
    // Many authors number every point Q1, Q2, ..., whatever the review calls it.
    const auto questions =
        std::ranges::count_if(items, [](const Item& item) { return item.label.kind == 'q'; });
    q_is_a_list_ = q_is_a_list_ || highest_cited <= questions;
    for (const Item& item : items) {
      if (item.label.kind != 's' && (lists_.empty() || lists_.back() != item.list))
        lists_.push_back(item.list);
    }
  }

  void resolve(const Item& citation, std::vector<Numbering::Match>& matches) const {
    const ItemNumber label = citation.label;
    std::vector<const Item*> found;
    for (const Item& item : items_) {
      if ((item.label.number > 0 ? item.label.number : item.place) == label.number) found.push_back(&item);
    }
    const bool names = names_a_list(label.kind) && (label.kind != 'q' || q_is_a_list_);
    const bool named =
        names && narrow(found, [&](const Item& item) { return item.label.kind == label.kind; });
    if (!named) {
      narrow(found, [&](const Item& item) { return item.label.kind != 's'; });
      narrow(found, [&](const Item& item) { return item.label.number > 0; });
      if (cited_lists_ > 1 && std::cmp_equal(cited_lists_, lists_.size()) && citation.list > 0) {
        narrow(found, [&](const Item& item) { return item.list == lists_[citation.list - 1]; });
      }
    }
    if (label.part > 0) narrow(found, [&](const Item& item) { return item.label.part == label.part; });

    const bool ambiguous = !found.empty() && found.front()->list != found.back()->list;
    for (const Item* item : found) {
      Numbering::Match& match = matches[item - items_.data()];
      (item->label.number > 0 || named ? match.written : match.counted) = ambiguous ? 0.5F : 1.0F;
      match.named = named || (label.kind == 'c' && item->label.number > 0 && !ambiguous);
    }
    for (std::size_t i = 0; i < items_.size() && !named; ++i) {
      if (items_[i].overall == label.number && items_[i].label.kind != 's') matches[i].counted = 1;
    }
  }

 private:
  const std::vector<Item>& items_;
  std::vector<int> lists_;
  int cited_lists_ = 0;
  bool q_is_a_list_ = false;
};

}  // namespace

Numbering::Numbering(const Outline& review, const Outline& rebuttal, const std::vector<Role>& roles) {
  std::vector<Item> items;
  ListWalker review_lists;
  std::size_t current = none;
  for (const Sentence& sentence : review) {
    if (review_lists.enter(sentence)) {
      current = none;
    } else if (sentence.mark.present()) {
      current = items.size();
      items.push_back(review_lists.add(
          sentence, sentence.mark.numbers.empty() ? ItemNumber() : sentence.mark.numbers[0]));
    }
    item_of_.push_back(current);
  }

  std::vector<std::vector<Item>> citations;
  ListWalker rebuttal_lists;
  bool awaits_answer = false;
  current = none;
  for (const Sentence& sentence : rebuttal) {
    std::vector<Item> cited;
    if (rebuttal_lists.enter(sentence) && sentence.mark.numbers.empty()) current = none;
    // "A2" under "W1 & Q2" answers what that line cites, whatever its own number.
    const bool answer = !sentence.mark.numbers.empty() && sentence.mark.numbers[0].kind == 'a';
    if (!(answer && awaits_answer)) {
      for (const ItemNumber& number : sentence.mark.numbers)
        cited.push_back(rebuttal_lists.add(sentence, number));
    }
    if (sentence.mark.style == Style::label) awaits_answer = !answer;
    if (sentence.mark.numbers.empty() &&
        (sentence.breaks > 0 || rebuttal.back().paragraph == 0 || sentence.mark.present())) {
      for (const ItemNumber& number : text::cited_items(text::to_utf32(sentence.plain).substr(0, 80)))
        cited.push_back({number});
    }
    if (!cited.empty()) {
      current = citations.size();
      citations.push_back(std::move(cited));
    }
    citation_of_.push_back(current);
    if (roles[citation_of_.size() - 1] == Role::placeholder) current = none;
  }

  const Resolver resolver(items, citations);
  for (const auto& group : citations) {
    matches_.emplace_back(items.size());
    for (const Item& citation : group) resolver.resolve(citation, matches_.back());
  }
}

Numbering::Match Numbering::match(std::size_t review_sentence, std::size_t rebuttal_sentence) const {
  const std::size_t item = item_of_[review_sentence];
  const std::size_t citation = citation_of_[rebuttal_sentence];
  return item == none || citation == none ? Match() : matches_[citation][item];
}

}  // namespace argmine::reviews
