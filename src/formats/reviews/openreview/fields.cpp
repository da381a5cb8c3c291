#include "formats/reviews/openreview/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using text::Pattern;

constexpr std::size_t longest_field_name = 500;
constexpr std::size_t longest_short_answer = 300;
constexpr std::size_t longest_choice = 700;

bool is_one_line(const NoteField& field, std::size_t longest) {
  return field.text.size() <= longest && field.text.find_first_of("\r\n") == std::string::npos;
}

bool is_bookkeeping(const NoteField& field) {
  static const Pattern name(
      "^(title|pdf|venue|venueid|_bibtex|paperhash)$|(^|_)conduct($|_)|acknowledg|confirm|certif|consent");
  static const Pattern nothing(R"(^\W*(n/?a|none|no|yes|nil)?\W*$)");
  return field.key.size() > longest_field_name || name.find(field.key) ||
         (field.text.size() < 12 && nothing.find(field.text));
}

// "4: You are confident ...", "3 good". Not "1: The proof ... 2: The table ...".
bool is_numbered_choice(const NoteField& field) {
  static const Pattern choice(
      R"(^[-+]?\d+(\.\d+)?(\s*[:=–-]\s(?!.*\s2\s*[:=–-]\s)|\s+\S+$|\s*\([^()]*\)\W*$))");
  return is_one_line(field, longest_choice) && choice.find(field.text);
}

// The question is about the reviewer or the procedure, or asks for a mark.
bool asks_for_a_choice(const std::string& key) {
  static const Pattern mark(
      "(?<![a-z])(rating|confidence|scores?|recommendation|assessment|experience|flag|expertise|award|"
      "familiarity|thoroughness|compliance|policy|disclosure|declaration|pledge|attestation|agreement|"
      "conflicts?|anonymity|nominat\\w*|willing\\w*|knowledge_of|llm_us\\w+|ai_us\\w+|use_of_(llms?|ai))"
      "(?![a-z])|paper_type|type_of_|first_time|^track$|^(needs_)?ethics_review");
  static const Pattern reason("justif|expla|reason|comment|detail");
  return mark.find(key) && !reason.find(key);
}

// Sentences that forms offer: grades with their definitions, what reviewers declare of themselves, and
// assent.
bool is_worded_as_choice(const std::string& answer) {
  static const Pattern grade(
      R"(^(?:\([a-e]\)\s(?!.*\([b-f]\))|(?:(?:very|strong(?:ly)?|weak(?:ly)?|borderline|clear|lean(?:ing)?) )?)"
      R"((?:excellent|outstanding|good|fair|poor|average|adequate|high|medium|moderate|low|accept|reject|)"
      R"(agree|disagree|neutral|borderline|(?:major|minor) revisions?)\s*(?::|\(|\s[–—-]\s)))");
  static const Pattern declaration(
      R"(^(?:yes\W+|no\W+)?(?:I|the reviewer) (?:(?:hereby|do|did|have|has|am|is|will|not) )*)"
      R"((?:(?:confirm|certify|acknowledge|affirm|declare|consent|pledge|attest|abide|adhered?|complied|)"
      R"(comply|published|an expert|agree to|know (?:much|little|nothing))\b|(?:\w+ )?(?:familiar|knowledgeable)|)"
      R"((?:willing|available|happy) to (?:review|serve|discuss|shepherd)|)"
      R"((?:\w+ ){0,3}(?:read|checked|assessed|assess|skimmed|reviewed|followed) (?:the|this|all|and|it)\b|)"
      R"(used? (?:\w+ ){0,3}(?:AI|LLMs?|language models?)\b|(?:\w+ ){0,2}conflicts? of interest))");
  static const Pattern assent(
      R"(^(?:(?:yes|mostly|not applicable)\s*[,:(–—-]|)"
      R"((?:there (?:are|is) )?no (?:\w+ ){0,4}(?:concerns?|issues?|needed|required)\b.{0,30}$))");
  // A form's own sentence knows nothing of the paper, and asks for nothing.
  static const Pattern particular(
      R"(\bplease\b|\?|\$|\bet al\b|)"
      R"(\b(?:table|fig|figure|sec|section|eq|equation|lemma|theorem|line|page|appendix)\W{0,2}\d)");
  static const Pattern objection(
      R"(\b(?:but|however|although|though|except|should|errors?|mistakes?|wrong|incorrect|missing|lacks?|unclear)\b)");
  if (particular.find(answer)) return false;
  return grade.find(answer) || ((declaration.find(answer) || assent.find(answer)) && !objection.find(answer));
}

// A saved file's keys may be in any order, so the usual ones are put in the order of a review's form.
std::size_t place_in_form(const NoteField* field) {
  const std::string& key = field->key;
  if (key.starts_with("summary") && key.find("review") != std::string::npos) return 6;
  const std::vector<std::string_view> order = {"summary", "strength", "weakness", "review", "question"};
  return std::ranges::find_if(order, [&](auto word) { return key.find(word) != std::string::npos; }) -
         order.begin();
}

}  // namespace

FilledForm::FilledForm(const std::vector<const Note*>& reviews) {
  static const Pattern reason(
      "^(?:(.+)_(?:justification|explanation)|(?:justification|explanation)_(?:for|of)_(.+))$");
  for (const Note* review : reviews) {
    for (const NoteField& field : review->fields) {
      if (field.key.size() > longest_field_name) continue;
      if (is_one_line(field, longest_short_answer)) {
        ++short_answers_[{field.key, field.text}];
      } else {
        text_areas_.insert(field.key);
      }
      if (const auto match = reason.find(field.key)) explained_.insert(match->groups[1] + match->groups[2]);
    }
  }
}

bool FilledForm::is_offered(const NoteField& field) const {
  static const Pattern usual("summary|strength|limitation|suggestion|change|comment|reason|justif|expla");
  if (text_areas_.contains(field.key) || usual.find(field.key)) return false;
  // Two reviewers do not write the same sentence.
  const auto same = short_answers_.find({field.key, field.text});
  return (same != short_answers_.end() && same->second > 1) || explained_.contains(field.key) ||
         is_worded_as_choice(field.text);
}

FieldUse FilledForm::use_of(const NoteField& field) const {
  static const Pattern always("^(main_)?review$|^comment$|^rebuttal$|^response$|weakness|^questions");
  static const Pattern late(
      "final.*justif|justif.*final|(^|_)(post|after)_?(the_)?(author_?s?_)?(rebuttal|response|discussion|"
      "feedback)");
  if (is_bookkeeping(field)) return FieldUse::form;
  const bool is_short = is_one_line(field, longest_short_answer);
  const bool is_sentence = !is_short || std::ranges::count(field.text, ' ') >= 3 ||
                           text::to_utf32(field.text).size() + 20 < field.text.size();  // as in Chinese
  if (late.find(field.key))
    return is_sentence && !is_numbered_choice(field) ? FieldUse::after_rebuttal : FieldUse::form;
  if (always.find(field.key)) return FieldUse::prose;
  if (!is_sentence || is_numbered_choice(field)) return FieldUse::form;
  if (is_short && (asks_for_a_choice(field.key) || is_offered(field))) return FieldUse::likely_choice;
  return FieldUse::prose;
}

bool is_for_chairs(const NoteField& field) {
  static const Pattern hidden(
      "confidential(?!ity)(?!\\w*(to|for)_(the_)?authors)|private_(comment|note|remark|feedback|message)|"
      "not_(be_)?(shown|visible|seen|shared)|hidden_from|(^|_)(ac|pc|chairs?|editors?|committee)_only|"
      "(?<![a-z])(to|for)_(the_)?((senior|area|program|programme|action|associate|handling)_?)*"
      "(s?acs?|s?pcs?|aes?|chairs?|editors?|committee|meta_?reviewers?|organi[sz]ers)(?![a-z])(?!_and_(the_)?"
      "authors)");
  return field.key.size() <= longest_field_name && hidden.find(field.key);
}

std::string join_fields(NoteFields fields) {
  if (fields.size() == 1) return fields[0]->text;
  std::ranges::stable_sort(fields, {}, place_in_form);
  std::string joined;
  for (const NoteField* field : fields) {
    std::string name = field->name;
    std::ranges::replace(name, '_', ' ');
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    joined += fmt::format("{}{}:\n{}", joined.empty() ? "" : "\n\n", name, field->text);
  }
  return joined;
}

std::string rating_among(const NoteFields& fields) {
  for (const std::string_view word : {"final_rating", "overall", "rating", "recommendation", "score"}) {
    for (const NoteField* field : fields) {
      const auto named = [&](std::string_view part) { return field->key.find(part) != std::string::npos; };
      if (!named(word) || named("justif") || named("confidence")) continue;
      const FieldUse use = FilledForm().use_of(*field);
      if (is_one_line(*field, longest_choice) && (use == FieldUse::form || use == FieldUse::likely_choice))
        return field->text;
    }
  }
  return "";
}

}  // namespace argmine::formats
