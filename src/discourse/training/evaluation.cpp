#include "discourse/training/evaluation.h"

#include "formats/trees/unit_text.h"
#include "metrics/pairing.h"
#include "metrics/parseval.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::discourse {
namespace {

void add_tree_scores(const metrics::Parseval& parseval, const std::string& prefix, Json& scores) {
  scores[prefix + "span_f1"] = metrics::rounded(parseval.span.f1());
  scores[prefix + "nuclearity_f1"] = metrics::rounded(parseval.nuclearity.f1());
  scores[prefix + "relation_f1"] = metrics::rounded(parseval.relation.f1());
  scores[prefix + "full_f1"] = metrics::rounded(parseval.full.f1());
}

Json scores_of(const metrics::Parseval& parseval, std::size_t documents) {
  Json scores = {{"documents", documents}, {"segmentation_f1", metrics::rounded(parseval.segmentation.f1())}};
  add_tree_scores(parseval, "", scores);
  return scores;
}

}  // namespace

std::vector<DiscourseTree> read_test_trees(const fs::path& path, const formats::ReadSettings& settings) {
  std::error_code ignored;
  std::vector<DiscourseTree> trees =
      read_gold(fs::is_directory(path / "test", ignored) ? path / "test" : path, settings);
  if (trees.empty()) throw bad_input("{}: no discourse trees to score", display_name(path));
  for (DiscourseTree& tree : trees) {
    if (!settings.language.empty()) tree.language = settings.language;
  }
  return trees;
}

Json evaluate(const Pipeline& pipeline, const std::vector<DiscourseTree>& gold) {
  const std::size_t scheme = pipeline.model.schemes.for_trees(gold);
  std::vector<DiscourseTree> from_text(gold.size());
  std::vector<DiscourseTree> from_units(gold.size());
  ProgressBar bar("parsing", gold.size());
  parallel_for(gold.size(), pipeline.options.threads, [&](std::size_t i) {
    const TextInput input = formats::input_of(gold[i]);
    const Reading reading = at_place(input.id, [&] { return read(input); });
    const WordStates states = encode_words(pipeline.encoder, reading);
    from_text[i] = pipeline.model.analyse(reading, states, {.scheme = scheme}).tree;
    from_units[i] = pipeline.model.analyse(reading, states, {input.units, false, scheme}).tree;
    bar.advance();
  });
  metrics::Parseval running;
  metrics::Parseval given;
  for (std::size_t i = 0; i < gold.size(); ++i) {
    running.add(gold[i], from_text[i]);
    given.add(gold[i], from_units[i]);
  }
  Json scores = {{"model", pipeline.model.name}, {"relations", pipeline.model.schemes[scheme].name}};
  scores.update(scores_of(running, gold.size()));
  add_tree_scores(given, "given_units_", scores);
  return scores;
}

Json evaluate(const std::vector<DiscourseTree>& predicted, const std::vector<DiscourseTree>& gold) {
  const auto partners = metrics::pair_by_id(gold, predicted);
  metrics::Parseval parseval;
  for (std::size_t i = 0; i < gold.size(); ++i) parseval.add(gold[i], *partners[i]);
  return scores_of(parseval, gold.size());
}

}  // namespace argmine::discourse
