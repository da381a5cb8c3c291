#include "report/csv.h"

#include <fmt/ranges.h>

#include "decoding/argument_structure.h"
#include "formats/reviews/pairs_json.h"
#include "formats/trees/unit_text.h"
#include "report/escape.h"
#include "report/pair_wording.h"
#include "report/point_rows.h"

namespace argmine::report {
namespace {

std::string header(bool first, std::string_view columns) {
  return first ? fmt::format("\ufeff{}\r\n", columns) : "";
}

std::string unit_number(std::optional<std::size_t> unit) { return unit ? std::to_string(*unit + 1) : ""; }

}  // namespace

std::string to_csv(const Thread& thread, bool first) {
  std::string table = header(
      first,
      "id,reviewer,point,status,answered,attention,kind,text,reply,reply_kind,start,end,outcome,mismatch");
  for (const std::vector<PointRow>& rows : PointRows(thread).of_review) {
    for (const PointRow& row : rows) {
      const ArgumentPairs& review = thread.reviews[row.place.review];
      std::vector<std::string> replies;
      std::vector<std::string> kinds;
      for (const std::size_t reply : row.replies) {
        replies.push_back(review.rebuttal.arguments[reply].text);
        if (std::string kind = reply_wording(review.rebuttal.arguments[reply]); !kind.empty())
          kinds.push_back(std::move(kind));
      }
      table += fmt::format(
          "{},{},{},{},{:.2f},{},{},{},{},{},{},{},{},{}\r\n", csv_text(review.id), csv_text(review.reviewer),
          csv_text(row.number), formats::status_name(row.point->status), row.point->answered,
          row.gap ? row.state : "", csv_text(point_wording(*row.point)), csv_text(row.point->text),
          csv_text(fmt::format("{}", fmt::join(replies, " […] "))),
          csv_text(fmt::format("{}", fmt::join(kinds, ", "))), row.point->span.start, row.point->span.end,
          csv_text(row.point->outcome), csv_text(review.mismatch));
    }
  }
  return table;
}

std::string to_csv(const ArgumentTree& tree, bool first) {
  std::string table =
      header(first, "id,unit,head,function,role,restatement,probability,text,start,end,kind,findings");
  const std::vector<std::string> lines = formats::unit_lines(tree);
  // What concerns the whole text stands in the root's row.
  std::vector<std::vector<std::string_view>> findings(lines.size());
  const std::size_t root = decoding::outline_of(tree).front().unit;
  for (const auto& [kind, unit] : findings_of(tree))
    findings[unit.value_or(root)].push_back(decoding::name_of(kind));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const ArgumentUnit& unit = tree.units[i];
    table +=
        fmt::format("{},{},{},{},{},{},{:.2f},{},{},{},{},{}\r\n", csv_text(tree.id), i + 1,
                    unit_number(unit.head), decoding::name_of(unit.function), decoding::name_of(unit.role),
                    unit.restatement, unit.probability, csv_text(lines[i]), unit.span.start, unit.span.end,
                    decoding::name_of(unit.kind), fmt::join(findings[i], " "));
  }
  return table;
}

std::string to_csv(const DiscourseTree& tree, bool first) {
  std::string table = header(first, "id,unit,head,relation,text,start,end");
  const std::vector<std::string> lines = formats::unit_lines(tree);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const DiscourseUnit& unit = tree.units[i];
    table += fmt::format("{},{},{},{},{},{},{}\r\n", csv_text(tree.id), i + 1, unit_number(unit.head),
                         csv_text(unit.relation), csv_text(lines[i]), unit.span.start, unit.span.end);
  }
  return table;
}

}  // namespace argmine::report
