#include "papers/dbap/analysis/agreement.h"

#include <algorithm>
#include <map>

#include "decoding/discourse_reduction.h"
#include "formats/trees/unit_text.h"
#include "metrics/agreement.h"
#include "metrics/counts.h"
#include "papers/dbap/rebasing.h"
#include "support/errors.h"

namespace argmine::trees {
namespace {

class Tally {
 public:
  void add(const DiscourseTree& a, const DiscourseTree& b) {
    const metrics::TreeAgreement agreement = at_place(a.id, [&] { return metrics::agreement(a, b); });
    if (a.nodes.empty()) return;
    texts_.push_back(agreement);
    if (a.nodes == b.nodes) ++identical_;
  }

  Json to_json() const {
    if (texts_.empty()) throw bad_input("no text of two units or more has two versions to compare");
    Json scores = {{"texts", texts_.size()}};
    add_kappas("", &metrics::Kappa::fleiss, scores);
    add_kappas("cohen_", &metrics::Kappa::cohen, scores);
    const auto same =
        std::ranges::count_if(texts_, [](const auto& text) { return text.constituent.fleiss > 1 - 1e-9; });
    scores["same_constituents_percent"] = metrics::rounded(metrics::percent(same, texts_.size()));
    scores["same_tree_percent"] = metrics::rounded(metrics::percent(identical_, texts_.size()));
    return scores;
  }

 private:
  void add_kappas(const std::string& prefix, double metrics::Kappa::* kind, Json& scores) const {
    std::array<std::pair<std::string, std::vector<double>>, 4> columns = {
        {{"constituent", {}}, {"nuclearity", {}}, {"relation", {}}, {"average", {}}}};
    for (const metrics::TreeAgreement& text : texts_) {
      const std::array kappas = {text.constituent.*kind, text.nuclearity.*kind, text.relation.*kind};
      for (std::size_t i = 0; i < kappas.size(); ++i) columns[i].second.push_back(kappas[i]);
      columns.back().second.push_back(metrics::mean(kappas));
    }
    for (const auto& [name, values] : columns) {
      scores[prefix + name] = metrics::rounded(metrics::mean(values));
      scores[prefix + name + "_std"] = metrics::rounded(metrics::deviation(values));
    }
  }

  std::vector<metrics::TreeAgreement> texts_;
  std::size_t identical_ = 0;
};

}  // namespace

Json paraphrase_agreement(const Corpus& corpus, const dbap::DiscourseSource& source, const Options& options) {
  if (std::ranges::none_of(corpus.samples, &Sample::paraphrase))
    throw bad_input(
        "the data has no paraphrases; make them with `argmine paraphrase`, or give two sets of trees");
  std::vector<DiscourseTree> trees = dbap::discourse_trees(corpus.samples, source, options);
  std::map<std::string, const DiscourseTree*> originals;
  for (std::size_t i = 0; i < trees.size(); ++i) {
    const Sample& sample = corpus.samples[i];
    trees[i] = decoding::reduce_tree(trees[i], formats::input_of(sample.tree).units);
    trees[i].id = sample.tree.id;
    if (!sample.paraphrase) originals.emplace(sample.tree.id, &trees[i]);
  }
  Tally tally;
  for (std::size_t i = 0; i < trees.size(); ++i) {
    const auto original = originals.find(trees[i].id);
    if (corpus.samples[i].paraphrase && original != originals.end()) tally.add(*original->second, trees[i]);
  }
  return tally.to_json();
}

Json tree_agreement(const std::vector<DiscourseTree>& first, const std::vector<DiscourseTree>& second) {
  std::map<std::string, const DiscourseTree*> by_id;
  for (const DiscourseTree& tree : second) by_id.emplace(tree.id, &tree);
  if (first.size() == 1 && second.size() == 1) by_id.emplace(first.front().id, &second.front());
  Tally tally;
  for (const DiscourseTree& tree : first) {
    if (const auto partner = by_id.find(tree.id); partner != by_id.end()) tally.add(tree, *partner->second);
  }
  return tally.to_json();
}

std::vector<DiscourseTree> reduce_to_arguments(std::vector<DiscourseTree> trees, const Corpus& corpus) {
  for (DiscourseTree& tree : trees) {
    dbap::Rebased best;
    std::vector<Span> units;
    const auto id_of = [](const Sample& sample) -> const std::string& { return sample.tree.id; };
    for (const Sample& sample : std::ranges::equal_range(corpus.samples, tree.id, {}, id_of)) {
      dbap::Rebased moved = dbap::rebase(tree, sample.tree.text);
      if (moved.share <= best.share) continue;
      best = std::move(moved);
      units = formats::input_of(sample.tree).units;
    }
    if (!best.same_text()) throw bad_input("no argument tree has the id and the text of '{}'", tree.id);
    tree = decoding::reduce_tree(best.tree, units);
  }
  return trees;
}

}  // namespace argmine::trees
