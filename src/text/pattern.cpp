#include "text/pattern.h"

#include <unicode/regex.h>

#include "support/errors.h"
#include "text/icu_strings.h"
#include "text/unicode.h"

namespace argmine::text {

struct Pattern::Compiled {
  std::unique_ptr<icu::RegexPattern> pattern;
};

Pattern::Pattern(const std::string& expression) {
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::RegexPattern> pattern(
      icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(expression), UREGEX_CASE_INSENSITIVE, status));
  if (U_FAILURE(status)) throw failure("{} in the pattern {}", u_errorName(status), expression);
  compiled_ = std::make_shared<Compiled>(std::move(pattern));
}

std::optional<Pattern::Match> Pattern::find(std::u32string_view text) const {
  const icu::UnicodeString wide = to_icu(text);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::RegexMatcher> matcher(compiled_->pattern->matcher(wide, status));
  if (U_FAILURE(status) || !matcher->find(status)) return std::nullopt;
  const auto offset = [&](std::int32_t unit) { return static_cast<std::size_t>(wide.countChar32(0, unit)); };
  Match match{{offset(matcher->start(status)), offset(matcher->end(status))}};
  for (std::int32_t group = 0; group <= matcher->groupCount(); ++group)
    matcher->group(group, status).toUTF8String(match.groups.emplace_back());
  return match;
}

std::optional<Pattern::Match> Pattern::find(std::string_view utf8) const { return find(to_utf32(utf8)); }

}  // namespace argmine::text
