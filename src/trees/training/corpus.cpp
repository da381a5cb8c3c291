#include "trees/training/corpus.h"

#include <algorithm>
#include <map>

#include "formats/json_lines.h"
#include "formats/trees/microtext_xml.h"
#include "formats/trees/unit_text.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/progress.h"
#include "text/decode.h"

namespace argmine::trees {
namespace {

// By text and edu: each record has the back translations "ru2en" and "en2ru".
using Paraphrases = std::map<std::pair<std::string, std::string>, Json>;

Paraphrases read_paraphrases(const fs::path& path) {
  Paraphrases paraphrases;
  formats::JsonLinesReader reader{formats::LineReader(path)};
  while (auto record = reader.next()) {
    const Json* text = find_member(record->value, "text");
    const Json* edu = find_member(record->value, "edu");
    if (text == nullptr || edu == nullptr || !text->is_string() || !edu->is_string()) {
      throw bad_input("{}: a paraphrase needs the ids \"text\" and \"edu\"", record->place);
    }
    paraphrases[{text->get<std::string>(), edu->get<std::string>()}] = record->value;
  }
  return paraphrases;
}

// Nothing where a unit has no paraphrase.
std::optional<ArgumentTree> paraphrase_of(const formats::Microtext& original, const std::string& language,
                                          const Paraphrases& paraphrases) {
  ArgumentTree tree = original.tree;
  formats::UnitJoiner joiner;
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    const auto record = paraphrases.find({tree.id, original.edu_ids[i]});
    if (record == paraphrases.end()) return std::nullopt;
    const Json* text = find_member(record->second, language == "en" ? "ru2en" : "en2" + language);
    if (text == nullptr || !text->is_string()) return std::nullopt;
    tree.units[i].span = joiner.add(text->get<std::string>());
  }
  tree.text = joiner.text();
  return tree;
}

std::vector<std::set<std::string>> read_folds(const fs::path& path) {
  const std::string content = text::read_text(path);
  const Json folds = at_place(path.string(), [&] { return parse_json(content); });
  try {
    return folds.get<std::vector<std::set<std::string>>>();
  } catch (const Json::exception&) {
    throw bad_input("{}: the folds must be a list of lists of text ids", path.string());
  }
}

void read_microtexts(const fs::path& root, const CorpusChoice& choice, Corpus& corpus) {
  corpus.folds = read_folds(root / "folds.json");
  const bool paraphrased = choice.paraphrases && fs::exists(root / "paraphrases.jsonl");
  const Paraphrases paraphrases = paraphrased ? read_paraphrases(root / "paraphrases.jsonl") : Paraphrases();
  for (const std::string& language : choice.languages) {
    if (!fs::is_directory(root / language)) {
      notify(choice.reading.options,
             fmt::format("{}: its folds.json marks it as the Microtexts, but it has no folder '{}'",
                         display_name(root), language));
      continue;
    }
    for (const fs::path& file : files_under(root / language, {".xml"})) {
      const std::string xml = text::read_text(file, choice.reading.encoding);
      formats::Microtext text =
          at_place(file.string(), [&] { return formats::parse_microtext(xml, language); });
      if (text.tree.id.empty()) text.tree.id = file.stem().string();
      if (language == "en" || language == "ru") text.tree.language = language;
      corpus.samples.push_back({text.tree});
      if (auto paraphrase = paraphrase_of(text, language, paraphrases))
        corpus.samples.push_back({std::move(*paraphrase), true});
    }
  }
}

void read_trees(const fs::path& path, const CorpusChoice& choice, Corpus& corpus) {
  std::size_t unwanted = 0;
  for (ArgumentTree& tree : formats::read_argument_trees(path, choice.reading)) {
    const bool paraphrase = tree.model == paraphrase_mark;
    if (paraphrase && !choice.paraphrases) {
      ++unwanted;
    } else {
      corpus.samples.push_back({std::move(tree), paraphrase});
    }
  }
  if (unwanted == 0) return;
  notify(choice.reading.options,
         fmt::format("{}: left out {} paraphrases, which serve only to train with data.paraphrases=true",
                     display_name(path), unwanted));
}

}  // namespace

Corpus read_corpus(const std::vector<fs::path>& paths, const CorpusChoice& choice) {
  Corpus corpus;
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::exists(path / "folds.json", ignored)) {
      read_microtexts(path, choice, corpus);
    } else {
      read_trees(path, choice, corpus);
    }
  }
  if (corpus.samples.empty()) throw bad_input("{}: no argument trees found", display_name(paths.front()));
  std::ranges::stable_sort(corpus.samples, {}, [](const Sample& sample) { return sample.tree.id; });
  return corpus;
}

}  // namespace argmine::trees
