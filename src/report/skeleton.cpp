#include "report/skeleton.h"

#include <fstream>

#include <fmt/ranges.h>

#include "formats/office/writing.h"
#include "report/escape.h"
#include "report/latex.h"
#include "report/point_rows.h"

namespace argmine::report {
namespace {

constexpr std::string_view skeleton_title = "# Response to the reviews";

// The authors will edit and post this, so a reviewer's formulas and emphasis stay as typed. Only what would
// become a tag, a link or a picture is escaped.
std::string inert(std::string_view words) {
  const std::string line = one_line(words);
  std::string out;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto next = static_cast<unsigned char>(line[i + 1]);
    const bool tag = line[i] == '<' && (std::isalpha(next) != 0 || next == '/' || next == '!' || next == '?');
    out += tag ? "&lt;" : std::string(1, line[i]);
    if (line[i] == ']' && next == '(') out += '\\';
  }
  return out;
}

using formats::office::Paragraph;

std::vector<Paragraph> skeleton_of(std::span<const Thread> threads) {
  using enum Paragraph::Style;
  std::vector<Paragraph> page;
  const auto ask = [&](const std::string& name, const std::string& words, const std::string& hint) {
    page.push_back({quote, name, one_line(words)});
    page.push_back({body, "", "Response: TODO" + (hint.empty() ? "" : " (" + hint + ")")});
  };
  for (const Thread& thread : threads) {
    page.push_back(
        {.style = title, .text = std::string(skeleton_title.substr(2)), .new_page = !page.empty()});
    const PointRows rows(thread);
    for (std::size_t r = 0; r < thread.reviews.size(); ++r) {
      if (thread.kind != Thread::Kind::pair)
        page.push_back({heading, "", one_line(thread.reviews[r].reviewer)});
      for (const PointRow& row : rows.of_review[r]) {
        if (!row.gap) continue;
        const std::string like =
            row.also_raised.empty() ? "" : fmt::format("also raised in {}", fmt::join(row.also_raised, ", "));
        const std::string& note = row.point->user_note;
        ask(one_line(name_of(row)), row.point->text,
            one_line(like + (like.empty() || note.empty() ? "" : "; ") + note));
      }
      for (const std::string& request : stray_requests(thread.reviews[r])) ask("Also", request, "");
    }
  }
  return page;
}

}  // namespace

bool holds_skeleton(const std::filesystem::path& path) {
  std::string start(200'000, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  // In JSON, the title of a draft that was analysed follows an escaped line break or a quotation mark.
  const std::size_t title = start.find(skeleton_title);
  return title != std::string::npos && !start.starts_with("<!doctype") &&
         (title <= 3 || start[title - 1] == '\n');
}

std::string reply_skeleton(const Thread& thread) {
  using enum Paragraph::Style;
  std::string page;
  for (const Paragraph& own : skeleton_of({&thread, 1})) {
    const std::string start = own.style == title     ? "# "
                              : own.style == heading ? "\n## "
                              : own.style == quote   ? "\n> **" + inert(own.lead) + "** "
                                                     : "\n";
    page += start + inert(own.text) + "\n";
  }
  return page;
}

std::string word_skeleton(std::span<const Thread> threads) {
  return formats::office::word_file(skeleton_of(threads));
}

std::string latex_skeleton(std::span<const Thread> threads) { return latex_file(skeleton_of(threads)); }

}  // namespace argmine::report
