#include "reviews/references.h"

#include <algorithm>

#include "text/pattern.h"

namespace argmine::reviews {
namespace {

// A reply with fewer words of its own beside its reference only points elsewhere.
constexpr std::size_t pointer_words = 25;

std::string reference_in(const Sentence& sentence) {
  static const std::string cue =
      R"(\b(?:see|refer\w*|cf|same as|(?:are|is) in|(?:address|answer|discuss|explain|describ|detail|cover|found|given|)"
      R"(provid|mention|stat|not|report|outlin)\w*\b[^;]{0,50}?\b(?:in|under))\b)";
  static const std::string person =
      R"(((?:anon)?(?:reviewer|referee)[\s_]?#?\s?(?:\d+|(?-i:[A-H]|(?![A-Z]?[a-z]+\b)\w{4}))\b|(?-i:R)\d(?:\.\d+)?\b|)"
      R"(the (?:(?:first|second|third|other) (?:reviewer|referee)s?|(?:associate )?editor)|all (?:the )?reviewers))";
  static const text::Pattern pointer(
      cue +
      R"([^;]{0,60}?\b(?:(?:responses?|reply|replies|answers?|comments?|rebuttal)\b[^;]{0,30}?\b(?:to|for)\s(?:[^;]{0,24}?\b(?:of|from|by)\s)?)" +
      person +
      R"(|((?:general|common|global|overall|top.level) (?:response|reply|comment|rebuttal|answer)))|\bsee (?:also )?)" +
      person);
  if (sentence.plain.size() > 1000) return "";
  // The pattern is slow, and few sentences have any of its words.
  const bool may_refer = std::ranges::any_of(sentence.words, [](const text::Word& word) {
    const std::string_view stem = text::stem(word.folded);
    return stem == "respo" || stem == "reply" || stem == "repli" || stem == "answe" || stem == "comme" ||
           stem == "rebut" || stem == "see";
  });
  const auto match = may_refer ? pointer.find(sentence.plain) : std::nullopt;
  if (!match) return "";
  return match->groups[2].empty() ? match->groups[1] + match->groups[3] : "the " + match->groups[2];
}

}  // namespace

void find_references(Analysis& analysis) {
  ArgumentPairs& document = analysis.document;
  const Outline& rebuttal = analysis.outlines[rebuttal_side];
  std::vector<std::string> targets(rebuttal.size());
  for (std::size_t j = 0; j < rebuttal.size(); ++j) {
    if (analysis.roles[j] == Role::content) targets[j] = reference_in(rebuttal[j]);
    if (!targets[j].empty()) document.cross_references.push_back({j, targets[j]});
  }
  for (Argument& reply : document.rebuttal.arguments) {
    std::size_t own_words = 0;
    for (std::size_t j = reply.first; j <= reply.last; ++j) {
      if (reply.refers_to.empty()) reply.refers_to = targets[j];
      if (targets[j].empty() && analysis.roles[j] == Role::content) own_words += rebuttal[j].count_words();
    }
    if (own_words >= pointer_words) reply.refers_to.clear();
  }
}

}  // namespace argmine::reviews
