#include "reviews/training/invented.h"

#include <fmt/format.h>

#include "reviews/labels/scheme.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

void add_labelled(ArgumentPassage& passage, const std::u32string& lead, const InventedSentence& sentence,
                  const char* gap) {
  if (!passage.text.empty()) passage.text += gap;
  const std::size_t start = text::to_utf32(passage.text).size();
  passage.text += text::to_utf8(lead + sentence.text);
  passage.sentences.push_back({start, start + lead.size() + sentence.text.size()});
  passage.labels.push_back(sentence.labels);
}

}  // namespace

InventedItem invent_item(Random& random) {
  Phrases phrases(random);
  const std::string asking =
      pick({"request", "request", "request", "request", "criticism", "condition"}, random);
  InventedItem item{{phrases.draw(asking), asking == "criticism"
                                               ? SentenceLabels{"evaluative", "", "negative"}
                                               : SentenceLabels{"request"}}};
  const auto say = [&](const char* section, const char* action) {
    item.reply.push_back(
        {phrases.draw(section), {.action = action, .stance = std::string(labels::stance_of(action))}});
  };
  using Move = std::pair<const char*, const char*>;
  const auto [section, action] = pick<Move>({{"done", "done"},
                                             {"done", "done"},
                                             {"done", "done"},
                                             {"terse", "done"},
                                             {"terse", "done"},
                                             {"done anyway", "done"},
                                             {"doubt", "answer"},
                                             {"promise", "by-cr"},
                                             {"promise", "by-cr"},
                                             {"future", "future"},
                                             {"decline", "reject-request"},
                                             {"dispute", "reject-criticism"},
                                             {"explanation", "answer"}},
                                            random);
  if (action == std::string_view("done") && random.chance(0.15))
    item.reply.push_back({phrases.draw("opener")});
  say(section, action);
  if (section == std::string_view("doubt")) say("done", "done");
  return item;
}

formats::PairRecord invent_labelled(Random random) {
  formats::PairRecord record{.labelling = formats::Labelling::standard};
  ArgumentPairs& document = record.document;
  const char* point_mark = pick({"{}. ", "{}) ", "- ", "", "Comment {}: "}, random);
  const char* reply_mark = pick({"{}. ", "{}) ", "", "Response: ", "Reply: "}, random);
  const char* gap = pick({"\n", "\n\n"}, random);
  if (random.chance(0.3))
    add_labelled(document.review, U"", {Phrases(random).draw("praise"), {"evaluative", "", "positive"}}, gap);
  for (std::size_t k = 1, count = 1 + random.below(5); k <= count; ++k) {
    const InventedItem item = invent_item(random);
    const auto mark = [&](const char* pattern) {
      return text::to_utf32(fmt::format(fmt::runtime(pattern), k));
    };
    add_labelled(document.review, mark(point_mark), item.point, gap);
    for (const InventedSentence& sentence : item.reply) {
      const bool first = &sentence == &item.reply.front();
      add_labelled(document.rebuttal, first ? mark(reply_mark) : U"", sentence, first ? gap : " ");
    }
  }
  if (random.chance(0.3))
    add_labelled(document.review, U"", {Phrases(random).draw("pointer"), {"structuring", "none", "none"}},
                 gap);
  return record;
}

}  // namespace argmine::reviews
