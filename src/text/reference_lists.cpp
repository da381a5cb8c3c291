#include "text/reference_lists.h"

#include <algorithm>

#include "text/list_marks.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::text {
namespace {

// How much a paragraph looks like an entry, from least to most.
enum class Entry { prose, fragment, likely, certain };

Entry judge_entry(std::u32string_view paragraph) {
  constexpr std::size_t longest = 450;
  // "Gehl, J.", "Gehl, Jan.", "J. Gehl", "Gehl J," or "Иванов И. И."
  static const Pattern author(
      R"(\A(?-i:(?:(?:van|von|de|der) )*\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’-]+)?)"
      R"((?:,? \p{Lu}{1,2}[.,]|, \p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}*)?(?:\.|, (?:and|et al)))|(?:\p{Lu}\.[ -]?){1,3}\p{Lu}\p{L}))");
  // A reference sets its year apart, where a sentence has "in 1998" or "the 1998 law".
  static const Pattern year(
      R"((?:[,.;:(–—]\s*|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\.? )(?:1[5-9]|20)\d\d[a-z]?(?:\s*[).;:]|,\s*(?:\d|pp?\.|vol|no\.|https?:|www\.)|,?\s*\z)|\(n\.\s?d\.\))");
  static const Pattern locator(
      R"(https?://|\bwww\.|\bdoi[:.]|\bisbn\b|\barxiv\b|\bpp\.\s*\d|\bvol\.\s*\d|\s//\s)");
  static const Pattern address_first(R"(\A(?:\S+\s+){0,2}<?(?:https?://|www\.)\S+(?:\s+\S+){0,6}\s*\z)");
  static const Pattern cited_number(R"(\A\s*\[\^?\d+\])");
  static const Pattern sentence(R"((?-i:(?:\p{Ll}+\W+){2}\w+[.!?…]))");
  if (paragraph.size() > longest) return Entry::prose;
  const std::u32string_view entry = paragraph.substr(read_list_mark(paragraph).length);
  const bool dated = year.find(entry).has_value();
  const bool located = locator.find(entry).has_value();
  const bool authored = author.find(entry).has_value();
  if (cited_number.find(paragraph) || address_first.find(entry) || (authored && (dated || located)))
    return Entry::certain;
  if (dated || located) return Entry::likely;
  return authored || (entry.size() < 120 && !sentence.find(entry)) ? Entry::fragment : Entry::prose;
}

// All of the paragraph, and not its last word, must name the list: "Energy sources" is a topic.
bool names_references(std::u32string_view paragraph) {
  static const Pattern name(
      R"(\A[\W\d_]*(?:(?:list of|selected|main|my) )?(?:references?(?: list| cited)?|bibliography|sources(?: used| cited)?|)"
      R"((?:works?|literature) (?:cited|consulted)|citations|(?:foot|end)?notes|further reading|)"
      R"((?:список )?(?:использованн\w+ |используем\w+ )?(?:литератур[аы]|источник(?:и|ов))(?: и \w+)?|)"
      R"(библиография|библиографический список|примечания)[\W_]*\z)");
  return paragraph.size() < 80 && name.find(paragraph);
}

}  // namespace

std::vector<bool> find_reference_lists(std::u32string_view text, const std::vector<Span>& paragraphs) {
  std::vector<Entry> entries;
  entries.reserve(paragraphs.size());
  for (const Span paragraph : paragraphs) entries.push_back(judge_entry(slice(text, paragraph)));
  std::vector<bool> listed(paragraphs.size());
  for (std::size_t first = 1, end = 2; first < paragraphs.size(); first = end++) {
    const bool headed = names_references(slice(text, paragraphs[first]));
    if (!headed && entries[first] != Entry::certain) continue;
    // A list ends with its last plain entry. Only under a heading, and at the text's end, do fragments count.
    std::size_t stop = end;
    for (; stop < paragraphs.size() && entries[stop] >= (headed ? Entry::fragment : Entry::likely); ++stop) {
      if (entries[stop] >= (headed ? Entry::likely : Entry::certain)) end = stop + 1;
    }
    if (headed && stop == paragraphs.size()) end = stop;
    // One entry alone in the middle of a text may be a sentence that names an author.
    if (end - first > 1 || (!headed && end == paragraphs.size()))
      std::fill_n(listed.begin() + static_cast<std::ptrdiff_t>(first), end - first, true);
  }
  return listed;
}

}  // namespace argmine::text
