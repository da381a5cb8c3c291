#include "reviews/letters/split.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "text/unicode.h"

namespace argmine::letters {
namespace {

// From here a comment with no reply of its own is shown with the next one's, as a guess.
constexpr float maybe_sharing = 0.3F;

bool starts_comment(Tag tag) { return tag == Tag::comment_start || tag == Tag::sharing_start; }

std::string_view reason_for(Tag tag, const Stretch& stretch, const Section& section) {
  if (stretch.heads || tag == Tag::heading) return "heading";
  if (section.items.empty() && !section.reviews.empty()) return "read as a draft";
  if (tag == Tag::other) return "other";
  if (tag == Tag::placeholder) return "placeholder";
  return section.reviews.empty() && !is_reply(tag) ? "no review for it" : "no comment before it";
}

}  // namespace

Split::Split(const Model& model, const Document& letter, std::span<threads::AddressedSection> sections,
             const std::string& originals)
    : letter_(letter, sections, originals), tagging_(model.tag(letter_)), lines_{0} {
  const std::u32string& text = letter_.text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text::is_line_break(text[i]) && text.compare(i, 2, U"\r\n") != 0) lines_.push_back(i + 1);
  }
  const auto stretch_at = [&](std::size_t offset) -> std::size_t {
    return std::ranges::lower_bound(letter_.stretches, offset, {},
                                    [](const Stretch& own) { return own.span.start; }) -
           letter_.stretches.begin();
  };
  for (auto& [address, section] : sections) {
    const Span stretches{stretch_at(section.span.start), stretch_at(section.span.end)};
    section.items = items_in(stretches);
    if (!section.items.empty()) section.told_by = told_by(stretches);
  }
}

// The weakest link among the stretches: that each is a comment's, a reply's or neither's, as it was taken to
// be.
double Split::sureness(Span stretches) const {
  const auto side = [](Tag tag) { return is_reply(tag) ? 1 : voice_of(tag) == Voice::reviewer ? 2 : 0; };
  double least = 1;
  for (std::size_t k = stretches.start; k < stretches.end; ++k) {
    // Past a reply's start it matters only whether a comment hides there.
    const bool inside = k > stretches.start && is_reply(tagging_.tags[k - 1]);
    double chance = 0;
    for (std::size_t t = 0; t < tag_count; ++t) {
      const int other = side(static_cast<Tag>(t));
      if (inside ? other != 2 : other == side(tagging_.tags[k])) chance += tagging_.probabilities[k][t];
    }
    least = std::min(least, chance);
  }
  return least;
}

std::vector<LetterItem> Split::items_in(Span stretches) const {
  const std::vector<Tag>& tags = tagging_.tags;
  std::vector<LetterItem> items;
  std::vector<float> sharing;
  for (std::size_t k = stretches.start; k < stretches.end;) {
    const std::size_t first = k++;
    if (voice_of(tags[first]) != Voice::reviewer) continue;
    while (k < stretches.end && tags[k] == Tag::comment) ++k;
    const Span comment{letter_.stretches[first].span.start, letter_.stretches[k - 1].span.end};
    LetterItem item{comment, {comment.end, comment.end}};
    const std::size_t after = k;
    std::size_t end = k;
    for (; k < stretches.end && !starts_comment(tags[k]) && tags[k] != Tag::heading; ++k) {
      if (tags[k] == Tag::placeholder) end = k + 1;
      if (!is_reply(tags[k])) continue;
      if (item.reply.size() == 0) item.reply.start = letter_.stretches[k].span.start;
      item.reply.end = letter_.stretches[k].span.end;
      end = k + 1;
    }
    // That nothing answers it rests on what follows it too.
    item.probability = sureness({first, item.reply.size() > 0 ? end : std::min(k + 1, stretches.end)});
    sharing.push_back(k == after ? tagging_.probabilities[first][static_cast<int>(Tag::sharing_start)] : 0);
    items.push_back(item);
  }
  for (std::size_t i = items.size(); i-- > 1;) {
    if (sharing[i - 1] < maybe_sharing || items[i].reply.size() == 0) continue;
    items[i - 1].reply = items[i].reply;
    items[i - 1].probability =
        std::min<double>({items[i - 1].probability, items[i].probability, sharing[i - 1]});
  }
  return items;
}

// The signs that nearly all comments have and nearly no reply, or the reverse.
std::string Split::told_by(Span stretches) const {
  std::array<double, 2> starts{};
  std::map<std::string, std::array<double, 2>> counts;
  for (std::size_t k = stretches.start; k < stretches.end; ++k) {
    const Tag tag = tagging_.tags[k];
    if (!starts_comment(tag) && tag != Tag::reply_start) continue;
    const std::size_t side = tag == Tag::reply_start ? 1 : 0;
    ++starts[side];
    for (const std::string& sign : letter_.stretches[k].signs) ++counts[sign][side];
  }
  std::set<std::string> signs;
  for (const auto& [sign, count] : counts) {
    if (std::abs(count[0] / std::max(starts[0], 1.0) - count[1] / std::max(starts[1], 1.0)) < 0.7) continue;
    const bool worded =
        std::ranges::any_of(sign.substr(std::min(sign.size(), label_sign.size())), text::is_letter);
    signs.insert(!sign.starts_with(label_sign) ? sign : worded ? "labels" : "list marks");
  }
  return signs.empty() ? "their wording" : fmt::to_string(fmt::join(signs, " and "));
}

std::vector<UnusedText> Split::not_used(std::span<const Section> sections) const {
  std::vector<bool> used(letter_.text.size());
  for (const Section& section : sections) {
    for (const LetterItem& item : section.items) {
      for (const Span span : {item.comment, item.reply})
        std::fill_n(used.begin() + static_cast<std::ptrdiff_t>(span.start), span.size(), true);
    }
  }
  std::vector<UnusedText> parts;
  for (std::size_t k = 0; k < letter_.stretches.size(); ++k) {
    const Stretch& stretch = letter_.stretches[k];
    if (used[stretch.span.start]) continue;
    const std::string_view reason = reason_for(tagging_.tags[k], stretch, sections[stretch.section]);
    if (parts.empty() || parts.back().reason != reason ||
        parts.back().span.end != letter_.stretches[k - 1].span.end)
      parts.push_back(
          {stretch.span,
           static_cast<std::size_t>(std::ranges::upper_bound(lines_, stretch.span.start) - lines_.begin()),
           "", std::string(reason)});
    parts.back().span.end = stretch.span.end;
  }
  for (UnusedText& part : parts) part.text = text::to_utf8(text::slice(letter_.text, part.span));
  return parts;
}

std::vector<std::string> Split::notices(std::span<const Section> sections, const std::string& source) const {
  std::vector<std::string> said;
  for (const Section& section : sections) {
    std::vector<std::ptrdiff_t> lines;
    for (const LetterItem& item : section.items) {
      if (item.probability < sure_reading)
        lines.push_back(std::ranges::upper_bound(lines_, item.comment.start) - lines_.begin());
    }
    if (lines.empty()) continue;
    said.push_back(
        fmt::format("{}:{}: could not read this part for sure: how the comments at line{} {} were split from "
                    "their replies is a guess",
                    source, section.line, lines.size() > 1 ? "s" : "", fmt::join(lines, ", ")));
  }
  return said;
}

}  // namespace argmine::letters
