#include "reviews/outline/topics.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::reviews {
namespace {

const text::WordList empty_words(
    "about above after again all also although and another any are author authors based because been "
    "before being below better between both but can cannot comment comments could did does doesn doing "
    "don done each either else etc even far few first for from further get give given good had has have "
    "help helpful here how however important instead interesting into isn its just least less let like "
    "line lines made make makes manuscript many may maybe mention mentioned mentioning mentions might "
    "more most much must need needed needs nice nor not now off once one only other others otherwise our "
    "out over own page paper perhaps please point possible proposed provide provided question quite "
    "rather really response review reviewer said same say section see seem seems several should show "
    "shown shows since some still such suggest sure than thank thanks that the their them then there "
    "therefore these they think this those though through thus too two under use used useful uses using "
    "very want was way well were what when where whether which while who why will with within without "
    "work would yet you your");

Terms stems_of(const std::vector<text::Word>& words) {
  Terms stems;
  for (const text::Word& word : words) {
    if (word.span.size() > 2 && !word.punctuation && !empty_words.contains(word.folded))
      stems.emplace_back(stem_hash(word), 1);
  }
  std::ranges::sort(stems);
  stems.erase(std::ranges::unique(stems).begin(), stems.end());
  return stems;
}

std::vector<Terms> by_rarity(std::vector<Terms> topics) {
  std::unordered_map<std::uint64_t, float> counts;
  for (const Terms& terms : topics) {
    for (const auto& [stem, weight] : terms) ++counts[stem];
  }
  for (Terms& terms : topics) {
    for (auto& [stem, weight] : terms) weight = std::log1p(static_cast<float>(topics.size()) / counts[stem]);
  }
  return topics;
}

}  // namespace

std::vector<Terms> weigh_topics(const std::vector<std::string>& texts) {
  std::vector<Terms> topics;
  topics.reserve(texts.size());
  for (const std::string& utf8 : texts) topics.push_back(stems_of(text::split_words(text::to_utf32(utf8))));
  return by_rarity(std::move(topics));
}

std::vector<Terms> weigh_topics(const std::array<Outline, 2>& outlines) {
  std::vector<Terms> topics;
  for (const Outline& outline : outlines) {
    for (const Sentence& sentence : outline) topics.push_back(stems_of(sentence.words));
  }
  return by_rarity(std::move(topics));
}

}  // namespace argmine::reviews
