#include "reviews/outline/topics.h"

#include <cmath>
#include <map>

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

}  // namespace

std::vector<Terms> weigh_topics(const std::vector<std::string>& texts) {
  std::vector<Terms> topics;
  std::map<std::uint64_t, float> counts;
  for (const std::string& utf8 : texts) {
    std::map<std::uint64_t, float> stems;
    for (const text::Word& word : text::split_words(text::to_utf32(utf8))) {
      if (word.span.size() > 2 && !word.punctuation && !empty_words.contains(word.folded))
        stems[stem_hash(word)] = 1;
    }
    for (const auto& [stem, weight] : stems) ++counts[stem];
    topics.emplace_back(stems.begin(), stems.end());
  }
  for (Terms& terms : topics) {
    for (auto& [stem, weight] : terms) weight = std::log1p(static_cast<float>(texts.size()) / counts[stem]);
  }
  return topics;
}

std::vector<Terms> weigh_topics(const std::array<Outline, 2>& outlines) {
  std::vector<std::string> texts;
  texts.reserve(outlines[0].size() + outlines[1].size());
  for (const Outline& outline : outlines) {
    for (const Sentence& sentence : outline) texts.push_back(sentence.plain);
  }
  return weigh_topics(texts);
}

}  // namespace argmine::reviews
