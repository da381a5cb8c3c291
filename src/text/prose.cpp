#include "text/prose.h"

#include <algorithm>
#include <vector>

#include "text/decode.h"
#include "text/pattern.h"

namespace argmine::text {
namespace {

using Row = std::vector<std::string_view>;

std::string opening_of(std::string_view utf8) { return showable(utf8.substr(0, 4000)); }

// The first rows as a spreadsheet would read them, less the empty ones.
std::vector<Row> rows_of(std::string_view text, char separator) {
  constexpr std::size_t most_rows = 50;
  std::vector<Row> rows;
  Row row;
  bool quoted = false;
  for (std::size_t i = 0, start = 0; i <= text.size() && rows.size() < most_rows; ++i) {
    const char c = i < text.size() ? text[i] : '\n';
    if (c == '"' && text[start] == '"') quoted = !quoted;
    if (quoted || (c != separator && c != '\n' && c != '\r')) continue;
    row.push_back(text.substr(start, i - start));
    start = i + 1;
    if (c == separator) continue;
    if (!std::ranges::all_of(row, &std::string_view::empty)) rows.push_back(row);
    row.clear();
  }
  return rows;
}

bool is_column_name(std::string_view cell) {
  static const Pattern name(R"(\A"?[\p{L}_#][\p{L}\d_#/()-]*(?: [\p{L}\d_#/()-]+){0,3}"?\z)");
  return cell.size() < 60 && name.find(cell);
}

// Prose has commas too, and a pasted list has a tab after each number. So a table needs column names or,
// with tabs, three columns; and its rows must agree.
bool is_table(std::string_view text, char separator) {
  const std::vector<Row> rows = rows_of(text, separator);
  const auto filled = [](const Row& row) { return row.size() - std::ranges::count(row, std::string_view()); };
  const auto top = rows.begin() + (rows.size() > 2 && filled(rows[0]) == 1 ? 1 : 0);  // under a title
  if (rows.end() - top < 2 || filled(*top) < 2) return false;
  // An index column has no name.
  const bool named = std::all_of(top->begin() + (top->front().empty() ? 1 : 0), top->end(), is_column_name);
  const auto agree =
      std::count_if(top + 1, rows.end(), [&](const Row& row) { return row.size() == top->size(); });
  return (named || (separator == '\t' && filled(*top) >= 3)) && 10 * agree >= 8 * (rows.end() - top - 1);
}

bool is_own_result(std::string_view utf8) {
  static const Pattern opening(
      R"((?-i:\A\s*(?:.* \(\d+ units?(?:, English|, Russian)?(?:, model .*)?\)\R\R|digraph ".*" \{\R|\[Claim \d+\]: |)"
      R"(T\d+\t\w+ \d+ \d+\t|# .*\R\R\*This is an aid to reading, not a grade\.|)"
      R"((?:.*\R){0,4}?(?:.* · )?\d+ points?(?: to answer[;\r\n]|: \d+ (?:partly |un)?(?:answered|sure|refers|left out)))))");
  // The checklist of reviews ends in a reply's skeleton, which people fill in.
  if (utf8.find("# Response to the reviews") != std::string_view::npos) return false;
  return opening.find(opening_of(utf8)) || utf8.find("<footer>Made with argmine ") != std::string_view::npos;
}

}  // namespace

bool looks_like_json(std::string_view utf8) {
  static const Pattern json(R"(\A\s*(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*(?:,\s*"|\]\s*\z)))");
  static const Pattern titled(R"(\A\s*.*\R\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:)");
  const std::size_t last = utf8.find_last_not_of(" \t\r\n`");
  if (last == std::string_view::npos || utf8.substr(0, 4000).find('"') == std::string_view::npos)
    return false;
  const std::string opening = opening_of(utf8);
  return json.find(opening) || ((utf8[last] == '}' || utf8[last] == ']') && titled.find(opening));
}

std::string_view kind_of_data(std::string_view utf8) {
  static const Pattern xml(R"(\A\s*<(?:\?xml|svg|arggraph|rst)\b)");
  if (looks_like_json(utf8)) return "JSON";
  if (is_own_result(utf8)) return "a result that argmine wrote";
  if (xml.find(opening_of(utf8))) return "XML";
  const auto separates = [&](char separator) { return is_table(utf8, separator); };
  return std::ranges::any_of(std::string_view("\t,;"), separates) ? "a table" : "";
}

}  // namespace argmine::text
