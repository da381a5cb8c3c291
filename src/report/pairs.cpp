#include "report/pairs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/pair_wording.h"
#include "text/paragraphs.h"
#include "text/unicode.h"

namespace argmine::report {
namespace {

struct Verdict {
  std::string_view word;
  Ink ink;
};

Verdict verdict_of(Status status) {
  static constexpr std::array<Verdict, 3> verdicts = {
      {{"answered", Ink::green}, {"UNSURE", Ink::yellow}, {"UNANSWERED", Ink::red}}};
  return verdicts[static_cast<std::size_t>(status)];
}

std::string opening(std::string_view text, int room) {
  const std::u32string line = text::to_utf32(printable(text));
  const auto limit = static_cast<std::size_t>(std::max(room, 12));
  if (line.size() <= limit) return text::to_utf8(line);
  return text::to_utf8(line.substr(0, std::min(line.rfind(U' ', limit - 2), limit - 2))) + " …";
}

class Page {
 public:
  Page(const ArgumentPairs& document, const Terminal& terminal) : document_(document), terminal_(terminal) {}

  std::string write() {
    summary();
    for (std::size_t i = 0; i < document_.review.arguments.size(); ++i) point(i);
    stray_replies();
    if (has_rebuttal()) {
      list(Status::unsure, "Check these: it is unclear whether the rebuttal answers them");
      list(Status::unanswered, "Unanswered");
    }
    return page_;
  }

 private:
  bool has_rebuttal() const { return !printable(document_.rebuttal.text).empty(); }

  std::size_t count(Status status) const {
    return std::ranges::count(document_.review.arguments, status, &Argument::status);
  }

  void summary() {
    const std::size_t points = document_.review.arguments.size();
    std::string line = fmt::format("{}: {} answered, {} unsure, {} unanswered", counted(points, "point"),
                                   count(Status::answered), count(Status::unsure), count(Status::unanswered));
    if (!has_rebuttal()) line = counted(points, "point") + ", all unanswered: the rebuttal is empty";
    if (points == 0) line = "no point that asks for an answer was found";
    page_ += wrap(terminal_, document_.id.empty() ? line : document_.id + " · " + line, "", "", Ink::bold);
  }

  // A line of the user's stays a line, so that lists and tables keep their shape.
  void quote(std::string_view text, std::string_view first, std::string_view rest, Ink ink) {
    const std::u32string wide = text::to_utf32(text);
    for (const Span line : text::split_paragraphs(wide)) {
      page_ += wrap(terminal_, text::to_utf8(text::slice(wide, line)), std::exchange(first, rest), rest, ink);
    }
  }

  void point(std::size_t index) {
    const Argument& point = document_.review.arguments[index];
    const Verdict verdict = verdict_of(point.status);
    page_ += fmt::format("\n{}  {}\n", paint(terminal_, Ink::bold, fmt::format("Point {}", index + 1)),
                         paint(terminal_, verdict.ink, verdict.word));
    quote(point.text, "  ", "  ", Ink::plain);
    for (const ArgumentPair& pair : document_.pairs) {
      if (pair.review != index) continue;
      const std::string& reply = document_.rebuttal.arguments[pair.rebuttal].text;
      const std::string lead = point.status == Status::answered ? "    Reply: " : "    Maybe: ";
      const std::string indent(lead.size(), ' ');
      const std::size_t earliest =
          std::ranges::find(document_.pairs, pair.rebuttal, &ArgumentPair::rebuttal)->review;
      const std::string painted = paint(terminal_, verdict.ink, lead);
      if (earliest == index) {
        quote(reply, painted, indent, Ink::plain);
      } else {
        const std::string where = fmt::format("(shown under point {}) ", earliest + 1);
        page_ += wrap(terminal_,
                      where + opening(reply, terminal_.width - static_cast<int>(lead.size() + where.size())),
                      painted, indent, Ink::dim);
      }
    }
  }

  void stray_replies() {
    bool any = false;
    for (std::size_t j = 0; j < document_.rebuttal.arguments.size(); ++j) {
      if (std::ranges::count(document_.pairs, j, &ArgumentPair::rebuttal) > 0) continue;
      if (!std::exchange(any, true))
        page_ += "\n" + wrap(terminal_, "Replies not matched to a point", "", "", Ink::bold);
      quote(document_.rebuttal.arguments[j].text, "  - ", "    ", Ink::plain);
    }
  }

  void list(Status status, std::string_view title) {
    if (count(status) == 0) return;
    page_ += "\n" + wrap(terminal_, title, "", "", verdict_of(status).ink);
    for (std::size_t i = 0; i < document_.review.arguments.size(); ++i) {
      if (document_.review.arguments[i].status != status) continue;
      const std::string lead = fmt::format("  Point {}: ", i + 1);
      page_ +=
          wrap(terminal_,
               opening(document_.review.arguments[i].text, terminal_.width - static_cast<int>(lead.size())),
               lead, "    ");
    }
  }

  const ArgumentPairs& document_;
  const Terminal& terminal_;
  std::string page_;
};

}  // namespace

std::string pairs_text(const ArgumentPairs& document, const Terminal& terminal) {
  return Page(document, terminal).write();
}

}  // namespace argmine::report
