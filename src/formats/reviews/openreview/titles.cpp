#include "formats/reviews/openreview/titles.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/spelling.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using text::Pattern;

std::u32string start_of_note(const std::string& words, std::size_t length) {
  return text::to_utf32(words).substr(0, length);
}

// 0 for a word that is no small number.
int small_number(const std::string& word) {
  static const std::vector<std::set<std::string>> spellings = {{"i", "one", "first", "1st"},
                                                               {"ii", "two", "second", "2nd"},
                                                               {"iii", "three", "third", "3rd"},
                                                               {"iv", "four", "fourth", "4th"},
                                                               {"v", "five", "fifth", "5th"},
                                                               {"vi", "six", "sixth", "6th"},
                                                               {"vii"},
                                                               {"viii"},
                                                               {"ix"},
                                                               {"x"}};
  if (!word.empty() && word.size() <= 2 && std::ranges::all_of(word, text::is_digit)) return std::stoi(word);
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    if (spellings[i].contains(ascii_lower(word))) return static_cast<int>(i) + 1;
  }
  return 0;
}

// OpenReview's ids are four letters and digits. Most could be no word.
bool is_plainly_an_id(const std::string& word) {
  static const Pattern id(R"(^(?-i:(?![A-Z]?[a-z]+$|[A-Z]+s?$|\d+$)[A-Za-z0-9]{4})$)");
  return id.find(word).has_value();
}

// Each word with whether it stands where a reviewer's id would: after "Reviewer", or in a list after that.
std::vector<std::pair<std::string, bool>> title_words(std::u32string rest,
                                                      const std::vector<std::string>& ids) {
  static const Pattern word(R"((?<![a-z0-9])(?:((?:anon)?reviewers?|referees?|rev\b\.?|(?-i:R)(?=#?\d\d?\b)|)"
                            R"((?-i:R)(?=[-_#]))[\s_#:-]*(?:no\.\s*)?)?([a-z0-9]+))");
  static const Pattern joint(R"(^(?:['’]s)?(?:[\s,&/+#]|\band\b)*$)");
  static const Pattern fraction(R"(^\s*(?:/|of)\s*\d)");
  std::vector<std::pair<std::string, bool>> words;
  bool listing = false;
  while (const auto match = word.find(rest)) {
    const std::string found = match->groups[2];
    const bool joined = joint.find(std::u32string_view(rest).substr(0, match->span.start)).has_value();
    rest.erase(0, match->span.end);
    if (ascii_lower(found) == "and" && joined) continue;
    // In "Reviewer 3, 1/2" the list has ended.
    const bool placed = !match->groups[1].empty() || (listing && joined && !fraction.find(rest));
    words.emplace_back(found, placed);
    listing =
        placed && (small_number(found) > 0 || is_plainly_an_id(found) || std::ranges::count(ids, found) > 0);
  }
  return words;
}

struct StatedPart {
  int number = 0;  // 0 where the note states none
  int of = 0;
};

StatedPart stated_part(const ForumNote& note) {
  static const Pattern fraction(R"((?<![\w./])(\d{1,2})\s*(?:/|of)\s*(\d{1,2}|n)(?![\w/]))");
  static const Pattern named(
      R"(\b(?:part|pt)\b\W{0,3}(\w+)(?:\s*(?:/|of)\s*(\w+))?|\bpart(\d)|[(\[](\d)[)\]]\s*$|)"
      R"(\b(first|second|third|1st|2nd|3rd) part\b)");
  static const Pattern opening(R"(^\W*(?:(?:response|reply|rebuttal|continued)\b[^.\n]{0,40}?)?)"
                               R"((?:[(\[]\d{1,2}/\d{1,2}[)\]]|\bpart \w+(?:(?:/| of )\d+)?))");
  const auto lead = opening.find(start_of_note(note.text, 80));
  for (const auto& words : {start_of_note(note.title, 300), text::to_utf32(lead ? lead->groups[0] : "")}) {
    if (const auto match = fraction.find(words)) {
      const StatedPart part{small_number(match->groups[1]), small_number(match->groups[2])};
      if (part.of == 0 || part.number <= part.of) return part;
    }
    const auto match = named.find(words);
    if (!match) continue;
    const std::string name =
        ascii_lower(match->groups[1] + match->groups[3] + match->groups[4] + match->groups[5]);
    if (name.size() == 1 && name[0] >= 'a' && name[0] <= 'd') return {name[0] - 'a' + 1};
    if (const int number = small_number(name); number > 0) return {number, small_number(match->groups[2])};
  }
  return {};
}

// People often leave the first part or the last without a number.
void number_bare_parts(const std::vector<ForumNote>& notes, std::vector<StatedPart>& parts) {
  static const Pattern continued(R"(\b(?:continued|continuation|cont(?:['’.]?d)?)\b)");
  if (std::ranges::count(parts, 1, &StatedPart::number) == 0 &&
      std::ranges::count(parts, 2, &StatedPart::number) > 0) {
    const auto first = std::ranges::find(parts, 0, &StatedPart::number);
    if (first != parts.end()) first->number = 1;
  }
  std::set<int> stated;
  for (const StatedPart& part : parts) stated.insert(part.number);
  for (std::size_t i = 1; i < notes.size(); ++i) {
    if (parts[i].number > 0 || parts[i - 1].number == 0 || stated.contains(parts[i - 1].number + 1)) continue;
    if (notes[i].parent == notes[i - 1].id || continued.find(start_of_note(notes[i].title, 300)) ||
        continued.find(start_of_note(notes[i].text, 20)))
      parts[i].number = parts[i - 1].number + 1;
  }
}

void notice_missing_part(const std::map<int, ForumNote>& round, int announced,
                         std::vector<std::string>& notices) {
  if (round.empty()) return;
  const auto& [last, note] = *round.rbegin();
  int missing = 1;
  while (round.contains(missing)) ++missing;
  if (std::ssize(round) < announced) {
    notices.push_back(fmt::format("note {} is one of {} parts, and the forum has only {}",
                                  round.begin()->second.id, announced, round.size()));
  } else if (missing < last || (last == 1 && announced == 0)) {
    notices.push_back(
        fmt::format("note {} is part {} of a reply, and the forum has no part {}", note.id, last, missing));
  }
}

}  // namespace

TitleAddress read_title_address(const std::string& title, const std::vector<std::string>& ids) {
  static const Pattern to_all(
      R"(\b(?:all|every|other) (?:of )?(?:the )?(?:\w+ )?(?:reviewer|referee)|\beveryone\b|)"
      R"(\bto all\W*$|\b(?:general|global|overall) \w+ (?:and|&|\+) )");
  static const Pattern general(R"(\b(?:general|global|common|overall)\b)");
  static const Pattern ordinal(
      R"(\b(first|second|third|fourth|fifth|sixth|\d(?:st|nd|rd|th)) (?:reviewer|referee)\b)");
  const std::u32string start = start_of_note(title, 300);
  if (to_all.find(start)) return {.to_all = true};
  auto words = title_words(start, ids);
  if (const auto match = ordinal.find(start)) words.emplace_back(match->groups[1], true);
  TitleAddress address;
  std::set<std::size_t> named;
  for (const auto& [word, placed] : words) {
    const int number = placed ? small_number(word) : 0;
    const std::string wanted = number > 0 ? std::to_string(number) : ascii_lower(word);
    bool known = false;
    for (std::size_t r = 0; r < ids.size(); ++r) {
      if (ascii_lower(ids[r]) != wanted) continue;
      // Away from the word "Reviewer", an id that could be a word must at least have its own capitals.
      const bool bare = is_plainly_an_id(ids[r]) || (word == ids[r] && word.size() == 4 && word != wanted);
      if (!placed && !bare) continue;
      named.insert(r);
      known = true;
    }
    if (!known && placed && (number > 0 || is_plainly_an_id(word)))
      address.unknown.push_back(number > 0 ? wanted : word);
  }
  address.reviews.assign(named.begin(), named.end());
  address.to_all = named.empty() && address.unknown.empty() && general.find(start);
  return address;
}

// Numbered parts trade places among themselves, and a number that comes again starts another round of
// replies.
void order_parts(std::vector<ForumNote>& notes, std::vector<std::string>& notices) {
  std::vector<StatedPart> parts;
  parts.reserve(notes.size());
  for (const ForumNote& note : notes) parts.push_back(stated_part(note));
  number_bare_parts(notes, parts);
  for (std::size_t i = 0; i < notes.size();) {
    std::map<int, ForumNote> round;
    std::vector<std::size_t> slots;
    int announced = 0;
    for (; i < notes.size() && !round.contains(parts[i].number); ++i) {
      if (parts[i].number == 0) continue;
      round[parts[i].number] = std::move(notes[i]);
      slots.push_back(i);
      announced = std::max(announced, parts[i].of);
    }
    notice_missing_part(round, announced, notices);
    auto slot = slots.begin();
    for (auto& [number, note] : round) notes[*slot++] = std::move(note);
  }
}

}  // namespace argmine::formats
