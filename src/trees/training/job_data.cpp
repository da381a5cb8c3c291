#include "trees/training/job_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "support/errors.h"

namespace argmine::trees {

CorpusChoice recipe_choice(const learning::Job& job) {
  CorpusChoice choice{
      {},
      job.recipe.flag("data.paraphrases"),
      {job.language, formats::BratLabels(job.recipe.text("data.labels")), job.options, {}, job.encoding}};
  std::istringstream languages(job.recipe.text("data.languages"));
  for (std::string language; languages >> language;) choice.languages.push_back(language);
  return choice;
}

CorpusChoice corpus_choice(const learning::Job& job) {
  CorpusChoice choice = recipe_choice(job);
  if (!job.language.empty()) choice.languages = {job.language};
  return choice;
}

Corpus read_dev_corpus(const learning::Job& job, CorpusChoice choice) {
  if (job.dev.empty()) return {};
  choice.paraphrases = false;
  return read_corpus(job.dev, choice);
}

std::vector<std::string> describe(const Corpus& corpus) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> counts;
  for (const Sample& sample : corpus.samples) {
    auto& [originals, paraphrases] = counts[sample.tree.language];
    ++(sample.paraphrase ? paraphrases : originals);
  }
  std::vector<std::string> lines;
  lines.reserve(counts.size());
  for (const auto& [language, count] : counts) {
    lines.push_back(
        fmt::format("`{}`: {} texts and {} machine paraphrases", language, count.first, count.second));
  }
  return lines;
}

}  // namespace argmine::trees
