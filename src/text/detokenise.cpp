#include "text/detokenise.h"

#include <algorithm>
#include <set>
#include <string>

#include "text/unicode.h"

namespace argmine::text {
namespace {

bool is_tokenised(std::u32string_view text) {
  int loose = 0;
  int tight = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    const bool ends_token = i + 1 == text.size() || text[i + 1] == U' ';
    if ((text[i] == U',' || text[i] == U'.') && ends_token) ++(text[i - 1] == U' ' ? loose : tight);
  }
  return loose > tight;
}

std::vector<Span> split_tokens(std::u32string_view text) {
  std::vector<Span> tokens;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == U' ') continue;
    if (tokens.empty() || tokens.back().end != i) tokens.push_back({i, i});
    ++tokens.back().end;
  }
  return tokens;
}

bool made_of(std::u32string_view token, std::u32string_view marks) {
  return token.find_first_not_of(marks) == std::u32string_view::npos;
}

bool is_clitic(const std::string& before, const std::string& token) {
  static const std::set<std::string> clitics = {"'s", "n't", "'re", "'m", "'ve", "'ll", "'d"};
  static const std::set<std::string> halves = {"gon na", "wan na", "got ta", "can not"};
  return clitics.contains(token) || halves.contains(before + " " + token);
}

// A lone "-" is the hyphen of a compound, unless the word after it is one that starts a clause.
bool joins_compound(std::u32string_view before, std::u32string_view after) {
  static const std::set<std::string> openers = {
      "a",  "an",   "and", "as",   "but",  "he", "i",     "if",    "it",  "or",  "she",
      "so", "that", "the", "they", "this", "we", "where", "which", "who", "you", "а",
      "в",  "и",    "как", "на",   "не",   "но", "он",    "с",     "что", "это", "я"};
  return is_letter_or_digit(before.back()) && is_letter_or_digit(after.front()) &&
         !openers.contains(fold(after));
}

}  // namespace

std::vector<bool> tokeniser_spaces(std::u32string_view text) {
  std::vector<bool> marks(text.size());
  if (!is_tokenised(text)) return marks;
  const std::vector<Span> tokens = split_tokens(text);
  const auto token = [&](std::size_t i) { return slice(text, tokens[i]); };
  bool in_double_quotes = false;
  bool in_single_quotes = false;
  bool previous_leans_right = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool inner = i > 0 && i + 1 < tokens.size();
    bool leans_left =
        made_of(token(i), U",.;:!?…)]}»”’%") || (i > 0 && is_clitic(fold(token(i - 1)), fold(token(i))));
    bool leans_right = made_of(token(i), U"([{«“‘„$£€#");
    if (token(i) == U"\"") {
      (in_double_quotes ? leans_left : leans_right) = true;
      in_double_quotes = !in_double_quotes;
    } else if (token(i) == U"'") {
      const bool possessive = i > 0 && token(i - 1).ends_with(U's');
      in_single_quotes = !in_single_quotes && !possessive;
      (in_single_quotes ? leans_right : leans_left) = true;
    } else if (inner &&
               (token(i) == U"/" || (token(i) == U"-" && joins_compound(token(i - 1), token(i + 1))))) {
      leans_left = leans_right = true;
    }
    if (i > 0 && (leans_left || previous_leans_right)) {
      for (std::size_t at = tokens[i - 1].end; at < tokens[i].start; ++at) marks[at] = true;
    }
    previous_leans_right = leans_right;
  }
  return marks;
}

}  // namespace argmine::text
