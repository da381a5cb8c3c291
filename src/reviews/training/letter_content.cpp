#include "reviews/training/letter_content.h"

#include <fmt/format.h>

#include "reviews/threads/sections.h"
#include "reviews/training/misleading.h"
#include "reviews/training/phrases.h"
#include "text/list_marks.h"
#include "text/unicode.h"

namespace argmine::letters {
namespace {

using reviews::Dialogue;
using reviews::Phrases;
using reviews::pick;

std::vector<std::u32string> paragraphs_of(const Dialogue::Rows& rows) {
  std::vector<std::u32string> paragraphs;
  for (const reviews::Script::Row& row : rows) {
    const std::u32string words = text::to_utf32(text::squeeze(row.text));
    if (words.empty()) continue;
    if (paragraphs.empty() || row.breaks > 0) {
      paragraphs.push_back(words);
    } else {
      paragraphs.back() += U" " + words;
    }
  }
  return paragraphs;
}

constexpr std::u32string_view closing_marks = U"”\"’";

bool is_quoted_whole(std::u32string_view words) {
  return words.size() > 60 && std::u32string_view(U"“\"‘").find(words[0]) != std::u32string_view::npos &&
         words.find_last_of(closing_marks) + 40 > words.size();
}

// A comment's paragraphs, then its reply's. Empty where either has no words.
Content item_of(const Dialogue& dialogue, const Dialogue::Answer& answer) {
  const bool quotes = dialogue.labelling == formats::Labelling::quotations;
  if (answer.points.empty() || (!quotes && answer.points.size() > 1)) return {};
  Content item;
  const std::vector<std::u32string> comment =
      paragraphs_of(quotes ? answer.lead : dialogue.point(answer.points[0]));
  bool begun = false;
  for (const std::u32string& words : comment) {
    if (threads::read_address(words).kind != threads::Address::Kind::nobody) continue;
    const bool title =
        !begun && &words != &comment.back() && words.size() < 40 && !text::read_list_mark(words).present();
    item.push_back({title ? Tag::other : begun ? Tag::comment : Tag::comment_start, words, title});
    begun = begun || !title;
  }
  // A rebuttal's reply may retell its question, under a label of its own.
  Dialogue::Rows body = answer.body;
  if (!quotes) {
    std::erase_if(body, [](const auto& row) {
      return row.text.find(U'?') != std::u32string::npos || row.text.starts_with(U'>');
    });
    if (!body.empty()) body.front().text.erase(0, reviews::mark_of(body.front()).size());
  }
  const std::size_t comments = item.size();
  for (const std::u32string& words : paragraphs_of(body))
    item.push_back({item.size() == comments  ? Tag::reply_start
                    : is_quoted_whole(words) ? Tag::revised_text
                                             : Tag::reply,
                    words});
  return begun && item.size() > comments ? item : Content();
}

void as_sole_author(std::u32string& words) {
  using Change = std::pair<std::u32string_view, std::u32string_view>;
  words.insert(0, U" ");
  for (const auto& [from, to] : {Change{U" We are ", U" I am "},
                                 {U" we are ", U" I am "},
                                 {U" We ", U" I "},
                                 {U" we ", U" I "},
                                 {U" our ", U" my "},
                                 {U" Our ", U" My "},
                                 {U" us ", U" me "}}) {
    for (std::size_t at = words.find(from); at != std::u32string::npos; at = words.find(from, at + 1))
      words.replace(at, from.size(), to);
  }
  words.erase(0, 1);
}

class Composer {
 public:
  Composer(std::span<const Dialogue> others, Random& random) : others_(others), random_(random) {}

  Content compose(const Dialogue& first) {
    std::vector<Content> items = gather(first);
    for (Content& item : items) enrich(item);
    drop_and_share_replies(items);
    const bool headed = random_.chance(0.75);
    const std::size_t reviewers = headed ? 1 + random_.below(std::min<std::size_t>(3, items.size() + 1)) : 1;
    open(first, items);
    for (std::size_t k = 0, part = 0; k < items.size(); ++k) {
      const bool after_sharing =
          k > 0 && std::ranges::count(items[k - 1], Tag::sharing_start, &Paragraph::role) > 0;
      if (headed && k * reviewers >= part * items.size() && !after_sharing) start_part(++part);
      if (!after_sharing && random_.chance(subheadings_))
        content_.push_back({Tag::other, Phrases(random_).draw("subheading"), true});
      content_.insert(content_.end(), items[k].begin(), items[k].end());
    }
    close();
    if (random_.chance(0.15)) {
      for (Paragraph& paragraph : content_) {
        if (voice_of(paragraph.role) == Voice::authors) as_sole_author(paragraph.text);
      }
    }
    // A rebuttal that quotes nothing is no letter, and must not be taken for one.
    if (random_.chance(0.02))
      std::erase_if(content_, [](const Paragraph& own) { return voice_of(own.role) == Voice::reviewer; });
    return content_;
  }

 private:
  void say(const char* section, Tag role = Tag::other) {
    content_.push_back({role, Phrases(random_).draw(section)});
  }
  const Dialogue& any_other() { return others_[random_.below(others_.size())]; }

  std::vector<Content> gather(const Dialogue& first) {
    constexpr std::size_t most_items = 12;
    const double brief = pick({0.0, 0.0, 0.0, 0.5, 1.0}, random_);
    std::vector<Content> items;
    for (const Dialogue* source = &first; items.empty() || (items.size() < 5 && random_.chance(0.6));
         source = &any_other()) {
      const Dialogue dialogue = source->answers.empty() || source != &first || random_.chance(brief)
                                    ? reviews::shorten(*source, random_)
                                    : *source;
      const std::size_t from =
          random_.below(1 + dialogue.answers.size() - std::min(most_items, dialogue.answers.size()));
      for (std::size_t a = from; a < dialogue.answers.size() && items.size() < most_items; ++a) {
        if (Content item = item_of(dialogue, dialogue.answers[a]); !item.empty())
          items.push_back(std::move(item));
      }
    }
    return items;
  }

  // Some passage of a manuscript: what another response quotes of its own, or a sentence of a reply.
  std::u32string revised_text() {
    std::u32string words = U"The results are given in the appendix.";
    for (int tries = 0; tries < 12; ++tries) {
      for (const Dialogue::Answer& answer : any_other().answers) {
        for (const std::u32string& paragraph : paragraphs_of(answer.body)) {
          if (is_quoted_whole(paragraph))
            return paragraph.substr(1, paragraph.find_last_of(closing_marks) - 1);
        }
        if (answer.body.size() > 2) words = text::to_utf32(text::squeeze(answer.body[1].text));
      }
    }
    return words.empty() ? U"Text." : words;
  }

  void enrich(Content& item) {
    Phrases phrases(random_);
    if (random_.chance(terse_)) {
      std::erase_if(item, [](const Paragraph& own) { return own.role > Tag::reply_start; });
      item.back().text = phrases.draw("terse");
      return;
    }
    if (random_.chance(lists_)) {
      item.back().text += U" " + phrases.draw("before list");
      const char* mark =
          pick({"{0}. ", "{0}. ", "{0}) ", "({0}) ", "- ", "• ", "({1}) ", "({2}) ", "{2}. "}, random_);
      for (int k = 0, count = pick({2, 2, 3, 4}, random_); k < count; ++k) {
        const std::string number =
            fmt::format(fmt::runtime(mark), k + 1, static_cast<char>('a' + k), static_cast<char>('A' + k));
        item.push_back({Tag::reply,
                        text::to_utf32(number) + (random_.chance(0.3) ? revised_text().substr(0, 200)
                                                                      : Phrases(random_).draw("list item"))});
      }
    }
    if (random_.chance(revised_)) {
      if (random_.chance(0.2)) {
        item.push_back({Tag::reply, phrases.draw("change label")});
      } else if (random_.chance(0.8)) {
        item.back().text += U" " + phrases.draw("before revised text");
      }
      item.push_back(
          {Tag::revised_text, marks_.substr(0, 1) + revised_text() + marks_.substr(marks_.size() / 2)});
    }
  }

  void drop_and_share_replies(std::vector<Content>& items) {
    const double missing = pick({0.0, 0.0, 0.0, 0.15, 0.3}, random_);
    const double placeholders = pick({0.0, 0.0, 0.5, 1.0}, random_);
    const double shared = pick({0.0, 0.0, 0.0, 0.3}, random_);
    const bool skeleton = random_.chance(0.015);
    for (std::size_t k = 0; k < items.size(); ++k) {
      const auto reply_in = [](Content& item) {
        return std::ranges::find(item, Tag::reply_start, &Paragraph::role);
      };
      const auto reply = reply_in(items[k]);
      if (skeleton || random_.chance(missing)) {
        items[k].erase(reply, items[k].end());
        if (skeleton || random_.chance(placeholders))
          items[k].push_back(
              {Tag::placeholder, random_.chance(0.2) ? U"" : Phrases(random_).draw("placeholder")});
      } else if (k + 1 < items.size() && items[k + 1][0].role == Tag::comment_start &&
                 random_.chance(shared)) {
        std::u32string& both = reply_in(items[k + 1])->text;
        if (both.starts_with(U"We ") && reply->text.ends_with(U'.') && random_.chance(0.6)) {
          both.replace(0, both.starts_with(U"We have ") ? 7 : 2,
                       reply->text.substr(0, reply->text.size() - 1) + U" and");
        } else {
          both.insert(
              0, (random_.chance(0.3) ? Phrases(random_).draw("several") + U" " : U"") + reply->text + U" ");
        }
        items[k].erase(reply, items[k].end());
        std::ranges::find(items[k], Tag::comment_start, &Paragraph::role)->role = Tag::sharing_start;
        ++k;
      }
    }
  }

  void open(const Dialogue& first, const std::vector<Content>& items) {
    for (std::size_t left = random_.chance(0.3) ? 1 + random_.below(5) : 0; left > 0; --left)
      say("front matter");
    if (random_.chance(0.3)) {
      say("greeting");
      for (std::size_t left = 1 + random_.below(4); left > 0; --left) {
        if (content_.back().text.ends_with(U'.') && random_.chance(0.6)) {
          content_.back().text += U" " + Phrases(random_).draw("covering note");
        } else {
          say("covering note");
        }
      }
      if (random_.chance(0.5)) sign_off();
    } else if (random_.chance(0.7)) {
      for (const std::u32string& words : paragraphs_of(first.opening))
        content_.push_back({Tag::other, words});
    }
    if (!random_.chance(0.05)) return;
    start_part(1);
    for (const Content& item : items) {
      for (const Paragraph& paragraph : item) {
        if (voice_of(paragraph.role) == Voice::reviewer) content_.push_back({Tag::other, paragraph.text});
      }
    }
    say("front matter");
  }

  void start_part(std::size_t number) {
    Random same({heading_});
    Phrases phrases(same);
    phrases.set("number", number);
    content_.push_back({Tag::heading, phrases.draw("reviewer heading")});
    if (random_.chance(0.1)) say("thanks");
    if (!random_.chance(0.12)) return;
    const std::vector<std::u32string> summary = paragraphs_of(any_other().review);
    content_.push_back(
        {Tag::comment_start, !summary.empty() && summary[0].size() > 100 && summary[0].size() < 900
                                 ? summary[0]
                                 : phrases.draw("praise")});
    say("thanks", Tag::reply_start);
  }

  void sign_off() {
    say("sign-off");
    for (std::size_t left = 1 + random_.below(2); left > 0; --left) say("signature");
  }

  void close() {
    if (random_.chance(0.1)) say("closing");
    if (random_.chance(0.12)) sign_off();
    if (!random_.chance(0.18)) return;
    if (random_.chance(0.6))
      content_.push_back({Tag::other, Phrases(random_).draw("references heading"), true});
    for (std::size_t left = pick({1, 1, 2, 3, 5}, random_); left > 0; --left) say("reference");
  }

  std::span<const Dialogue> others_;
  Random& random_;
  const double terse_ = pick({0.0, 0.0, 0.15, 0.4}, random_);
  const double lists_ = pick({0.0, 0.0, 0.0, 0.2}, random_);
  const double revised_ = pick({0.0, 0.0, 0.0, 0.3}, random_);
  const double subheadings_ = pick({0.0, 0.0, 0.25}, random_);
  const std::u32string marks_ = pick({U"", U"", U"", U"“”", U"\"\"", U"‘’"}, random_);
  const std::uint64_t heading_ = random_.next();
  Content content_;
};

}  // namespace

Content plain_content(const Dialogue& dialogue) {
  Content content;
  for (const std::u32string& words : paragraphs_of(dialogue.opening)) content.push_back({Tag::other, words});
  for (const Dialogue::Answer& answer : dialogue.answers)
    std::ranges::copy(item_of(dialogue, answer), std::back_inserter(content));
  return content;
}

Content varied_content(const Dialogue& dialogue, std::span<const Dialogue> others, Random& random) {
  return Composer(others, random).compose(dialogue);
}

}  // namespace argmine::letters
