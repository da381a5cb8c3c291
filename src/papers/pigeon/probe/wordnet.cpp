#include "papers/pigeon/probe/wordnet.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "formats/lines.h"
#include "support/errors.h"

namespace argmine::reviews::pigeon {
namespace {

struct PartOfSpeech {
  std::string name;
  // A regular ending, and what the base form has in its place.
  std::vector<std::pair<std::string_view, std::string_view>> endings;
};

const std::array<PartOfSpeech, 4> parts_of_speech = {{
    {"noun",
     {{"s", ""},
      {"ses", "s"},
      {"xes", "x"},
      {"zes", "z"},
      {"ches", "ch"},
      {"shes", "sh"},
      {"men", "man"},
      {"ies", "y"}}},
    {"verb", {{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}}},
    {"adj", {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}}},
    {"adv", {}},
}};

// The licence at the top of each file is indented.
void for_each_entry(const std::filesystem::path& path, const std::function<void(std::istream&)>& read) {
  formats::LineReader lines(path);
  std::istringstream fields;
  while (const auto line = lines.next()) {
    if (line->empty() || line->front() == ' ') continue;
    fields.clear();
    fields.str(*line);
    read(fields);
    if (fields.fail()) throw bad_input("{}: not a line of WordNet's database", lines.place());
  }
}

void skip(std::istream& fields, std::size_t count) {
  for (std::string field; count > 0 && fields >> field;) --count;
}

}  // namespace

WordNet::WordNet(const std::filesystem::path& folder) : parts_(parts_of_speech.size()) {
  for (std::size_t part = 0; part < parts_.size(); ++part) read_part(folder, part);
}

void WordNet::read_part(const std::filesystem::path& folder, std::size_t part) {
  const std::string& name = parts_of_speech[part].name;
  const auto synset = [&](Synset offset) { return offset * parts_.size() + part; };
  for_each_entry(folder / ("index." + name), [&](std::istream& fields) {
    std::string lemma, kind;
    std::size_t senses = 0, pointers = 0;
    fields >> lemma >> kind >> senses >> pointers;
    skip(fields, pointers + 2);
    for (Synset offset = 0; senses > 0 && fields >> offset; --senses)
      parts_[part].senses[lemma].push_back(synset(offset));
  });
  for_each_entry(folder / ("data." + name), [&](std::istream& fields) {
    Synset offset = 0, target = 0;
    std::size_t words = 0, pointers = 0;
    fields >> offset;
    skip(fields, 2);
    fields >> std::hex >> words >> std::dec;
    skip(fields, 2 * words);
    fields >> pointers;
    for (std::string symbol; pointers > 0 && fields >> symbol >> target; --pointers) {
      if (symbol.starts_with('@')) hypernyms_.emplace(synset(offset), synset(target));
      skip(fields, 2);
    }
  });
  for_each_entry(folder / (name + ".exc"), [&](std::istream& fields) {
    std::string form;
    fields >> form;
    for (std::string base; fields >> base;) parts_[part].irregular.emplace(form, base);
    fields.clear();
  });
}

std::vector<WordNet::Synset> WordNet::senses_of(const std::string& word) const {
  std::vector<Synset> senses;
  for (std::size_t part = 0; part < parts_.size(); ++part) {
    std::vector<std::string> bases = {word};
    for (auto [entry, end] = parts_[part].irregular.equal_range(word); entry != end; ++entry)
      bases.push_back(entry->second);
    for (const auto& [ending, replacement] : parts_of_speech[part].endings) {
      if (word.ends_with(ending))
        bases.push_back(word.substr(0, word.size() - ending.size()).append(replacement));
    }
    for (const std::string& base : bases) {
      const auto entry = parts_[part].senses.find(base);
      if (entry != parts_[part].senses.end())
        senses.insert(senses.end(), entry->second.begin(), entry->second.end());
    }
  }
  return senses;
}

const WordNet::Ancestors& WordNet::ancestors_of(const std::string& word) const {
  const std::lock_guard lock(mutex_);
  if (const auto entry = known_.find(word); entry != known_.end()) return entry->second;
  std::map<Synset, int> reached;
  std::vector<Synset> level = senses_of(word);
  for (int links = 0; !level.empty(); ++links) {
    for (const Synset synset : std::exchange(level, {})) {
      if (!reached.emplace(synset, links).second) continue;
      for (auto [entry, end] = hypernyms_.equal_range(synset); entry != end; ++entry)
        level.push_back(entry->second);
    }
  }
  return known_[word] = Ancestors(reached.begin(), reached.end());
}

WordMatrix WordNet::read(std::span<const ProbedSentence> sentences) const {
  std::vector<std::vector<const Ancestors*>> found(sentences.size());
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    for (const text::Word& word : sentences[i].words) found[i].push_back(&ancestors_of(word.folded));
  }
  return [found = std::move(found)](std::size_t i, std::size_t j) {
    return Table::of(found[i].size(), found[j].size(), [&](std::size_t k, std::size_t t) {
      const Ancestors &a = *found[i][k], &b = *found[j][t];
      if (&a == &b) return 1.0;
      double best = 0;
      for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end();) {
        if (x->first == y->first) best = std::max(best, 1.0 / (1 + x->second + y->second));
        ++(x->first < y->first ? x : y);
      }
      return best;
    });
  };
}

}  // namespace argmine::reviews::pigeon
