#include "trees/job_data.h"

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

Corpus read_paper_corpus(const learning::Job& job) {
  const bool only_paraphrases = job.recipe.flag("data.only_paraphrases");
  CorpusChoice choice = corpus_choice(job);
  choice.paraphrases = choice.paraphrases || only_paraphrases;
  Corpus corpus = read_corpus(job.data, choice);
  if (choice.paraphrases && std::ranges::none_of(corpus.samples, &Sample::paraphrase))
    throw bad_input(
        "the data has no paraphrases; make them with `argmine paraphrase` and add that file to --data");
  if (!only_paraphrases) return corpus;
  std::erase_if(corpus.samples, [](const Sample& sample) { return !sample.paraphrase; });
  for (Sample& sample : corpus.samples) sample.paraphrase = false;
  return corpus;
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
