#include "report/feedback.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "decoding/argument_structure.h"
#include "formats/office/writing.h"
#include "formats/trees/unit_text.h"
#include "report/confidence.h"
#include "report/escape.h"
#include "report/tree_wording.h"

namespace argmine::report {
namespace {

using formats::office::Paragraph;

constexpr std::string_view aid_not_grade_in_russian =
    "Это подсказка для чтения, а не оценка. Разбор сделала программа, и она может ошибаться: сверяйте его с "
    "текстом.";

std::vector<Paragraph> sheet_of(const ArgumentTree& tree) {
  using enum Paragraph::Style;
  const bool russian = tree.language == "ru";
  const auto say = [&](std::string_view in_english, std::string_view in_russian) {
    return std::string(russian ? in_russian : in_english);
  };
  const std::vector<std::string> lines = formats::unit_lines(tree);
  const std::string teacher = say("Teacher's note:", "Замечание учителя:");
  std::vector<Paragraph> sheet = {
      {title, "", say("Feedback", "Отзыв") + (tree.id.empty() ? "" : ": " + one_line(tree.id))},
      {aside, "", say(aid_not_grade, aid_not_grade_in_russian)}};
  if (!tree.user_note.empty()) sheet.push_back({note, teacher, tree.user_note});
  const std::vector<Finding> findings = findings_of(tree);
  if (!findings.empty()) sheet.push_back({heading, "", say(findings_title, "На что обратить внимание")});
  for (const Finding& finding : findings) {
    sheet.push_back({body, finding_wording(finding, russian) + (finding.unit ? ":" : "."),
                     finding.unit ? shortened(lines[*finding.unit], 160) : ""});
  }
  if (tree.clear_claim)
    sheet.push_back({heading, "", say("How the argument is built", "Как построено рассуждение")});
  for (const auto [index, depth] : decoding::outline_of(tree)) {
    const std::string& own_note = tree.units[index].user_note;
    const std::size_t indent = tree.clear_claim ? std::min(depth, deepest_indent) : 0;
    if (tree.clear_claim) {
      sheet.push_back({body, fmt::format("{} · {}:", index + 1, unit_caption(tree, index, russian)),
                       lines[index], indent});
    } else if (!own_note.empty()) {
      sheet.push_back({quote, "", lines[index]});
    }
    if (!own_note.empty()) sheet.push_back({note, teacher, own_note, indent});
  }
  for (Paragraph& own : sheet) own.language = russian ? "ru" : "en";
  return sheet;
}

std::string paragraph_html(const Paragraph& own) {
  constexpr std::array<std::array<std::string_view, 2>, 6> tags = {
      {{"p", "body"}, {"h1", "title"}, {"h2", "heading"}, {"p", "quote"}, {"p", "aside"}, {"p", "note"}}};
  const auto [tag, style] = tags.at(static_cast<std::size_t>(own.style));
  return fmt::format("<{0} class=\"{1}\" style=\"--indent: {2}\">{3}{4}</{0}>\n", tag, style, own.indent,
                     own.lead.empty() ? "" : "<b>" + markup_text(own.lead) + "</b> ", markup_text(own.text));
}

}  // namespace

std::string feedback_page(std::span<const ShownText> texts) {
  std::string title = "Feedback";
  std::string sheets;
  for (const ShownText& text : texts) {
    const std::vector<Paragraph> sheet = sheet_of(text.argument.value());
    if (texts.size() == 1) title = markup_text(sheet.front().text);
    sheets += fmt::format("<article lang=\"{}\">\n", sheet.front().language);
    for (const Paragraph& own : sheet) sheets += paragraph_html(own);
    sheets += "</article>\n";
  }
  return fmt::format(
      R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>
body {{ max-width: 46rem; margin: 1.5rem auto; padding: 0 1rem; font: 11pt / 1.45 system-ui, "Liberation Sans", sans-serif; overflow-wrap: break-word; }}
h1, h2 {{ margin: 1em 0 0.3em; break-after: avoid; }}
p {{ margin: 0.45em 0 0.45em calc(var(--indent) * 1.2em); break-inside: avoid; }}
article + article {{ margin-top: 4rem; break-before: page; }}
.aside {{ color: #5b6472; font-size: 9pt; }}
.quote {{ font-style: italic; }}
.note {{ padding: 0.3em 0.6em; border-left: 3px solid #8a5a00; background: #fdf4d7; }}
@media print {{ body, article + article {{ margin: 0 auto; }} }}
</style>
{}</html>
)",
      title, sheets);
}

std::string feedback_word(std::span<const ShownText> texts) {
  std::vector<Paragraph> pages;
  for (const ShownText& text : texts) {
    std::vector<Paragraph> sheet = sheet_of(text.argument.value());
    sheet.front().new_page = !pages.empty();
    pages.insert(pages.end(), sheet.begin(), sheet.end());
  }
  return formats::office::word_file(pages);
}

}  // namespace argmine::report
