#include "reviews/threads/sections.h"

#include <algorithm>
#include <array>
#include <optional>

#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::threads {
namespace {

using text::Pattern;

constexpr std::size_t longest_heading = 160;

const std::string decoration = R"([\s#*_=~<\[【•—–-]*+(?:(?:\d{1,2}|[A-E]|[IVX]{1,3})[.):]?\s+[*_]*)?)";
const std::string lead_in =
    R"((?:(?:authors?|our|detailed|point.by.point|responses?|reply|replies|answers?|rebuttal|comments?|reports?|)"
    R"(remarks|feedback|questions|concerns|review|anonymous|official|raised|to|for|from|of|by|on|the|and))"
    R"((?:['’]s?)?\s+){0,8})";
// OpenReview's ids have four characters, and are no ordinary word.
const std::string id =
    R"((?:\d{1,2}|one|two|three|four|five|six|(?-i:[IV]{1,3}|[A-H]|)"
    R"((?![A-Z]?[a-z]+\b)[A-Za-z0-9]{4})|(?!said|says|asks|note|also|and|has|who)[a-z]{4}(?=\W*$|\s*\())\b)";
const std::string reviewer =
    R"((?:(?:anon)?reviewers?|referees?|rev\.)[\s_]*(?:\\?#|no\.?|number|:(?=\s*\d{1,2}\W*$))?\s*)";
const std::string tail =
    R"((?:['’]s?)?(?:[\s:,*_–—-]+(?:comments?|reports?|remarks|feedback|review|responses?|reply|and|to|for|the|)"
    R"(authors?|evaluation|questions|concerns|continued)\b|[\s*_]*[(\[][^()\[\]]{0,80}(?:\(s\))?[)\]]|\(s\)|)"
    R"([\s:,–—-]+(?:part\s+\w+(?:/\d)?|\d/\d|(?:score|rating):?\s*\d+)){0,8}[\s#*_=~>\]】:.,!—–-]*(?:\{[-.#][^{}]*\})?$)";

std::string plain_id(const std::string& written) {
  static const std::array<std::array<std::string_view, 3>, 6> numbers = {{{"one", "first", "i"},
                                                                          {"two", "second", "ii"},
                                                                          {"three", "third", "iii"},
                                                                          {"four", "fourth", "iv"},
                                                                          {"five", "fifth", "v"},
                                                                          {"six", "sixth", "vi"}}};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (std::ranges::count(numbers[i], text::fold(text::to_utf32(written))) > 0) return std::to_string(i + 1);
  }
  return written.size() == 2 && written[0] == '0' ? written.substr(1) : written;
}

// The more a line looks like a heading, the higher.
enum class Rank { run_in, plain, marked };

struct Heading {
  Address address;
  Rank rank = Rank::plain;
  Span span;
  std::size_t line = 0;
};

std::optional<Heading> read_heading(std::u32string_view text, Span span,
                                    const std::vector<StyledSpan>& styles) {
  // As journals' decisions have it, "Reviewer #1: The study ...", or a greeting.
  static const Pattern run_in("^[#*_ ]*(?:dear " + reviewer + "(" + id + R"()[,:]|)" + reviewer + "(" + id +
                              R"()[*_]*(?: \([^()]*\))?:[*_]*(?=\s+\S)|(?=)" + reviewer + "(" + id +
                              R"()[,: –-]+(?:comment|point|question) ?#?\d)))");
  const std::u32string_view line = text::slice(text, span);
  Heading heading{read_address(line), Rank::plain, span};
  if (heading.address.kind != Address::Kind::nobody) {
    // The end of a wrapped sentence: "... as in our" / "reply to Reviewer 2."
    if (text::is_lower(line[0]) && (line.back() == U'.' || line.back() == U',')) return std::nullopt;
    const bool styled = std::ranges::any_of(styles, [&](const StyledSpan& style) {
      return (style.style == "heading" || style.style == "bold") && style.span.start < span.end &&
             style.span.end >= span.end;
    });
    if (styled || std::u32string_view(U"#*_=").find(line[0]) != std::u32string_view::npos)
      heading.rank = Rank::marked;
    return heading;
  }
  const auto match = run_in.find(line.substr(0, longest_heading));
  if (!match) return std::nullopt;
  return Heading{
      {Address::Kind::reviewers, {plain_id(match->groups[1] + match->groups[2] + match->groups[3])}},
      Rank::run_in,
      {span.start, span.start + match->span.end}};
}

std::vector<Heading> find_candidates(std::u32string_view text, const std::vector<StyledSpan>& styles) {
  std::vector<Heading> headings;
  for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
    const auto end = static_cast<std::size_t>(std::ranges::find_if(text.substr(start), text::is_line_break) -
                                              text.begin());
    const Span span = text::trim(text, {start, end});
    const bool rule =
        span.size() > 2 && text::slice(text, span).find_first_not_of(U"=-") == std::u32string_view::npos;
    if (rule && !headings.empty() && headings.back().line + 1 == line &&
        headings.back().rank != Rank::run_in) {
      headings.back().rank = Rank::marked;
      headings.back().span.end = span.end;
    } else if (auto heading = span.size() > 0 ? read_heading(text, span, styles) : std::nullopt) {
      heading->line = line;
      headings.push_back(*heading);
    }
    start = end + (text.substr(end).starts_with(U"\r\n") ? 2 : 1);
  }
  return headings;
}

// A reply has lines of its own that look like headings: "Dear Reviewer 2," or a title that it was pasted
// with. So a line that looks less like one than the others must name somebody new, and have text before it.
std::vector<Heading> choose_headings(std::u32string_view text, const std::vector<Heading>& candidates) {
  Rank best = Rank::run_in;
  for (const Heading& heading : candidates) {
    if (heading.address.kind == Address::Kind::reviewers) best = std::max(best, heading.rank);
  }
  std::vector<Heading> chosen;
  for (const Heading& heading : candidates) {
    if (!chosen.empty() && chosen.back().address == heading.address) continue;
    if (heading.rank < best) {
      const bool taken = std::ranges::any_of(candidates, [&](const Heading& other) {
        return other.rank > heading.rank && other.address == heading.address;
      });
      const bool inside =
          !chosen.empty() && (heading.address.kind == Address::Kind::everyone ||
                              text::trim(text, {chosen.back().span.end, heading.span.start}).size() == 0);
      if (taken || inside || heading.rank == Rank::run_in) continue;
    }
    chosen.push_back(heading);
  }
  return chosen;
}

}  // namespace

Address read_address(std::u32string_view line) {
  static const Pattern named(
      "^" + decoration + lead_in + "(?:" + reviewer + R"(|review\s*#?\s*(?=\d)|(?-i:R)(?=\d\b))()" + id +
      R"((?:\s*(?:,|&|/|,? and)\s*(?:)" + reviewer + "|#|(?-i:R)(?=\\d))?" + id + "){0,5})" + tail);
  static const Pattern ordinal("^" + decoration + lead_in +
                               R"((first|second|third|fourth|fifth|sixth)\s+(?:reviewer|referee))" + tail);
  static const Pattern editor("^" + decoration + lead_in +
                              R"((?:(?:associate|handling|academic|action|senior|guest|section)\s+)?)"
                              R"((?:editor(?:s|.in.chief)?|area chairs?|(?-i:A[CE])|meta.?review(?:er)?))" +
                              tail);
  static const Pattern everyone(
      "^" + decoration +
      "(?:(?:general|common|global|overall|joint) (?:responses?|reply|rebuttal)|"
      "(?:common|shared) (?:concerns|questions)|summary of (?:the )?(?:changes|revisions?)|"
      "(?:general )?" +
      lead_in + "(?:all|both) (?:the )?(?:reviewers|referees))(?: to all(?: reviewers)?)?" + tail);
  static const Pattern next_id(R"(^(?:\s*(?:,? and\b|,|&|/)\s*(?:)" + reviewer +
                               R"(|#|(?-i:R)(?=\d\b))?)?(\w+))");
  if (line.size() > longest_heading) return {};
  std::u32string unescaped(line);
  std::erase(unescaped, U'\\');  // Markdown's, as in "\[Reviewer \#1\]"
  line = unescaped;
  if (const auto match = named.find(line)) {
    Address address{Address::Kind::reviewers};
    std::u32string rest = text::to_utf32(match->groups[1]);
    for (auto next = next_id.find(rest); next; next = next_id.find(rest.erase(0, next->span.end)))
      address.ids.push_back(plain_id(next->groups[1]));
    return address;
  }
  if (const auto match = ordinal.find(line)) return {Address::Kind::reviewers, {plain_id(match->groups[1])}};
  return {editor.find(line)     ? Address::Kind::editor
          : everyone.find(line) ? Address::Kind::everyone
                                : Address::Kind::nobody};
}

std::vector<AddressedSection> split_at_headings(const Document& document) {
  const std::u32string text = text::to_utf32(document.text);
  const std::vector<Heading> headings = choose_headings(text, find_candidates(text, document.styles));
  const auto start_of = [&](std::size_t k) {
    return k < headings.size() ? headings[k].span.start : text.size();
  };
  std::vector<AddressedSection> sections;
  if (const Span opening = text::trim(text, {0, start_of(0)}); opening.size() > 0)
    sections.push_back({{}, {.span = opening}});
  for (std::size_t k = 0; k < headings.size(); ++k) {
    const Heading& heading = headings[k];
    std::u32string_view words = text::slice(text, heading.span);
    words = words.substr(0, std::ranges::find_if(words, text::is_line_break) - words.begin());
    sections.push_back({heading.address,
                        {words.empty() ? "Reviewer " + heading.address.ids[0] : text::squeeze(words),
                         text::trim(text, {heading.span.end, start_of(k + 1)}), heading.line}});
  }
  return sections;
}

bool names_a_reviewer(const std::vector<AddressedSection>& sections) {
  return std::ranges::any_of(sections, [](const auto& part) { return !part.address.ids.empty(); });
}

}  // namespace argmine::threads
