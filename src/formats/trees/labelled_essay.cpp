#include "formats/trees/labelled_essay.h"

#include <algorithm>
#include <map>

#include "formats/json_fields.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

std::string letters_of(std::string_view name) {
  std::u32string letters = text::to_utf32(name);
  std::erase_if(letters, [](char32_t c) { return !text::is_letter_or_digit(c); });
  return text::fold(letters);
}

std::optional<bool> read_rating(const Json& item) {
  const std::string rating = letters_of(optional_text(item, "effectiveness").value_or(""));
  if (rating.empty()) return std::nullopt;
  if (rating != "ineffective" && rating != "adequate" && rating != "effective")
    throw bad_input("\"effectiveness\" must be Ineffective, Adequate or Effective, not '{:.40}'", rating);
  return rating == "ineffective";
}

void sort_spans(LabelledEssay& essay) {
  std::ranges::stable_sort(essay.spans, {}, [](const LabelledSpan& own) { return own.span.start; });
}

}  // namespace

UnitKind kind_named(std::string_view name) {
  using enum UnitKind;
  static const std::map<std::string, UnitKind> kinds = {{"none", none},
                                                        {"unannotated", none},
                                                        {"lead", lead},
                                                        {"thesis", thesis},
                                                        {"position", thesis},
                                                        {"reason", reason},
                                                        {"claim", reason},
                                                        {"evidence", evidence},
                                                        {"counterargument", counter_argument},
                                                        {"counterclaim", counter_argument},
                                                        {"rebuttal", rebuttal},
                                                        {"conclusion", conclusion},
                                                        {"concludingstatement", conclusion}};
  const auto found = kinds.find(letters_of(name));
  if (found != kinds.end()) return found->second;
  throw bad_input(
      "the kind '{:.40}' is not lead, thesis, reason, evidence, counter-argument, rebuttal, conclusion or "
      "none",
      name);
}

LabelledEssay essay_from(const Json& record) {
  LabelledEssay essay{record_id(record, ""), "", required_text(record, "text")};
  if (const Json* topic = find_member(record, "topic"))
    essay.topic = topic->is_number() ? topic->dump() : required_text(record, "topic");
  const std::size_t length = text::to_utf32(essay.text).size();
  for_each_item(record, "spans", [&](const Json& item) {
    const Span span{required_index(item, "start"), required_index(item, "end")};
    if (span.end <= span.start || span.end > length) {
      throw bad_input("{} to {} is not a stretch of the text, which has {} characters", span.start, span.end,
                      length);
    }
    const UnitKind kind = kind_named(required_text(item, "kind"));
    if (kind != UnitKind::none) essay.spans.push_back({span, kind, read_rating(item)});
  });
  sort_spans(essay);
  for (std::size_t i = 1; i < essay.spans.size(); ++i) {
    if (essay.spans[i].span.start < essay.spans[i - 1].span.end) {
      throw bad_input("the spans that start at {} and {} overlap", essay.spans[i - 1].span.start,
                      essay.spans[i].span.start);
    }
  }
  return essay;
}

LabelledEssay essay_of(const ArgumentTree& tree) {
  LabelledEssay essay{tree.id, "", tree.text};
  if (!tree.clear_claim) return essay;
  const std::u32string text = text::to_utf32(tree.text);
  for (const ArgumentUnit& unit : tree.units) {
    if (unit.kind == UnitKind::none) continue;
    LabelledSpan* last = essay.spans.empty() ? nullptr : &essay.spans.back();
    if (last != nullptr && last->kind == UnitKind::evidence && unit.kind == last->kind &&
        unit.span.start <= last->span.end + 3 &&
        text::slice(text, {last->span.end, unit.span.start}).find(U"\n\n") == std::u32string_view::npos) {
      last->span.end = unit.span.end;
    } else {
      essay.spans.push_back({unit.span, unit.kind});
    }
  }
  for (const LeftOut& part : tree.left_out) {
    if (part.reason == "lead") essay.spans.push_back({part.span, UnitKind::lead});
  }
  sort_spans(essay);
  return essay;
}

}  // namespace argmine::formats
