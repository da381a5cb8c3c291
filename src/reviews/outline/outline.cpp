#include "reviews/outline/outline.h"

#include <algorithm>

#include "text/headings.h"
#include "text/paragraphs.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

constexpr auto npos = std::u32string_view::npos;

// How many characters at the start of `rest` are markup: stars, an HTML tag or a LaTeX style.
std::size_t markup_length(std::u32string_view rest) {
  if (rest[0] == U'*' || rest[0] == U'`' || rest[0] == U'{' || rest[0] == U'}' || rest[0] == 0xad) return 1;
  if (rest.starts_with(U"__")) return 2;
  if (rest[0] != U'<' && rest[0] != U'\\') return 0;
  for (const auto* tag : {U"<a ", U"</a>", U"<span", U"</span>", U"<br"}) {
    const std::size_t close = rest.starts_with(tag) ? rest.substr(0, 400).find(U'>') : npos;
    if (close != npos) return close + 1;
  }
  for (const std::u32string_view style : {U"\\textbf", U"\\textit", U"\\emph", U"\\texttt", U"\\noindent"}) {
    if (rest.starts_with(style)) return style.size();
  }
  return 0;
}

std::u32string strip_markup(std::u32string_view body, Sentence& sentence) {
  std::u32string plain;
  plain.reserve(body.size());
  bool line_start = false;
  for (std::size_t i = 0; i < body.size();) {
    const std::u32string_view rest = body.substr(i);
    const bool hyphenated = rest.size() > 2 && rest[0] == U'-' && text::is_line_break(rest[1]) && i > 0 &&
                            text::is_lower(body[i - 1]);
    if (const std::size_t length = markup_length(rest); length > 0) {
      i += length;
    } else if (rest[0] == U'h' && (rest.starts_with(U"http://") || rest.starts_with(U"https://"))) {
      plain += U"link";
      sentence.link = true;
      i += std::ranges::find_if(rest, text::is_space) - rest.begin();
    } else if (hyphenated) {
      i += text::trim(rest, {1, rest.size()}).start;
    } else {
      line_start =
          text::is_line_break(rest[0]) || (line_start && (rest[0] == U'>' || text::is_space(rest[0])));
      plain += line_start ? U' ' : rest[0];
      ++i;
    }
  }
  return plain;
}

Sentence read_sentence(std::u32string_view source) {
  Sentence sentence;
  sentence.mark = text::read_list_mark(source);
  const std::u32string_view body = source.substr(sentence.mark.length);
  sentence.plain = text::compose(text::squeeze(strip_markup(body, sentence)));
  const std::u32string plain = text::to_utf32(sentence.plain);
  sentence.words = text::split_words(plain);
  sentence.emphasised = sentence.mark.emphasis || body.ends_with(U"*") || body.ends_with(U"_");
  if (plain.empty()) return sentence;
  sentence.first = plain.front();
  sentence.last = plain.back();
  const std::size_t end = plain.find_last_not_of(U"\"'”’»)]_ ");
  sentence.closed = end != npos && std::u32string_view(U".?!…").find(plain[end]) != npos;
  return sentence;
}

// Marks the sentences that lie for the most part between quotation marks, which a blank line closes.
void find_quotation_marks(Outline& outline) {
  bool open = false;
  for (Sentence& sentence : outline) {
    if (sentence.breaks > 1) open = false;
    std::size_t inside = 0;
    for (const text::Word& word : sentence.words) {
      if (word.folded == "\"") open = !open;
      inside += open ? 1 : 0;
    }
    sentence.in_quotation_marks = 2 * inside > sentence.words.size();
  }
}

void find_headings(Outline& outline) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    Sentence& sentence = outline[i];
    const bool whole_line = sentence.breaks > 0 && (i + 1 == outline.size() || outline[i + 1].breaks > 0);
    sentence.heading =
        text::heading_form({sentence.mark, sentence.count_words(), sentence.first, sentence.last,
                            sentence.closed, whole_line}) >= text::HeadingForm::lead_in;
  }
}

}  // namespace

std::size_t Sentence::count_words() const {
  return std::ranges::count(words, false, &text::Word::punctuation);
}

Outline read_outline(const Passage& passage) {
  const std::u32string text = text::to_utf32(passage.text);
  const std::vector<Span> paragraphs = text::split_paragraphs(text);
  const auto starts_within = [&](std::size_t from, std::size_t to) {
    const auto next = std::ranges::lower_bound(paragraphs, from, {}, &Span::start);
    return next != paragraphs.end() && next->start <= to;
  };

  Outline outline;
  std::size_t previous_end = 0;
  for (const Span given : passage.sentences) {
    const Span span = text::trim(text, given);
    Sentence sentence = read_sentence(text::slice(text, span));
    const std::u32string_view gap = text::slice(text, {previous_end, span.start});
    if (outline.empty()) {
      sentence.breaks = 2;
    } else if (span.size() > 0) {
      const int written = text::count_line_breaks(gap);
      sentence.breaks = starts_within(previous_end, span.start) ? written : 0;
      // RR drops the break after a heading. A sentence that ends without a stop shows that there was one.
      const Sentence& before = outline.back();
      if (written == 0 && !before.closed && !before.words.empty() && !text::is_lower(sentence.first))
        sentence.breaks = 1;
    }
    sentence.inner_break = span.size() > 1 && starts_within(span.start + 1, span.end - 1);
    sentence.paragraph =
        outline.empty() ? 0
                        : outline.back().paragraph + (sentence.breaks > 0 || sentence.mark.present() ? 1 : 0);
    sentence.on_quoted_line = sentence.mark.quote_depth > 0 || gap.find(U'>') != npos ||
                              (sentence.breaks == 0 && outline.back().on_quoted_line);
    if (span.size() > 0) previous_end = span.end;
    outline.push_back(std::move(sentence));
  }
  find_quotation_marks(outline);
  find_headings(outline);
  return outline;
}

}  // namespace argmine::reviews
