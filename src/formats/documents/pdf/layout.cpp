#include "formats/documents/pdf/layout.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "formats/documents/pdf/columns.h"
#include "formats/documents/pdf/line_numbers.h"
#include "formats/documents/pdf/margins.h"
#include "formats/documents/pdf/paragraphs.h"
#include "formats/documents/pdf/poppler_xml.h"
#include "support/errors.h"
#include "support/interrupt.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

std::string quoted_sample(const std::vector<std::u32string>& texts) {
  constexpr std::size_t longest = 80;
  std::vector<std::string> sample;
  for (const std::u32string& words : texts) {
    std::string quoted =
        fmt::format("\"{}{}\"", text::squeeze(words.substr(0, longest)), words.size() > longest ? "…" : "");
    if (std::ranges::find(sample, quoted) != sample.end()) continue;
    if (sample.size() == 4) return fmt::format("{} and more", fmt::join(sample, ", "));
    sample.push_back(std::move(quoted));
  }
  return fmt::to_string(fmt::join(sample, ", "));
}

}  // namespace

Document read_pdf_layout(std::string_view poppler_xml, std::string_view word_boxes) {
  std::vector<pdf::Page> pages = pdf::read_poppler_xml(poppler_xml, word_boxes);
  const double body_size = pdf::body_size(pages);
  const std::vector<std::u32string> stamps = pdf::take_stamps(pages, body_size);
  const std::vector<std::u32string> heads = pdf::take_running_heads(pages, body_size);
  const bool numbered = pdf::take_line_numbers(pages);

  std::vector<pdf::Line> lines;
  std::vector<std::size_t> blank;
  for (std::size_t number = 1; number <= pages.size(); ++number) {
    check_interrupt();
    std::vector<pdf::Line> more = pdf::lines_in_order(std::exchange(pages[number - 1], {}));
    if (std::ranges::none_of(
            more, [](const pdf::Line& line) { return std::ranges::any_of(line.words, text::is_letter); }))
      blank.push_back(number);
    for (pdf::Line& line : more) {
      line.page = number;
      lines.push_back(std::move(line));
    }
  }
  if (blank.size() == pages.size())
    throw bad_input(
        "the PDF has no text, so it is probably a scan; run OCR on it, for example with OCRmyPDF");

  Document document = pdf::write_paragraphs(lines, body_size);
  if (!blank.empty())
    document.notices.push_back(
        fmt::format("these pages have no text, and may be scans: {}", fmt::join(blank, ", ")));
  if (!heads.empty())
    document.notices.push_back("its running heads and feet were left out: " + quoted_sample(heads));
  if (!stamps.empty())
    document.notices.push_back("its watermarks and sideways text were left out: " + quoted_sample(stamps));
  // These are the ligatures' places in TeX's bitmap fonts, which name no characters.
  if (word_boxes.find_first_of("\x1B\x1C\x1D\x1E\x1F") != std::string_view::npos)
    document.notices.emplace_back(
        "its fonts do not name some letters, such as \"fi\", so words lack them; give the LaTeX source "
        "instead");
  if (numbered) document.notices.emplace_back("the line numbers in its margin were left out");
  return document;
}

}  // namespace argmine::formats
