#include "formats/documents/word/lists.h"

#include <algorithm>

#include "text/unicode.h"

namespace argmine::formats::word {
namespace {

int level_number(Node node) { return std::clamp(node.attribute("w:ilvl").as_int(), 0, 8); }

int first_count(Node start) { return std::clamp(start.attribute("w:val").as_int(1), 0, 1'000'000); }

std::string spell_count(int count, const std::string& format) {
  if (format == "none" || format == "bullet") return "";
  if (format == "decimalZero") return fmt::format("{:02}", count);
  if (format == "lowerRoman" || format == "upperRoman")
    return list_number(count, format[0] == 'l' ? 'i' : 'I');
  if ((format != "lowerLetter" && format != "upperLetter") || count < 1 || count > 780)
    return std::to_string(count);
  // After z come aa and bb.
  std::string letters((count + 25) / 26,
                      static_cast<char>((format[0] == 'l' ? 'a' : 'A') + (count - 1) % 26));
  return letters;
}

}  // namespace

PartReader::Take Lists::open(std::string_view name) {
  return name == "w:abstractNum" || name == "w:num" ? Take::whole : Take::skip;
}

Lists::Level Lists::read_level(Node level) {
  return {.format = std::string(value_of(level, "w:numFmt").substr(0, 40)),
          .pattern = text::to_utf32(value_of(level, "w:lvlText")).substr(0, 100),
          .style_id = std::string(value_of(level, "w:pStyle")),
          .start = first_count(level.child("w:start")),
          .restarts_below = level.child("w:lvlRestart").attribute("w:val").as_int(9),
          .all_decimal = level.child("w:isLgl") && level.child("w:isLgl").attribute("w:val").as_bool(true)};
}

void Lists::take(Node element) {
  if (std::string_view(element.name()) == "w:num") {
    List& list = lists_[element.attribute("w:numId").as_int()];
    list.rules = element.child("w:abstractNumId").attribute("w:val").as_int();
    for (const Node change : element.children("w:lvlOverride")) {
      if (const Node level = change.child("w:lvl")) list.levels[level_number(change)] = read_level(level);
      if (const Node start = change.child("w:startOverride"))
        list.restarts[level_number(change)] = first_count(start);
    }
  } else {
    const int id = element.attribute("w:abstractNumId").as_int();
    for (const Node level : element.children("w:lvl"))
      rules_[id].levels[level_number(level)] = read_level(level);
    rules_[id].borrows = value_of(element, "w:numStyleLink").substr(0, 255);
    if (const std::string_view style = value_of(element, "w:styleLink"); !style.empty())
      lenders_[std::string(style)] = id;
  }
  check_definition_count(std::max({lists_.size(), rules_.size(), lenders_.size()}));
}

Lists::Rules& Lists::rules_of(const List& list) {
  const auto lender = lenders_.find(rules_[list.rules].borrows);
  return rules_[lender == lenders_.end() ? list.rules : lender->second];
}

std::u32string Lists::next_mark(const ParagraphFormat& paragraph, bool has_words) {
  // List 0 takes a paragraph out of its style's list.
  if (paragraph.list.value_or(0) == 0 || !lists_.contains(*paragraph.list)) return U"";
  List& list = lists_.at(*paragraph.list);
  Rules& rules = rules_of(list);
  const auto rule_at = [&](int level) -> const Level& {
    static const Level missing;
    return list.levels.contains(level)    ? list.levels.at(level)
           : rules.levels.contains(level) ? rules.levels.at(level)
                                          : missing;
  };
  int level = std::clamp(paragraph.level.value_or(0), 0, 8);
  for (const auto& [number, rule] : rules.levels) {
    if (!paragraph.level && !rule.style_id.empty() && rule.style_id == paragraph.style_id) level = number;
  }

  std::map<int, int>& counts = rules.counts;
  const Level& rule = rule_at(level);
  if (const auto restart = list.restarts.extract(level)) {
    counts[level] = restart.mapped();
  } else {
    counts[level] = counts.contains(level) ? counts[level] + 1 : rule.start;
  }
  std::erase_if(counts, [&](const auto& deeper) {
    return deeper.first > level && level < rule_at(deeper.first).restarts_below;
  });
  if (!has_words) return U"";
  // pandoc indents an item's later paragraphs with a blank bullet.
  if (rule.format == "bullet") return rule.pattern == U" " ? U"" : U"-";

  std::u32string mark;
  for (std::size_t i = 0; i < rule.pattern.size(); ++i) {
    // The string's own end is a character that may be read.
    const int outer = static_cast<int>(rule.pattern[i + 1]) - '1';
    if (rule.pattern[i] != U'%' || outer < 0 || outer > 8) {
      mark += shown_sign(rule.pattern[i], SymbolFont::none);
      continue;
    }
    ++i;
    if (outer > level) continue;
    const int count = counts.try_emplace(outer, rule_at(outer).start).first->second;
    mark += text::to_utf32(spell_count(count, rule.all_decimal ? "" : rule_at(outer).format));
  }
  return mark;
}

}  // namespace argmine::formats::word
