#include "reviews/training/misleading.h"

#include <fmt/format.h>

#include <functional>

#include "reviews/outline/topics.h"
#include "reviews/training/invented.h"
#include "reviews/training/rewrites.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

using Answer = Dialogue::Answer;

// One of the same corpus, or it would be too easy to tell. Null where there is none.
const Dialogue* stranger_to(const Dialogue& own, std::span<const Dialogue> others, Random& random) {
  for (int tries = 0; tries < 50 && !others.empty(); ++tries) {
    const Dialogue& other = others[random.below(others.size())];
    if (other.submission != own.submission && other.labelling == own.labelling && !other.answers.empty())
      return &other;
  }
  return nullptr;
}

void set_mark(Script::Row& row, const std::u32string& mark) {
  row.text.replace(0, mark_of(row).size(), mark);
}

void drop_quotations(Dialogue& dialogue) {
  for (Answer& answer : dialogue.answers) {
    if (!answer.lead.empty())
      answer.body.front().breaks = std::max(answer.body.front().breaks, answer.lead.front().breaks);
    answer.lead.clear();
  }
  if (dialogue.labelling != formats::Labelling::quotations) return;
  // Their points may well be in the decision, in other words.
  std::erase_if(dialogue.answers, [](const Answer& answer) { return answer.points.empty(); });
  dialogue.closing.clear();
}

// Between the paragraphs that a response quotes, the rest are mostly points too, though they have no label.
void drop_unquoted(Dialogue& dialogue) {
  constexpr std::size_t longest_heading = 80;
  const auto is_point = [](const Script::Row& row) { return row.argument != Script::outside; };
  Dialogue::Rows kept;
  bool begun = false;
  for (auto first = dialogue.review.begin(), end = first; first != dialogue.review.end(); first = end) {
    end =
        std::find_if(first + 1, dialogue.review.end(), [](const Script::Row& row) { return row.breaks > 0; });
    const bool quoted = std::any_of(first, end, is_point);
    begun = begun || quoted;
    if (quoted || !begun || (first + 1 == end && first->text.size() < longest_heading) ||
        first->text.ends_with(U':'))
      kept.insert(kept.end(), first, end);
  }
  dialogue.review = std::move(kept);
}

// The sentence of the reply that has most to do with the point, and perhaps the one after it.
Dialogue::Rows gist_of(const Dialogue::Rows& reply, const Dialogue::Rows& point, Random& random) {
  std::vector<std::string> texts(1);
  for (const Script::Row& row : point) texts[0] += text::to_utf8(row.text) + " ";
  for (const Script::Row& row : reply) texts.push_back(text::to_utf8(row.text));
  const std::vector<Terms> topics = weigh_topics(texts);
  const auto best =
      reply.begin() + (std::ranges::max_element(topics.begin() + 1, topics.end(), {},
                                                [&](const Terms& own) { return cosine(own, topics[0]); }) -
                       topics.begin() - 1);
  return {best, best + (best + 1 != reply.end() && random.chance(0.3) ? 2 : 1)};
}

// What reviews end with: slips that one reply answers, a polite condition, or a pointer that is no point.
void add_endings(Dialogue& dialogue, Random& random) {
  int argument = 1000;
  if (random.chance(0.1)) {
    Answer answer{{}, {{Phrases(random).draw("slips fixed"), 2}}};
    for (std::size_t left = 2 + random.below(2); left > 0; --left) {
      dialogue.review.push_back({Phrases(random).draw("slip"), 1, ++argument});
      answer.points.push_back(argument);
    }
    dialogue.answers.push_back(answer);
  }
  if (random.chance(0.12)) dialogue.review.push_back({Phrases(random).draw("condition"), 2, ++argument});
  if (random.chance(0.12)) {
    if (random.chance(0.6))
      dialogue.review.push_back({pick({U"Questions", U"Questions:", U"## Questions"}, random), 2});
    dialogue.review.push_back({Phrases(random).draw("pointer"), pick({1, 2}, random)});
  }
}

void number_points_afresh(Dialogue& dialogue, Random& random) {
  const char* pattern = pick({"{}. ", "{}. ", "{}) ", "({}) "}, random);
  int number = 0;
  int previous = Script::outside;
  for (Script::Row& row : dialogue.review) {
    if (std::exchange(previous, row.argument) == row.argument || row.argument == Script::outside) continue;
    set_mark(row, text::to_utf32(fmt::format(fmt::runtime(pattern), ++number)));
    row.breaks = std::max(row.breaks, 1);
  }
}

void copy_numbers(Dialogue& dialogue) {
  for (Answer& answer : dialogue.answers) {
    if (answer.points.size() != 1 || !answer.lead.empty()) continue;
    const Dialogue::Rows point = dialogue.point(answer.points[0]);
    // A run of quoted paragraphs may open with a heading, and then the reply has no number.
    if (!point.empty()) set_mark(answer.body.front(), mark_of(point.front()));
  }
}

// What takes an answer's place. `none` is text that is no reply at all.
enum class Fate { kept, terse, deleted, foreign, none };

std::vector<Fate> replace_answers(Dialogue& dialogue, std::span<const Dialogue> donors,
                                  const std::function<Fate()>& choose, Random& random) {
  std::vector<Fate> fates;
  const Dialogue* donor = stranger_to(dialogue, donors, random);
  std::vector<Answer> answers;
  for (Answer& answer : dialogue.answers) {
    Fate fate = answer.points.empty() ? Fate::kept : choose();
    if (fate == Fate::foreign && donor == nullptr) fate = Fate::deleted;
    if (fate == Fate::deleted) continue;
    const Script::Row first = answer.body.front();
    if (fate == Fate::foreign) {
      answer.body = donor->answers[random.below(donor->answers.size())].body;
    } else if (fate != Fate::kept) {
      answer.body = {
          {Phrases(random).draw(fate == Fate::terse ? "terse" : pick({"thanks", "placeholder"}, random))}};
    }
    if (fate != Fate::kept) {
      set_mark(answer.body.front(), mark_of(first));
      answer.body.front().breaks = first.breaks;
    }
    answers.push_back(std::move(answer));
    fates.push_back(fate);
  }
  dialogue.answers = std::move(answers);
  return fates;
}

// This comes last, so that whatever stands in for an answer is numbered as that would be.
Example unlink(Script script, const std::vector<Fate>& fates, Layout layout) {
  std::erase_if(script.links, [&](const auto& link) { return fates[link.second] >= Fate::foreign; });
  for (Script::Row& row : script.rows[rebuttal_side]) {
    if (row.argument != Script::outside && fates[row.argument] == Fate::none) row.argument = Script::outside;
  }
  Example example = render(script, layout);
  if (script.links.empty() && std::ranges::count(fates, Fate::foreign) > 1)
    example.mismatch = Mismatch::unrelated;
  return example;
}

// The review in the rebuttal's place, and either the rebuttal in the review's or the review in both.
Example mix_up(const Dialogue& dialogue, Mismatch mismatch) {
  Script script = dialogue.script();
  script.links.clear();
  auto& [review, rebuttal] = script.rows;
  if (mismatch == Mismatch::same) rebuttal = review;
  for (Script::Row& row : rebuttal) row = {row.text, row.breaks};
  if (mismatch == Mismatch::swapped) {
    for (Script::Row& row : review) row = {row.text, row.breaks};
    std::swap(review, rebuttal);
  }
  Example example = render(script, Layout::running);
  example.mismatch = mismatch;
  return example;
}

}  // namespace

Dialogue shorten(const Dialogue& whole, Random& random) {
  Dialogue brief{};
  brief.submission = whole.submission;
  const int gap = pick({1, 2}, random);
  const auto add = [&](Dialogue::Rows point, Dialogue::Rows reply) {
    const int argument = static_cast<int>(brief.answers.size());
    for (Dialogue::Rows* rows : {&point, &reply}) {
      for (Script::Row& row : *rows)
        row = {text::to_utf32(text::squeeze(row.text.substr(mark_of(row).size()))), 0, argument};
      rows->front().breaks = gap;
    }
    brief.review.insert(brief.review.end(), point.begin(), point.end());
    brief.answers.push_back({{}, reply, {argument}});
  };
  const double invented = pick({0.0, 0.0, 0.3, 0.7}, random);
  std::size_t next = random.below(1 + whole.answers.size() / 2);
  for (std::size_t left = 1 + random.below(6); left > 0; --left) {
    while (next < whole.answers.size() && whole.answers[next].points.size() != 1) ++next;
    if (next == whole.answers.size() && !brief.answers.empty() && invented == 0) break;
    if (next == whole.answers.size() || random.chance(invented)) {
      const InventedItem item = invent_item(random);
      Dialogue::Rows reply;
      for (const InventedSentence& sentence : item.reply) reply.push_back({sentence.text});
      add({{item.point.text}}, reply);
      continue;
    }
    const Answer& answer = whole.answers[next++];
    const Dialogue::Rows reply = gist_of(answer.body, whole.point(answer.points[0]), random);
    add(gist_of(whole.point(answer.points[0]), reply, random), reply);
  }
  if (random.chance(0.2))
    brief.review.insert(brief.review.begin(),
                        {pick({U"Comments:", U"Weaknesses:", U"Questions", U"Main points"}, random), 2});
  return brief;
}

Example mislead(Dialogue dialogue, std::span<const Dialogue> others, Random& random) {
  if (dialogue.answers.empty()) return render(dialogue.script(), Layout::running);
  const bool brief = random.chance(dialogue.labelling == formats::Labelling::quotations ? 0.2 : 0.35);
  std::vector<Dialogue> brief_donor;
  if (brief) {
    if (const Dialogue* donor = stranger_to(dialogue, others, random))
      brief_donor = {shorten(*donor, random)};
    // A reply that fits any point would be no foreign one.
    for (Dialogue& donor : brief_donor)
      std::erase_if(donor.answers, [](const Answer& answer) { return answer.body.front().text.size() < 35; });
    others = brief_donor;
    dialogue = shorten(dialogue, random);
  }
  if (random.chance(0.05)) return mix_up(dialogue, pick({Mismatch::swapped, Mismatch::same}, random));
  if (!brief && random.chance(dialogue.labelling == formats::Labelling::quotations ? 0.07 : 0.3))
    return exchange_rebuttal(std::move(dialogue), others, random);

  if (dialogue.labelling == formats::Labelling::quotations) drop_unquoted(dialogue);
  const bool bare = brief || random.chance(0.72);
  if (bare) drop_quotations(dialogue);
  add_endings(dialogue, random);
  enum class Numbers { as_they_are, copied, cited };
  const Numbers numbers =
      !bare ? Numbers::as_they_are
      : brief
          ? pick({Numbers::as_they_are, Numbers::copied, Numbers::copied, Numbers::copied, Numbers::cited},
                 random)
          : pick({Numbers::as_they_are, Numbers::as_they_are, Numbers::as_they_are, Numbers::copied,
                  Numbers::copied, Numbers::cited},
                 random);
  if (brief ? numbers == Numbers::copied || random.chance(0.5)
            : numbers == Numbers::copied && random.chance(0.3))
    number_points_afresh(dialogue, random);
  if (numbers == Numbers::copied) copy_numbers(dialogue);

  const double lost = brief && random.chance(0.1) ? 1 : pick({0.0, 0.15, 0.25, 0.25, 0.4}, random);
  const double foreign = lost == 1                         ? 1
                         : numbers == Numbers::as_they_are ? pick({0.0, 0.0, 0.5}, random)
                                                           : pick({0.0, 0.7, 1.0}, random);
  // Only a number or a quotation says what "Done." answers.
  const double terse = numbers == Numbers::as_they_are && bare ? 0 : pick({0.0, 0.0, 0.2}, random);
  const bool shuffled = random.chance(numbers == Numbers::cited ? 0.5 : 0.05);
  if (shuffled) random.shuffle(dialogue.answers);
  const std::vector<Fate> fates = replace_answers(
      dialogue, others,
      [&] {
        if (!random.chance(lost)) return random.chance(terse) ? Fate::terse : Fate::kept;
        return random.chance(foreign) ? Fate::foreign : random.chance(0.2) ? Fate::none : Fate::deleted;
      },
      random);
  Script script = dialogue.script();
  if (numbers == Numbers::cited) number_as_today(script, random, shuffled);
  return unlink(std::move(script), fates, Layout::running);
}

Example ignore_some(Dialogue dialogue, std::span<const Dialogue> others, Random& random) {
  drop_quotations(dialogue);
  if (!others.empty()) copy_numbers(dialogue);
  const std::vector<Fate> fates = replace_answers(
      dialogue, others, [&] { return random.chance(0.25) ? Fate::foreign : Fate::kept; }, random);
  return unlink(dialogue.script(), fates, Layout::running);
}

Example exchange_rebuttal(Dialogue dialogue, std::span<const Dialogue> others, Random& random) {
  const Dialogue* donor = stranger_to(dialogue, others, random);
  Script script = donor == nullptr ? Script() : donor->script();
  script.rows[review_side] = std::move(dialogue.review);
  script.links.clear();
  Example example = render(script, Layout::running);
  example.mismatch = Mismatch::unrelated;
  return example;
}

}  // namespace argmine::reviews
