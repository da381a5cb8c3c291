#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "argmine/argument_tree.h"
#include "formats/trees/tree_files.h"

namespace argmine::trees {

// The "model" of a tree that `argmine paraphrase` wrote.
constexpr std::string_view paraphrase_mark = "paraphrase";

struct Sample {
  ArgumentTree tree;  // trees with one id are versions of one text
  bool paraphrase = false;
};

struct Corpus {
  std::vector<Sample> samples;               // the versions of a text stand together
  std::vector<std::set<std::string>> folds;  // the ids of each published test fold, if the corpus has any
};

struct CorpusChoice {
  std::vector<std::string> languages;  // of the Microtexts
  bool paraphrases = false;
  formats::ReadSettings reading;
};

// A folder with folds.json is the root of the Microtexts, with a folder for each language and perhaps
// paraphrases.jsonl. Any other path holds argument trees in any format that can be read.
Corpus read_corpus(const std::vector<std::filesystem::path>& paths, const CorpusChoice& choice);

}  // namespace argmine::trees
