#include "report/pairs.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "report/confidence.h"
#include "report/escape.h"
#include "report/ledger.h"
#include "report/pair_wording.h"
#include "report/point_rows.h"
#include "text/paragraphs.h"
#include "text/unicode.h"

namespace argmine::report {
namespace {

Ink ink_of(const PointRow& row) {
  if (!row.gap) return row.point->kind == PointKind::praise ? Ink::dim : Ink::green;
  return row.gap == Gap::left_out || row.gap == Gap::unanswered ? Ink::red : Ink::yellow;
}

// In capitals where it needs attention, so that it stands out without colour too.
std::string state_of(const PointRow& row) {
  std::string state = row.state;
  if (row.gap) std::ranges::transform(state, state.begin(), [](unsigned char c) { return std::toupper(c); });
  return state;
}

std::string joined(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return fmt::to_string(fmt::join(parts, separator));
}

std::string remarks_on(const PointRow& row) {
  return joined({row.point->kind == PointKind::praise ? "" : point_wording(*row.point), row.point->outcome,
                 std::string(row.point->corrected ? corrected_mark : ""),
                 row.also_raised.empty() ? "" : "also " + joined(row.also_raised, ", ")},
                "; ");
}

std::string opening(std::string_view text, int room) {
  const std::string line = printable(text);
  const auto limit = static_cast<std::size_t>(std::max(room, 12));
  return text::to_utf32(line).size() <= limit ? line : shortened(line, limit - 2);
}

class Page {
 public:
  Page(const Thread& thread, const Terminal& terminal)
      : thread_(thread), terminal_(terminal), rows_(thread) {}

  std::string write() {
    for (const std::string& warning : mismatch_warnings(thread_))
      page_ += wrap(terminal_, warning, "", "", Ink::red) + "\n";
    summary();
    ledger();
    lengths();
    split();
    if (!has_ledger(thread_)) {
      if (has_replies(thread_)) open_points();
      groups();
    }
    for (std::size_t r = 0; r < thread_.reviews.size(); ++r) review(r);
    not_used();
    return page_;
  }

 private:
  void title(std::string_view words) { page_ += "\n" + wrap(terminal_, words, "", "", Ink::bold); }

  // One line, cut to fit. `lead` is our own words.
  void excerpt(const std::string& lead, std::string_view text, Ink ink) {
    page_ += wrap(terminal_, opening(text, terminal_.width - static_cast<int>(lead.size())),
                  paint(terminal_, ink, lead), "    ");
  }

  // A line of the user's stays a line, so that lists and tables keep their shape.
  void quote(std::string_view text, std::string_view first, std::string_view rest) {
    const std::u32string wide = text::to_utf32(text);
    for (const Span line : text::split_paragraphs(wide))
      page_ += wrap(terminal_, text::to_utf8(text::slice(wide, line)), std::exchange(first, rest), rest);
  }

  void summary() {
    if (thread_.kind == Thread::Kind::pair) {
      const std::string line = joined({thread_.reviews.at(0).id, tally(rows_.of_review[0])}, " · ");
      page_ +=
          wrap(terminal_, line + (has_replies(thread_) ? "" : "; the rebuttal is empty"), "", "", Ink::bold);
      return;
    }
    page_ += wrap(terminal_, title_of(thread_), "", "", Ink::bold);
    if (thread_.reviews.empty()) page_ += "  No reviews\n";
    for (std::size_t r = 0; r < thread_.reviews.size(); ++r) {
      const ArgumentPairs& review = thread_.reviews[r];
      const std::string rating = review.rating.empty() ? "" : "rating " + review.rating;
      page_ +=
          wrap(terminal_, joined({review.reviewer, rating, tally(rows_.of_review[r])}, " · "), "  ", "    ");
    }
  }

  void split() {
    if (thread_.split.empty()) return;
    title(thread_.kind == Thread::Kind::letter ? "How the letter was split" : "How the draft was split");
    for (const Section& section : thread_.split) {
      const std::string heading = section.heading.empty() ? "no heading" : '"' + section.heading + '"';
      page_ += wrap(terminal_,
                    fmt::format("line {}, {}: {}", section.line, heading, section_wording(thread_, section)),
                    "  ", "    ");
    }
  }

  void not_used() {
    if (!thread_.not_used.empty()) title(std::string(not_used_title));
    for (const UnusedText& part : thread_.not_used)
      excerpt(fmt::format("  line {}, {}: ", part.line, part.reason), part.text, Ink::dim);
  }

  void ledger() {
    const std::vector<LedgerLine> lines = ledger_lines(thread_, rows_);
    if (!lines.empty()) title(fmt::format("{}: {}", ledger_title, ledger_tally(lines)));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (i == first_ledger_rows) title(counted(lines.size() - i, "more concern"));
      const LedgerLine& line = lines[i];
      const PointRow& first = *line.points.front();
      excerpt(fmt::format("  {} {}: ", printable(line.numbers()),
                          first.gap ? state_of(first) : printable(line.state)),
              first.point->text, ink_of(first));
      if (!line.words.empty()) excerpt("      Authors: ", line.words, Ink::dim);
      for (const std::string& note : line.later) excerpt("      ", note, Ink::dim);
    }
  }

  void lengths() {
    const std::vector<LengthLine> lines = length_lines(thread_);
    if (!lines.empty()) title(std::string(lengths_title));
    for (const auto& [words, over] : lines)
      page_ += wrap(terminal_, words, "  ", "    ", over ? Ink::red : Ink::plain);
  }

  void open_points() {
    if (rows_.open.empty()) return;
    title("Needs attention");
    for (const OpenPoint& open : rows_.open) {
      const PointRow& row = rows_.at(open.place);
      excerpt(fmt::format("  {} {}: ", name_of(row), state_of(row)), row.point->text, ink_of(row));
    }
  }

  void groups() {
    if (thread_.groups.empty()) return;
    title("Raised by several reviewers");
    for (const std::vector<PointPlace>& group : thread_.groups) {
      for (const PointPlace place : group) {
        excerpt(fmt::format("  {} {}: ", place == group.front() ? '-' : ' ', name_of(rows_.at(place))),
                thread_.point(place).text, Ink::plain);
      }
    }
  }

  void review(std::size_t r) {
    const ArgumentPairs& review = thread_.reviews[r];
    if (thread_.kind != Thread::Kind::pair) title("== " + review.reviewer + " ==");
    for (const auto& [who, words] : later_notes_of(review)) quote(words, who + ": ", "  ");
    for (const PointRow& row : rows_.of_review[r]) {
      if (row.point->kind == PointKind::praise && !has_replies(thread_)) continue;
      point(review, row);
    }
    if (!review.dismissed.empty()) title(std::string(dismissed_title));
    for (const Argument& point : review.dismissed) {
      quote(point.text, "  - ", "    ");
      quote(point.user_note, "    Your note: ", "    ");
    }
    list_stray_requests(review);
    stray_replies(review);
    stray_references(review);
  }

  void point(const ArgumentPairs& review, const PointRow& row) {
    const bool checklist = !has_replies(thread_);
    const std::string name = paint(terminal_, Ink::bold, (checklist ? "[ ] " : "") + name_of(row));
    const std::string state =
        checklist || row.number.empty() ? "" : paint(terminal_, ink_of(row), state_of(row));
    const std::string remarks = remarks_on(row);
    page_ += "\n" + joined({name, state}, "  ");
    page_ += remarks.empty() ? "\n" : "  " + paint(terminal_, Ink::dim, "(" + remarks + ")") + "\n";
    quote(row.point->text, "  ", "  ");
    quote(row.point->user_note, "    Your note: ", "    ");
    for (const std::size_t index : row.replies) reply(review, row, index);
  }

  void reply(const ArgumentPairs& review, const PointRow& row, std::size_t index) {
    const Argument& reply = review.rebuttal.arguments[index];
    const bool sure = row.point->status == Status::answered;
    const std::string lead =
        paint(terminal_, sure ? Ink::green : Ink::yellow, sure ? "    Reply: " : "    Maybe: ");
    const std::string indent(11, ' ');
    const std::size_t earliest = std::ranges::find(review.pairs, index, &ArgumentPair::rebuttal)->review;
    if (earliest != row.place.point) {
      const std::string where =
          fmt::format("(shown under {}) ", name_of(rows_.at({row.place.review, earliest})));
      page_ +=
          wrap(terminal_,
               where + opening(reply.text, terminal_.width - static_cast<int>(indent.size() + where.size())),
               lead, indent, Ink::dim);
      return;
    }
    quote(reply.text, lead, indent);
    remarks_under(review, reply, indent);
  }

  void remarks_under(const ArgumentPairs& review, const Argument& reply, const std::string& indent) {
    const bool general = std::ranges::any_of(review.parts, [&](const RebuttalPart& part) {
      return part.general && part.span.start <= reply.span.start && reply.span.start < part.span.end;
    });
    const std::string remarks = joined({reply_wording(reply), general ? "from a general response" : "",
                                        reply.note.empty() ? "" : "note " + reply.note},
                                       "; ");
    if (!remarks.empty()) page_ += wrap(terminal_, "(" + remarks + ")", indent, indent, Ink::dim);
  }

  void list_stray_requests(const ArgumentPairs& review) {
    const std::vector<std::string> requests = stray_requests(review);
    if (!requests.empty()) title(std::string(stray_requests_title));
    for (const std::string& request : requests) quote(request, "  - ", "    ");
  }

  void stray_replies(const ArgumentPairs& review) {
    bool any = false;
    for (std::size_t j = 0; j < review.rebuttal.arguments.size(); ++j) {
      if (std::ranges::count(review.pairs, j, &ArgumentPair::rebuttal) > 0) continue;
      if (!std::exchange(any, true)) title("Replies not matched to a point");
      quote(review.rebuttal.arguments[j].text, "  - ", "    ");
      remarks_under(review, review.rebuttal.arguments[j], "    ");
    }
  }

  void stray_references(const ArgumentPairs& review) {
    bool any = false;
    for (const CrossReference& reference : review.cross_references) {
      if (lies_in(review.rebuttal.arguments, reference.sentence)) continue;
      if (!std::exchange(any, true)) title("Refers elsewhere, for no point that was found");
      quote(sentence_text(review.rebuttal, reference.sentence), "  - ", "    ");
    }
  }

  const Thread& thread_;
  const Terminal& terminal_;
  const PointRows rows_;
  std::string page_;
};

}  // namespace

std::string thread_text(const Thread& thread, const Terminal& terminal) {
  return Page(thread, terminal).write();
}

}  // namespace argmine::report
