#include "encoder/tokenizers/normaliser.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>

#include "encoder/tokenizers/characters.h"
#include "encoder/tokenizers/charsmap.h"
#include "support/errors.h"
#include "text/icu_strings.h"
#include "text/unicode.h"

namespace argmine::encoder {
namespace {

using Form = const icu::Normalizer2* (*)(UErrorCode&);

const icu::Normalizer2& load(Form form) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = form(status);
  if (U_FAILURE(status)) throw failure("ICU has no normalisation data: {}", u_errorName(status));
  return *normaliser;
}

// A stretch at a time, from one character that never combines with what is before it to the next.
NormaliserStep unicode_form(Form form) {
  return [&normaliser = load(form)](const AlignedText& text) {
    AlignedText out;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
      for (++end; end < text.size() && text.characters[end] >= 0x80 &&
                  !normaliser.hasBoundaryBefore(text.characters[end]);)
        ++end;
      if (end == start + 1 && text.characters[start] < 0x80) {
        out.append(text.characters[start], text.origins[start]);
        continue;
      }
      UErrorCode status = U_ZERO_ERROR;
      out.append(text::from_icu(
                     normaliser.normalize(text::to_icu(text::slice(text.characters, {start, end})), status)),
                 text.origin({start, end}));
    }
    return out;
  };
}

// change(character, origin, out) appends what the character becomes.
template <typename Change>
NormaliserStep each_character(Change change) {
  return [change](const AlignedText& text) {
    AlignedText out;
    out.characters.reserve(text.size());
    out.origins.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) change(text.characters[i], text.origins[i], out);
    return out;
  };
}

void clean(char32_t c, Span origin, AlignedText& out) {
  if (c != 0xFFFD && !is_control(c)) out.append(is_white_space(c) ? U' ' : c, origin);
}

void set_han_apart(char32_t c, Span origin, AlignedText& out) {
  if (!is_han(c)) return out.append(c, origin);
  out.append(std::u32string{U' ', c, U' '}, origin);
}

void drop_accent(char32_t c, Span origin, AlignedText& out) {
  if (c < 0x80 || !is_nonspacing_mark(c)) out.append(c, origin);
}

// With no context, so a final sigma is not special.
void lower(char32_t c, Span origin, AlignedText& out) {
  if (c < 0x80) return out.append(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c, origin);
  out.append(text::from_icu(icu::UnicodeString(static_cast<UChar32>(c)).toLower(icu::Locale::getRoot())),
             origin);
}

std::vector<NormaliserStep> bert_steps(const Json& description) {
  std::vector<NormaliserStep> steps;
  const bool lowercase = description.at("lowercase");
  const Json* strip_accents = find_member(description, "strip_accents");
  if (description.at("clean_text").get<bool>()) steps.push_back(each_character(clean));
  if (description.at("handle_chinese_chars").get<bool>()) steps.push_back(each_character(set_han_apart));
  if (strip_accents == nullptr ? lowercase : strip_accents->get<bool>()) {
    steps.push_back(unicode_form(icu::Normalizer2::getNFDInstance));
    steps.push_back(each_character(drop_accent));
  }
  if (lowercase) steps.push_back(each_character(lower));
  return steps;
}

NormaliserStep strip(bool left, bool right) {
  return [=](const AlignedText& text) {
    Span kept{0, text.size()};
    while (left && kept.size() > 0 && is_white_space(text.characters[kept.start])) ++kept.start;
    while (right && kept.size() > 0 && is_white_space(text.characters[kept.end - 1])) --kept.end;
    return text.slice(kept);
  };
}

NormaliserStep replace(const Json& description) {
  const bool literal = description.at("pattern").contains("String");
  return [pattern = Pattern(description.at("pattern").at(literal ? "String" : "Regex"), literal),
          content = text::to_utf32(description.at("content").get<std::string>())](const AlignedText& text) {
    AlignedText out;
    std::size_t done = 0;
    for (const Span match : pattern.find_all(text.characters)) {
      out.append(text, {done, match.start});
      out.append(content, text.origin(match));
      done = match.end;
    }
    out.append(text, {done, text.size()});
    return out;
  };
}

}  // namespace

std::vector<NormaliserStep> read_normaliser(const Json& description) {
  if (description.is_null()) return {};
  const std::string type = description.at("type");
  if (type == "BertNormalizer") return bert_steps(description);
  if (type == "Precompiled") return {Charsmap(description.at("precompiled_charsmap"))};
  if (type == "Strip") return {strip(description.at("strip_left"), description.at("strip_right"))};
  if (type == "Replace") return {replace(description)};
  if (type == "Lowercase") return {each_character(lower)};
  if (type == "NFC") return {unicode_form(icu::Normalizer2::getNFCInstance)};
  if (type == "NFD") return {unicode_form(icu::Normalizer2::getNFDInstance)};
  if (type == "NFKC") return {unicode_form(icu::Normalizer2::getNFKCInstance)};
  if (type == "NFKD") return {unicode_form(icu::Normalizer2::getNFKDInstance)};
  if (type != "Sequence") throw bad_input("the normalizer '{}' is not supported", type);
  std::vector<NormaliserStep> steps;
  for (const Json& part : description.at("normalizers")) {
    for (NormaliserStep& step : read_normaliser(part)) steps.push_back(std::move(step));
  }
  return steps;
}

}  // namespace argmine::encoder
