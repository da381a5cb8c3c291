#include "report/markdown.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "report/confidence.h"
#include "report/escape.h"
#include "report/ledger.h"
#include "report/pair_wording.h"
#include "report/point_rows.h"
#include "report/skeleton.h"
#include "report/tree_wording.h"

namespace argmine::report {
namespace {

std::string opening(const std::string& title) {
  return fmt::format("# {}\n\n*{}*\n\n", markdown_text(title), aid_not_grade);
}

// Renderers give up on lists nested much deeper than this.
std::string list_indent(std::size_t depth) { return std::string(2 * std::min<std::size_t>(depth, 8), ' '); }

std::string in_brackets(const std::string& words) {
  return words.empty() ? "" : " (" + markdown_text(words) + ")";
}

std::string note_paragraph(const std::string& note) {
  return note.empty() ? "" : "**Your note:** " + markdown_text(note) + "\n\n";
}

std::string ledger_section(const std::vector<LedgerLine>& lines) {
  if (lines.empty()) return "";
  constexpr std::string_view head = "| state | points | concern | the authors' words |\n|---|---|---|---|\n";
  std::string page = fmt::format("## {}\n\n{}.\n\n{}", ledger_title, ledger_tally(lines), head);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i == first_ledger_rows)
      page += fmt::format("\n### {}\n\n{}", counted(lines.size() - i, "more concern"), head);
    std::string concern = markdown_text(shortened(lines[i].first().text, 200));
    for (const std::string& note : lines[i].later)
      concern += " *" + markdown_text(shortened(note, 140)) + "*";
    page += fmt::format("| {} | {} | {} | {} |\n", markdown_text(lines[i].state),
                        markdown_text(lines[i].numbers()), concern,
                        markdown_text(shortened(lines[i].words, 200)));
  }
  return page + "\n";
}

std::string point_section(const ArgumentPairs& review, const PointRow& row, bool replied) {
  const Argument& point = *row.point;
  std::string page = fmt::format("### {}: {}{}\n\n> {}\n\n", markdown_text(name_of(row)), row.state,
                                 in_brackets(point.kind == PointKind::praise ? "" : point_wording(point)),
                                 markdown_text(point.text));
  for (const std::size_t index : row.replies) {
    const Argument& reply = review.rebuttal.arguments[index];
    page += fmt::format("**{}**{}: {}\n\n", point.status == Status::answered ? "Reply" : "Possible reply",
                        in_brackets(reply_wording(reply)), markdown_text(reply.text));
  }
  if (!point.outcome.empty()) page += fmt::format("Outcome: {}.\n\n", markdown_text(point.outcome));
  if (point.corrected) {
    page += fmt::format("*{}*\n\n", corrected_mark);
  } else if (replied && point.kind != PointKind::praise) {
    page += fmt::format("A reply is {} ({}).\n\n", likelihood(point.answered), rough_percent(point.answered));
  }
  return page + note_paragraph(point.user_note);
}

std::string review_section(const ArgumentPairs& review, const std::vector<PointRow>& rows, bool replied) {
  std::string page = fmt::format("## {}\n\n{}.\n\n", markdown_text(reviewer_of(review)), tally(rows));
  if (!review.rating.empty()) page += "Rating: " + markdown_text(review.rating) + "\n\n";
  for (const auto& [who, words] : later_notes_of(review))
    page += fmt::format("{}: {}\n\n", who, markdown_text(words));
  for (const PointRow& row : rows) page += point_section(review, row, replied);
  const std::vector<std::string> requests = stray_requests(review);
  if (!requests.empty()) page += fmt::format("### {}\n\n", stray_requests_title);
  for (const std::string& request : requests) page += "> " + markdown_text(request) + "\n\n";
  if (!review.dismissed.empty()) page += fmt::format("### {}\n\n", dismissed_title);
  for (const Argument& point : review.dismissed)
    page += "> " + markdown_text(point.text) + "\n\n" + note_paragraph(point.user_note);
  return page;
}

}  // namespace

std::string to_markdown(const Thread& thread) {
  const PointRows rows(thread);
  const bool replied = has_replies(thread);
  std::string page = opening(title_of(thread));
  for (const std::string& warning : mismatch_warnings(thread))
    page += "**" + markdown_text(warning) + "**\n\n";
  for (const std::string& notice : thread.notices) page += "Note: " + markdown_text(notice) + "\n\n";
  page += ledger_section(ledger_lines(thread, rows));
  const std::vector<LengthLine> lengths = length_lines(thread);
  if (!lengths.empty()) page += fmt::format("## {}\n\n", lengths_title);
  for (const auto& [words, over] : lengths)
    page += fmt::format("{0}{1}{0}\n\n", over ? "**" : "", markdown_text(words));
  if (!rows.open.empty() && !has_ledger(thread)) {
    page += replied ? "## Needs attention\n\n" : "## Checklist\n\n";
    for (const OpenPoint& open : rows.open) {
      const PointRow& row = rows.at(open.place);
      page += fmt::format("- [ ] **{}, {}**: {}{}\n", markdown_text(name_of(row)), row.state,
                          markdown_text(shortened(row.point->text, 160)), in_brackets(row.point->user_note));
    }
    page += "\n";
  }
  if (thread.kind == Thread::Kind::reviews) return page + reply_skeleton(thread);
  for (std::size_t r = 0; r < thread.reviews.size(); ++r)
    page += review_section(thread.reviews[r], rows.of_review[r], replied);
  if (!thread.not_used.empty()) page += fmt::format("## {}\n\n", not_used_title);
  for (const UnusedText& part : thread.not_used)
    page +=
        fmt::format("*Line {}, {}*: {}\n\n", part.line, markdown_text(part.reason), markdown_text(part.text));
  page.pop_back();
  return page;
}

std::string to_markdown(const ArgumentTree& tree) {
  const std::vector<std::string> lines = formats::unit_lines(tree);
  std::string page = opening(tree.id.empty() ? "Argument tree" : tree.id) + note_paragraph(tree.user_note);
  for (const auto [index, depth] : decoding::outline_of(tree)) {
    const ArgumentUnit& unit = tree.units[index];
    page += fmt::format(
        "{}- **{} · {}**{}{}: {}\n", list_indent(depth), index + 1, unit_caption(tree, index),
        unit.role == Role::opp ? ", opponent's side" : "",
        has_unsure_link(unit) ? " (unsure)" : in_brackets(std::string(unit.corrected ? corrected_mark : "")),
        markdown_text(lines[index]) +
            (unit.user_note.empty() ? "" : " **Your note:** " + markdown_text(unit.user_note)));
  }
  const std::vector<Finding> findings = findings_of(tree);
  if (!findings.empty()) page += fmt::format("\n## {}\n\n", findings_title);
  for (const Finding& finding : findings) page += "- " + finding_wording(finding) + "\n";
  const std::vector<LeftOutRow> left_out = left_out_rows(tree);
  if (!left_out.empty()) page += fmt::format("\n## {}\n\n", left_out_title);
  for (const auto& [reason, text] : left_out)
    page += fmt::format("- *{}*: {}\n", markdown_text(reason), markdown_text(text));
  return page;
}

std::string to_markdown(const DiscourseTree& tree) {
  const std::vector<std::string> lines = formats::unit_lines(tree);
  std::string page = opening(tree.id.empty() ? "Discourse tree" : tree.id);
  for (const DiscourseRow& row : discourse_rows(tree)) {
    const std::size_t first = row.branch.first;
    page += list_indent(row.depth) + "- ";
    page += row.branch.node ? fmt::format("**{}–{}**", first + 1, row.branch.last + 1)
                            : fmt::format("**{}**", first + 1);
    page += in_brackets(row.relation) + (row.branch.node ? "" : ": " + markdown_text(lines[first])) + "\n";
  }
  return page;
}

}  // namespace argmine::report
