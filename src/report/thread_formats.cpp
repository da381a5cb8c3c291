#include "report/thread_formats.h"

#include <algorithm>

#include "formats/reviews/pairs_json.h"
#include "report/html/page.h"
#include "report/markdown.h"
#include "report/pairs.h"
#include "report/skeleton.h"
#include "report/tables/spreadsheet.h"
#include "support/errors.h"

namespace argmine::report {

const std::vector<ThreadFormat>& thread_formats() {
  using Threads = std::span<const Thread>;
  static const std::vector<ThreadFormat> all = {
      {"text", ".txt", "Text",
       [](const Thread& thread, Stream& stream) {
         return (stream.first ? "" : "\n\n") + thread_text(thread, stream.terminal);
       }},
      {"json", ".jsonl", "JSON", [](const Thread& thread, Stream&) { return formats::json_lines(thread); }},
      {"html", ".html", "Report (HTML)", nullptr,
       [](Threads threads) { return html_report(view_of(threads)); }},
      {"markdown", ".md", "Markdown",
       [](const Thread& thread, Stream& stream) { return (stream.first ? "" : "\n") + to_markdown(thread); }},
      {"csv", ".csv", "CSV",
       [](const Thread& thread, Stream& stream) { return to_csv(point_table(thread), stream); }},
      {"documents", ".csv", "CSV by review",
       [](const Thread& thread, Stream& stream) { return to_csv(review_table(thread), stream); }},
      {"xlsx", ".xlsx", "Excel", nullptr,
       [](Threads threads) {
         std::vector<Table> tables;
         for (const auto table_of : {ledger_table, point_table, review_table}) {
           for (const Thread& thread : threads) tables.push_back(table_of(thread));
         }
         return to_workbook(tables);
       }},
      {"skeleton", ".md", "Reply skeleton",
       [](const Thread& thread, Stream& stream) {
         return (stream.first ? "" : "\n") + reply_skeleton(thread);
       }},
      {"docx", ".docx", "Skeleton (Word)", nullptr, word_skeleton},
      {"latex", ".tex", "Skeleton (LaTeX)", nullptr, latex_skeleton},
  };
  return all;
}

const ThreadFormat& thread_format(const std::string& name) {
  const auto found = std::ranges::find(thread_formats(), name, &ThreadFormat::name);
  if (found == thread_formats().end()) throw bad_input("no format for pairs is called '{}'", name);
  return *found;
}

}  // namespace argmine::report
