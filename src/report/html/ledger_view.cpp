#include "report/html/ledger_view.h"

#include <fmt/ranges.h>

#include "report/escape.h"
#include "report/html/pieces.h"
#include "report/html/side_by_side.h"
#include "report/ledger.h"
#include "report/pair_wording.h"

namespace argmine::report {
namespace {

std::string point_link(const PointRow& row, const std::string& prefix) {
  return fmt::format("<a href=\"#{}\">{}</a> ", point_id(prefix, row.place), markup_text(name_of(row)));
}

std::string attention_list(const Thread& thread, const PointRows& rows, const std::string& prefix) {
  if (rows.open.empty()) return "";
  std::string page = fmt::format("<h2>{}</h2>\n<ul class=\"attention\">\n",
                                 has_replies(thread) ? "Needs attention" : "Checklist");
  for (const OpenPoint& open : rows.open) {
    const PointRow& row = rows.at(open.place);
    page += fmt::format(
        "<li class=\"{}\"><span>{}<span class=\"pill\">{}</span></span> <span>{} {}</span></li>\n",
        tone_of(row), point_link(row, prefix), row.state, markup_text(shortened(row.point->text, 220)),
        tag(row.also_raised.empty() ? ""
                                    : fmt::format("also raised in {}", fmt::join(row.also_raised, ", "))));
  }
  return page + "</ul>\n";
}

std::string ledger_table_of(std::span<const LedgerLine> lines, const std::string& prefix) {
  std::string page =
      "<table class=\"ledger\">\n<thead><tr><th>State</th><th>Concern</th><th>The authors' "
      "words</th></tr></thead>\n<tbody>\n";
  for (const LedgerLine& line : lines) {
    std::string links;
    for (const PointRow* row : line.points) links += point_link(*row, prefix);
    std::string later;
    for (const std::string& note : line.later)
      later += fmt::format("<div class=\"tag\">{}</div>", markup_text(shortened(note, 140)));
    const std::string tone = line.standing == Standing::promised  ? "pro"
                             : line.standing == Standing::refused ? "opp"
                                                                  : tone_of(*line.points.front());
    page += fmt::format(
        "<tr class=\"{}\"><td><span class=\"pill\">{}</span> {}</td><td>{}{}{}</td><td "
        "data-label=\"Authors\">{}</td></tr>\n",
        tone, markup_text(line.state), links, markup_text(shortened(line.first().text, 200)), later,
        note_box(line.first().user_note), markup_text(shortened(line.words, 200)));
  }
  return page + "</tbody></table>\n";
}

}  // namespace

std::string ledger_view(const Thread& thread, const PointRows& rows, const std::string& prefix) {
  if (!has_ledger(thread)) return attention_list(thread, rows, prefix);
  const std::vector<LedgerLine> lines = ledger_lines(thread, rows);
  if (lines.empty()) return "";
  const std::size_t first = std::min(lines.size(), first_ledger_rows);
  std::string page = fmt::format("<h2>{}</h2>\n<p>{}</p>\n", ledger_title, ledger_tally(lines)) +
                     ledger_table_of(std::span(lines).first(first), prefix);
  if (first == lines.size()) return page;
  return page + fmt::format("<details class=\"key more\"><summary>{}</summary>\n{}</details>\n",
                            counted(lines.size() - first, "more concern"),
                            ledger_table_of(std::span(lines).subspan(first), prefix));
}

}  // namespace argmine::report
