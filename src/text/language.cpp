#include "text/language.h"

#include "text/unicode.h"
#include "text/word_list.h"
#include "text/words.h"

namespace argmine::text {
namespace {

// None of these is also a common word in the other list's languages.
const WordList english_words(
    "the and that this with for are be not it we you have has from which would should what how why but or "
    "can their they there these were been does our your if by to of");
const WordList other_latin_words(
    "der das und ist nicht ein eine mit sind wir zu auf für werden sich auch le la les des est une pas nous "
    "dans pour sont que qui el los las una por para con del se es não uma são os com il che di della sono "
    "non het een niet zijn och att är nie się jest że bir ve bu yang dan tidak");

bool is_cyrillic(char32_t c) { return c >= 0x400 && c <= 0x52f; }
bool is_russian(char32_t c) { return (c >= U'А' && c <= U'я') || c == U'ё' || c == U'Ё'; }

Language latin_language(std::u32string_view text) {
  int words = 0;
  int english = 0;
  int other = 0;
  for (const Word& word : split_words(text)) {
    words += static_cast<int>(word.span.size() > 1 && is_letter(text[word.span.start]));
    english += static_cast<int>(english_words.contains(word.folded));
    other += static_cast<int>(other_latin_words.contains(word.folded));
  }
  const bool foreign = (other >= 2 && other > english) || (words >= 40 && english * 40 < words);
  return foreign ? Language::other : Language::english;
}

}  // namespace

Language detect_language(std::u32string_view text) {
  text = text.substr(0, 20'000);
  int latin = 0;
  int cyrillic = 0;
  int not_russian = 0;
  int only_russian = 0;
  int rest = 0;
  for (const char32_t c : text) {
    if (!is_letter(c)) continue;
    if (is_cyrillic(c)) {
      ++cyrillic;
      not_russian += static_cast<int>(!is_russian(c));
      only_russian += static_cast<int>(c == U'ы' || c == U'э' || c == U'ь');
    } else {
      ++(c < 0x250 ? latin : rest);
    }
  }
  // A Chinese or Japanese character says as much as several letters.
  if (2 * rest > latin + cyrillic) return Language::other;
  if (2 * cyrillic <= latin) return latin_language(text);
  const bool neighbour = not_russian * 100 > cyrillic || (cyrillic > 300 && only_russian * 500 < cyrillic);
  return neighbour ? Language::other : Language::russian;
}

}  // namespace argmine::text
