#include "reviews/training/rewrites.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "reviews/outline/outline.h"
#include "reviews/outline/quotations.h"
#include "reviews/training/phrases.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

using Row = Script::Row;
using Rows = std::vector<Row>;

std::u32string fill(const char* pattern, const std::string& value) {
  return text::to_utf32(fmt::format(fmt::runtime(pattern), value));
}

std::u32string without_mark(const std::u32string& text) {
  const text::ListMark mark = text::read_list_mark(text);
  return mark.present() && mark.quote_depth == 0 && !mark.emphasis ? text.substr(mark.length) : text;
}

bool starts_argument(const Rows& rows, std::size_t i) {
  return rows[i].argument != Script::outside && (i == 0 || rows[i - 1].argument != rows[i].argument);
}

std::array<Outline, 2> outlines_of(const Script& script) {
  const Example example = render(script, Layout::given);
  return {read_outline(example.passages[review_side]), read_outline(example.passages[rebuttal_side])};
}

// For each rebuttal row that starts a reply, the row where its lead-in starts: the quotation or heading
// that stands before it and is part of no argument.
std::size_t lead_in(const Rows& rows, const std::vector<Role>& roles, std::size_t start) {
  while (start > 0 && rows[start - 1].argument == Script::outside && roles[start - 1] == Role::lead_in)
    --start;
  return start;
}

// Returns each point's label.
std::map<int, std::string> number_points(Rows& rows, Random& random) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (starts_argument(rows, i)) starts.push_back(i);
  }
  const bool one_list = random.chance(0.25);
  const std::size_t weaknesses =
      one_list ? starts.size() : 1 + random.below(std::max<std::size_t>(1, starts.size()));
  const char* pattern = pick({"{}. ", "{}. ", "{}) ", "- "}, random);
  const char* labelled = !one_list && random.chance(0.4)
                             ? pick({"{}. ", "{}: ", "**{}.** ", "[{}] ", "- ({}) "}, random)
                             : nullptr;
  const char* heading = pick({"{}:", "## {}", "**{}**", "{}"}, random);
  const char* noun = pick({"point ", "comment ", "Comment "}, random);
  const int breaks = pick({1, 2}, random);

  std::map<int, std::string> labels;
  for (std::size_t k = starts.size(); k-- > 0;) {
    const bool weakness = k < weaknesses;
    const std::string number = std::to_string(weakness ? k + 1 : k + 1 - weaknesses);
    Row& row = rows[starts[k]];
    const std::string& label = labels[row.argument] = (one_list ? noun : weakness ? "W" : "Q") + number;
    row.text.insert(0, labelled != nullptr ? fill(labelled, label) : fill(pattern, number));
    row.breaks = breaks;
    if (number == "1")
      rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(starts[k]),
                  {fill(heading, weakness ? "Weaknesses" : "Questions"), 2});
  }
  return labels;
}

}  // namespace

void remove_list_marks(Script& script) {
  for (Rows& rows : script.rows) {
    for (Row& row : rows) {
      row.text = without_mark(row.text);
      // RR's first release leaves the next item's number at the end of a sentence.
      const std::size_t line = row.text.rfind(U'\n');
      if (line != std::u32string::npos && without_mark(row.text.substr(line + 1)).empty())
        row.text.resize(line + 1);
    }
  }
}

void remove_rebuttal(Script& script) {
  script.rows[rebuttal_side].clear();
  script.links.clear();
}

void number_as_today(Script& script, Random& random, bool tagged) {
  remove_list_marks(script);
  const auto [review, rebuttal] = outlines_of(script);
  const std::vector<Role> roles = find_roles(review, rebuttal);
  const std::map<int, std::string> labels = number_points(script.rows[review_side], random);

  Rows& rows = script.rows[rebuttal_side];
  const bool own_line = random.chance(0.35);
  const char* pattern =
      own_line ? pick({"**{}**", "### {}", "{}:", "Response to {}:"}, random)
               : pick({"{}: ", "{}. ", "**{}.** ", "[{}] ", "({}) ", "Re {}: ", "Concerning {}: "}, random);
  if (tagged) pattern = pick({"(R2 {}) ", "(R1 {}) ", "**[R3-{}]** ", "R1, {}: "}, random);
  for (std::size_t j = rows.size(); j-- > 0;) {
    if (!starts_argument(rows, j)) continue;
    std::vector<std::string> cited;
    for (const auto& [point, reply] : script.links) {
      if (reply == rows[j].argument && labels.contains(point)) cited.push_back(labels.at(point));
    }
    if (cited.empty()) continue;
    j = lead_in(rows, roles, j);
    const std::u32string citation = fill(pattern, fmt::format("{}", fmt::join(cited, " & ")));
    rows[j].breaks = own_line ? pick({1, 2}, random) : 2;
    if (own_line) {
      rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(j), {citation, 2});
    } else {
      rows[j].text.insert(0, citation);
    }
  }
}

void quote_points(Script& script, Random& random) {
  const auto [review, rebuttal] = outlines_of(script);
  const std::vector<float> quoted = quoted_shares(rebuttal, review);
  const std::vector<Role> roles = find_roles(review, rebuttal);
  const auto [open, close] = pick<std::pair<const char32_t*, const char32_t*>>({{U"> ", U""},
                                                                                {U"> ", U""},
                                                                                {U"\"", U"\""},
                                                                                {U"Q: ", U""},
                                                                                {U"**", U"**"},
                                                                                {U"Comment: ", U""},
                                                                                {U"", U""}},
                                                                               random);

  Rows& rows = script.rows[rebuttal_side];
  for (std::size_t j = rows.size(); j-- > 0;) {
    if (!starts_argument(rows, j) || quoted[j] > 0.5 || lead_in(rows, roles, j) < j) continue;
    const auto link = std::ranges::find(script.links, rows[j].argument, &std::pair<int, int>::second);
    if (link == script.links.end()) continue;
    Rows quotation;
    const std::size_t most = pick<std::size_t>({1, 2, 6}, random);
    for (const Row& row : script.rows[review_side]) {
      if (row.argument == link->first && quotation.size() < most)
        quotation.push_back({text::to_utf32(text::squeeze(without_mark(row.text)))});
    }
    if (quotation.empty()) continue;
    quotation.front().text.insert(0, open);
    quotation.front().breaks = 2;
    quotation.back().text += close;
    rows[j].breaks = pick({1, 2}, random);
    rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(j), quotation.begin(), quotation.end());
  }
}

void delete_replies(Script& script, double share, Random& random) {
  const auto [review, rebuttal] = outlines_of(script);
  const std::vector<float> quoted = quoted_shares(rebuttal, review);
  const Rows rows = std::exchange(script.rows[rebuttal_side], {});
  Rows& kept = script.rows[rebuttal_side];
  bool deleting = false;
  bool leading = false;
  for (std::size_t j = 0; j < rows.size(); ++j) {
    if (starts_argument(rows, j)) {
      leading = deleting = random.chance(share);
      if (deleting)
        std::erase_if(script.links, [&](const auto& link) { return link.second == rows[j].argument; });
    }
    if (!deleting || rows[j].argument == Script::outside) {
      kept.push_back(rows[j]);
    } else if (leading && (quoted[j] > 0.9 || rebuttal[j].mark.heading)) {
      kept.push_back({rows[j].text, rows[j].breaks});
    } else if (std::exchange(leading, false) && random.chance(0.5)) {
      const std::u32string mark =
          rows[j].text.substr(0, rebuttal[j].mark.emphasis ? 0 : rebuttal[j].mark.length);
      const auto* note = pick({U"TODO", U"TBD", U"[answer here]", U"Response: TODO", U"...", U"???",
                               U"TODO: run this and report back.", U"(still to write)",
                               U"[Need the new numbers first]", U"Response:"},
                              random);
      kept.push_back({mark + note, std::max(1, rows[j].breaks)});
    }
  }
}

Example vary(Script script, Random& random) {
  if (random.chance(0.1)) {
    remove_rebuttal(script);
  } else if (random.chance(0.3)) {
    if (random.chance(0.5)) quote_points(script, random);
    if (random.chance(0.3)) number_as_today(script, random);
    delete_replies(script, pick({0.3, 0.3, 0.6, 1.0}, random), random);
  } else if (random.chance(0.25)) {
    number_as_today(script, random);
  } else if (random.chance(0.25)) {
    remove_list_marks(script);
  }
  return render(script, random.chance(0.5)    ? Layout::flat
                        : random.chance(0.15) ? Layout::wrapped
                                              : Layout::running);
}

}  // namespace argmine::reviews
