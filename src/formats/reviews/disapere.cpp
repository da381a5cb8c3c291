#include "formats/reviews/disapere.h"

#include <algorithm>
#include <set>

#include "support/errors.h"
#include "support/spelling.h"
#include "text/arguments.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using Indexes = std::set<std::size_t>;

enum Kind : int {
  other,
  structuring,
  fact,
  praise,
  criticism,
  request,
  social,
  quotation,
  concur,
  dispute,
  done,
  neutral
};
static_assert(neutral + 1 == sentence_kinds);

Kind review_kind(const Json& sentence) {
  const std::string action = sentence.value("review_action", "");
  if (action == "arg_request") return request;
  if (action == "arg_evaluative")
    return sentence.value("polarity", "") == "pol_positive" ? praise : criticism;
  if (action == "arg_structuring") return structuring;
  return action == "arg_fact" ? fact : other;
}

Kind rebuttal_kind(const Json& sentence) {
  const std::string action = sentence.value("rebuttal_action", "");
  const std::string stance = sentence.value("rebuttal_stance", "");
  if (action == "rebuttal_structuring") return quotation;
  if (action == "rebuttal_social") return social;
  if (action == "rebuttal_done" || action == "rebuttal_by-cr") return done;
  if (stance == "concur") return concur;
  return stance == "dispute" ? dispute : neutral;
}

// With its keys in lower case, at any depth, and without its nulls.
Json tidied(const Json& value) {
  if (!value.is_structured()) return value;
  Json tidy(value.type());
  for (const auto& [key, member] : value.items()) {
    if (value.is_array()) {
      tidy.push_back(tidied(member));
    } else if (!member.is_null()) {
      // Not operator[], which would search all the keys so far.
      tidy.get_ref<Json::object_t&>().emplace_back(ascii_lower(key), tidied(member));
    }
  }
  return tidy;
}

// "arg_request" is "request".
std::string label_of(const Json& sentence, const char* key) {
  const std::string label = sentence.value(key, "");
  return label.substr(label.find('_') + 1);
}

Passage read_passage(const Json& list) {
  if (!list.is_array()) throw bad_input("not a DISAPERE record: its sentences are not a list");
  Passage passage;
  std::size_t length = 0;
  for (const Json& sentence : list) {
    const auto words = sentence.at("text").get<std::string>();
    const std::string suffix = sentence.value("suffix", "");
    passage.sentences.push_back({length, length + text::to_utf32(words).size()});
    passage.text += words + (suffix.empty() ? " " : suffix);
    length = passage.sentences.back().end + std::max<std::size_t>(1, text::to_utf32(suffix).size());
  }
  return passage;
}

// Returns the review sentences that each reply answers.
std::vector<Indexes> find_replies(const Json& sentences, const std::vector<int>& kinds,
                                  ArgumentPassage& rebuttal) {
  std::vector<Indexes> targets;
  for (std::size_t j = 0; j < sentences.size(); ++j) {
    if (!sentences[j].contains("alignment") || kinds[j] == quotation) continue;
    const Json& alignment = sentences[j]["alignment"];
    const bool follows = !targets.empty() && rebuttal.arguments.back().last + 1 == j;
    const Indexes aligned =
        alignment.at(0) == "context_sentences" ? alignment.at(1).get<Indexes>() : Indexes();
    if (follows &&
        (aligned == targets.back() || (alignment.at(0) == "context_in-rebuttal" && kinds[j] != social))) {
      rebuttal.arguments.back().last = j;
    } else if (!aligned.empty()) {
      rebuttal.arguments.push_back({.first = j, .last = j});
      targets.push_back(aligned);
    }
  }
  return targets;
}

void find_points(const Json& sentences, const std::vector<int>& kinds, const std::vector<Indexes>& targets,
                 ArgumentPairs& document) {
  std::vector<Argument>& points = document.review.arguments;
  Indexes previous;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    Indexes replies;
    for (std::size_t j = 0; j < targets.size(); ++j) {
      if (targets[j].contains(i)) replies.insert(j);
    }
    if (replies.empty() && kinds[i] != request && kinds[i] != criticism) continue;
    const bool follows = !points.empty() && points.back().last + 1 == i && replies == previous;
    if (follows && (!replies.empty() || sentences[i - 1].value("suffix", "").empty())) {
      points.back().last = i;
      continue;
    }
    for (const std::size_t reply : replies) document.pairs.push_back({points.size(), reply});
    points.push_back({.first = i, .last = i});
    previous = replies;
  }
}

}  // namespace

bool looks_like_disapere(const Json& record) { return find_member(record, "review_sentences") != nullptr; }

PairRecord from_disapere(const Json& record) {
  const Json tidy = tidied(record);
  try {
    const Json& review = tidy.at("review_sentences");
    const Json& rebuttal = tidy.at("rebuttal_sentences");
    const Json metadata = tidy.value("metadata", Json::object());
    PairRecord result{{metadata.value("review_id", ""), "", {read_passage(review)}, {read_passage(rebuttal)}},
                      Labelling::disapere};
    result.submission = metadata.value("forum_id", "");
    ArgumentPairs& document = result.document;
    text::check_passage(document.review, "review");
    text::check_passage(document.rebuttal, "rebuttal");
    for (const Json& sentence : review) result.kinds[0].push_back(review_kind(sentence));
    for (const Json& sentence : rebuttal) result.kinds[1].push_back(rebuttal_kind(sentence));
    for (const Json& sentence : review) {
      document.review.labels.push_back({label_of(sentence, "review_action"), label_of(sentence, "aspect"),
                                        label_of(sentence, "polarity")});
    }
    for (const Json& sentence : rebuttal) {
      document.rebuttal.labels.push_back(
          {.action = label_of(sentence, "rebuttal_action"), .stance = label_of(sentence, "rebuttal_stance")});
    }
    find_points(review, result.kinds[0], find_replies(rebuttal, result.kinds[1], document.rebuttal),
                document);
    text::locate_arguments(document.review);
    text::locate_arguments(document.rebuttal);
    text::derive_statuses(document);
    return result;
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw bad_input("not a DISAPERE record: {}", cause.substr(cause.find("] ") + 2));
  }
}

}  // namespace argmine::formats
