#include "papers/dbap/discourse_source.h"

#include <algorithm>
#include <map>

#include "formats/trees/unit_text.h"
#include "papers/dbap/rebasing.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "text/letter_offsets.h"

namespace argmine::trees::dbap {
namespace {

using Library = std::multimap<std::string, DiscourseTree>;

Library read_library(const DiscourseSource& source) {
  std::vector<fs::path> folders;
  if (source.trees == "auto" || source.trees == "predicted" || source.trees == "gold") {
    const char* name = source.trees == "gold" ? "multilayer/rst" : "rst-predicted";
    for (const fs::path& root : source.data) {
      if (std::error_code ignored; fs::is_directory(root / name, ignored)) folders.push_back(root / name);
    }
    if (folders.empty() && source.trees != "auto") {
      throw bad_input(
          "the data has no folder {} for the {} discourse trees; choose own, or a folder of rs3 files", name,
          source.trees);
    }
  } else if (source.trees != "own") {
    folders.emplace_back(source.trees);
  }
  Library library;
  for (const fs::path& folder : folders) {
    for (const DiscourseTree& tree : formats::read_discourse_trees(folder)) library.emplace(tree.id, tree);
  }
  return library;
}

// The versions of a text share its id, so the closest text decides among them.
std::optional<DiscourseTree> find_tree(const Library& library, const Sample& sample) {
  const ArgumentTree& argument = sample.tree;
  const auto [first, end] = library.equal_range(argument.id);
  auto same = first;
  while (same != end && !text::same_letters(same->second.text, argument.text)) ++same;
  if (same != end) return rebase(same->second, argument.text).tree;
  Rebased best;
  for (auto candidate = first; candidate != end; ++candidate) {
    Rebased moved = rebase(candidate->second, argument.text);
    if (moved.share > best.share) best = std::move(moved);
  }
  // A paraphrase may be close to its original, and must not get that one's tree.
  const bool found = sample.paraphrase ? best.share > 0.99 : best.same_text();
  return found ? std::optional(std::move(best.tree)) : std::nullopt;
}

}  // namespace

std::vector<DiscourseTree> discourse_trees(const std::vector<Sample>& samples, const DiscourseSource& source,
                                           const Options& options) {
  const Library library = read_library(source);
  std::vector<DiscourseTree> trees(samples.size());
  std::vector<std::size_t> missing;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (auto tree = find_tree(library, samples[i])) {
      trees[i] = std::move(*tree);
    } else {
      missing.push_back(i);
    }
  }
  if (missing.empty()) return trees;
  if (!library.empty()) {
    const std::string lack =
        fmt::format("no discourse tree has the id and the text of '{}'", samples[missing[0]].tree.id);
    if (missing.size() == samples.size()) throw bad_input("{}: {}, or of any other", source.trees, lack);
    notify(options, fmt::format("{}; our parser reads it and {} more", lack, missing.size() - 1));
  }
  const Reader reader = discourse_reader(source.model, options, source.cache);
  ProgressBar bar("discourse trees", missing.size());
  parallel_for(missing.size(), options.threads, [&](std::size_t i) {
    TextInput input = formats::input_of(samples[missing[i]].tree);
    input.units.clear();
    trees[missing[i]] = at_place(input.id, [&] { return reader.prepare(input).analysis.tree; });
    bar.advance();
  });
  return trees;
}

Reader discourse_reader(const std::string& model, Options options, encoder::Cache cache) {
  options.encoder.clear();
  return {learning::Recipe(Json{{"discourse", {{"model", model}}}}), std::nullopt, options, cache};
}

}  // namespace argmine::trees::dbap
