#include "report/skeleton.h"

#include <fstream>

#include <fmt/ranges.h>

#include "report/escape.h"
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
  const PointRows rows(thread);
  std::string page = fmt::format("{}\n", skeleton_title);
  for (std::size_t r = 0; r < thread.reviews.size(); ++r) {
    if (thread.kind != Thread::Kind::pair)
      page += fmt::format("\n## {}\n", inert(thread.reviews[r].reviewer));
    for (const PointRow& row : rows.of_review[r]) {
      if (!row.gap) continue;
      page += fmt::format("\n> **{}** {}\n\nResponse: TODO", name_of(row), inert(row.point->text));
      page += row.also_raised.empty()
                  ? "\n"
                  : fmt::format(" (also raised in {})\n", fmt::join(row.also_raised, ", "));
    }
  }
  return page;
}

}  // namespace argmine::report
