// Fields are saved by name, and a missing one gets its default, so a later release opens today's pickles.
#include <nlohmann/json.hpp>

#include "decoding/argument_structure.h"
#include "result.h"

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace argmine {

FIELDS(Span, start, end)
FIELDS(SentenceLabels, action, aspect, polarity, stance)
FIELDS(Argument, span, first, last, text, probability, answered, status, kind, aspect, outcome, open_requests,
       number, left_out, action, stance, refers_to, note, corrected, user_note)
FIELDS(ArgumentPassage, text, sentences, arguments, labels)
FIELDS(ArgumentPair, review, rebuttal, probability, corrected)
FIELDS(LaterNote, note, by_authors, text)
FIELDS(RebuttalPart, span, note, title, general)
FIELDS(CrossReference, sentence, to)
FIELDS(ArgumentPairs, id, model, review, rebuttal, pairs, cross_references, mismatch, reviewer, rating,
       follow_up, parts, later_notes, dismissed, fields)
FIELDS(PointPlace, review, point)
FIELDS(LetterItem, comment, reply, probability)
FIELDS(UnusedText, span, line, text, reason)
FIELDS(Section, heading, span, line, reviews, reason, items, told_by)
FIELDS(Thread, kind, reviews, forum, title, text, split, not_used, groups, notices, limit)
FIELDS(ArgumentUnit, span, head, function, role, probability, restatement, kind, needs_work, corrected,
       user_note)
FIELDS(LeftOut, span, reason)
FIELDS(ArgumentTree, id, model, language, text, units, clear_claim, left_out, user_note, fields)
FIELDS(DiscourseUnit, span, head, relation)
FIELDS(DiscourseNode, first, split, last, nuclearity, relation)
FIELDS(DiscourseTree, id, model, language, text, units, nodes, fields)

namespace python {

FIELDS(Result, thread, argument, discourse)

std::string Result::save() const {
  return nlohmann::json(*this).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Result Result::load(std::string_view saved) {
  auto result = nlohmann::json::parse(saved).get<Result>();
  if (result.argument)
    decoding::complete(*result.argument);  // A unit that was saved without a kind gets one.
  return result;
}

}  // namespace python
}  // namespace argmine
