#pragma once

#include <unicode/unistr.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace U_ICU_NAMESPACE {
class RegexPattern;
}

// Unicode as Hugging Face's tokenizers see it, which is not always as src/text does.
namespace argmine::encoder {

bool is_white_space(char32_t c);
bool is_control(char32_t c);
bool is_punctuation(char32_t c);
bool is_nonspacing_mark(char32_t c);
bool is_han(char32_t c);

// The text's user-perceived characters.
std::vector<Span> graphemes(std::u32string_view text);

// A regular expression or a literal string, which several threads may search with at once.
class Pattern {
 public:
  Pattern(const std::string& pattern, bool literal);

  // The matches that are not empty.
  std::vector<Span> find_all(std::u32string_view text) const;

 private:
  std::shared_ptr<const icu::RegexPattern> compiled_;
};

}  // namespace argmine::encoder
