#include "report/pair_wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "text/reply_lengths.h"

namespace argmine::report {

std::string point_wording(const Argument& point) {
  static constexpr std::array<std::string_view, 4> kinds = {"request", "criticism", "", "praise"};
  static const std::map<std::string_view, std::string_view> aspects = {
      {"substance", "substance"},
      {"clarity", "clarity"},
      {"soundness-correctness", "soundness"},
      {"originality", "originality"},
      {"motivation-impact", "motivation or impact"},
      {"meaningful-comparison", "comparison with other work"},
      {"replicability", "replicability"}};
  const std::string_view kind = kinds.at(static_cast<std::size_t>(point.kind));
  const auto aspect = aspects.find(point.aspect);
  if (kind.empty() || aspect == aspects.end()) return std::string(kind);
  return fmt::format("{}, about {}", kind, aspect->second);
}

std::string reply_wording(const Argument& reply) {
  static const std::map<std::string_view, std::string_view> actions = {
      {"done", "done"},
      {"by-cr", "promised for the final version"},
      {"future", "left to future work"},
      {"concede-criticism", "concedes"},
      {"mitigate-criticism", "plays it down"},
      {"reject-criticism", "rejects the criticism"},
      {"reject-request", "declines the request"},
      {"refute-question", "disputes the question"},
      {"contradict-assertion", "contradicts the reviewer"},
      {"followup", "asks back"}};
  if (!reply.refers_to.empty()) return "refers to " + reply.refers_to;
  const auto action = actions.find(reply.action);
  return action == actions.end() ? "" : std::string(action->second);
}

std::string_view gap_wording(Gap gap) {
  static constexpr std::array<std::string_view, 4> gaps = {"left out of the letter", "unanswered", "unsure",
                                                           "refers elsewhere"};
  return gaps.at(static_cast<std::size_t>(gap));
}

std::string section_wording(const Thread& thread, const Section& section) {
  std::string words = section.reviews.empty()       ? "not used"
                      : section.reviews.size() == 1 ? thread.reviews.at(section.reviews[0]).reviewer
                                                    : counted(section.reviews.size(), "review");
  if (!section.reason.empty()) words += ", " + section.reason;
  if (!section.items.empty())
    words += fmt::format("; {}, told by {}", counted(section.items.size(), "comment"), section.told_by);
  return words;
}

std::vector<std::string> mismatch_warnings(const Thread& thread) {
  std::vector<std::string> warnings;
  for (const ArgumentPairs& review : thread.reviews) {
    if (review.mismatch.empty()) continue;
    warnings.push_back(
        fmt::format("Check the input{}{}: {}.", review.reviewer.empty() ? "" : " for ", review.reviewer,
                    review.mismatch == "swapped" ? "the review and the rebuttal seem to be swapped"
                    : review.mismatch == "same"  ? "the rebuttal seems to be the review itself"
                                                 : "the rebuttal seems to answer some other review"));
  }
  return warnings;
}

std::vector<LengthLine> length_lines(const Thread& thread) {
  std::vector<LengthLine> lines;
  if (thread.limit == 0) return lines;
  for (const ArgumentPairs& review : thread.reviews) {
    const std::vector<text::ReplyLength> replies = text::reply_lengths(review);
    for (const auto& [title, general, characters] : replies) {
      std::string name = general                   ? "To all reviewers"
                         : review.reviewer.empty() ? "The rebuttal"
                                                   : review.reviewer;
      if (!title.empty() && (general || std::ranges::count(replies, false, &text::ReplyLength::general) > 1))
        name += fmt::format(" (“{}”)", title);
      const bool over = characters > thread.limit;
      const std::string words =
          fmt::format("{}: {} of {} characters, {} {}", name, characters, thread.limit,
                      over ? characters - thread.limit : thread.limit - characters, over ? "over" : "left");
      if (!general || std::ranges::count(lines, words, &LengthLine::words) == 0)
        lines.push_back({words, over});
    }
  }
  return lines;
}

std::vector<std::pair<std::string, std::string>> later_notes_of(const ArgumentPairs& review) {
  std::vector<std::pair<std::string, std::string>> notes;
  notes.reserve(review.later_notes.size());
  for (const LaterNote& note : review.later_notes)
    notes.emplace_back(note.by_authors ? "The authors, later" : "The reviewer, later", note.text);
  if (notes.empty() && !review.follow_up.empty()) notes.emplace_back("The reviewer, later", review.follow_up);
  return notes;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace argmine::report
