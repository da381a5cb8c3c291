#include "discourse/training/treebank.h"

#include <algorithm>

#include "decoding/discourse_structure.h"
#include "support/files.h"
#include "text/detokenise.h"
#include "text/letter_offsets.h"
#include "text/unicode.h"

namespace argmine::discourse {
namespace {

// Marks what to drop, and turns each "<P>" into a blank line in place.
std::vector<bool> markup_in(std::u32string& text, bool russian) {
  std::vector<bool> dropped = text::tokeniser_spaces(text);
  for (std::size_t at = text.find(U"<P>"); at != std::u32string::npos; at = text.find(U"<P>", at)) {
    text.replace(at, 3, U"\n\n ");
    dropped[at + 2] = true;
  }
  const auto is_edge = [&](std::size_t at) {
    return at >= text.size() || !text::is_letter_or_digit(text[at]);
  };
  for (std::size_t at = text.find(U"IMG"); russian && at != std::u32string::npos;
       at = text.find(U"IMG", at + 3)) {
    if (is_edge(at - 1) && is_edge(at + 3)) dropped[at] = dropped[at + 1] = dropped[at + 2] = true;
  }
  return dropped;
}

bool is_treebank(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path / "train", ignored);
}

std::vector<fs::path> treebanks_under(const fs::path& path) {
  if (is_treebank(path)) return {path};
  std::vector<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
    if (is_treebank(entry.path())) found.push_back(entry.path());
  }
  std::ranges::sort(found);
  return found;
}

void append(std::vector<DiscourseTree>& trees, const fs::path& path, const formats::ReadSettings& settings) {
  std::ranges::move(read_gold(path, settings), std::back_inserter(trees));
}

}  // namespace

DiscourseTree as_running_text(const DiscourseTree& tree) {
  std::u32string source = text::to_utf32(tree.text);
  const std::vector<bool> dropped = markup_in(source, tree.language == "ru");
  std::u32string text;
  std::vector<std::size_t> moved_to;
  for (std::size_t i = 0; i < source.size(); ++i) {
    moved_to.push_back(text.size());
    if (!dropped[i]) text += source[i];
  }
  moved_to.push_back(text.size());

  DiscourseTree result{tree.id, tree.model, tree.language, text::to_utf8(text)};
  std::vector<std::size_t> kept_before;
  for (const DiscourseUnit& unit : tree.units) {
    kept_before.push_back(result.units.size());
    const Span span = text::trim(text, {moved_to[unit.span.start], moved_to[unit.span.end]});
    if (span.size() > 0) result.units.push_back({span});
  }
  kept_before.push_back(result.units.size());
  for (const DiscourseNode& node : tree.nodes) {
    const std::size_t first = kept_before[node.first];
    const std::size_t split = kept_before[node.split];
    const std::size_t end = kept_before[node.last + 1];
    if (first < split && split < end)
      result.nodes.push_back({first, split, end - 1, node.nuclearity, node.relation});
  }
  if (!result.units.empty()) decoding::complete(result);
  return result;
}

std::vector<DiscourseTree> read_gold(const fs::path& path, const formats::ReadSettings& settings) {
  std::vector<DiscourseTree> trees;
  for (const DiscourseTree& tree : formats::read_discourse_trees(path, settings)) {
    DiscourseTree running = as_running_text(tree);
    if (text::letter_offsets(running.text).back() > 0) trees.push_back(std::move(running));
  }
  return trees;
}

std::vector<Treebank> read_treebanks(const std::vector<fs::path>& data, const std::vector<fs::path>& dev,
                                     const formats::ReadSettings& settings) {
  std::vector<Treebank> treebanks;
  Treebank custom{"custom"};
  for (const fs::path& path : data) {
    const std::vector<fs::path> roots = treebanks_under(path);
    if (roots.empty()) append(custom.train, path, settings);
    for (const fs::path& root : roots) {
      treebanks.push_back({fs::canonical(root).filename().string(), read_gold(root / "train", settings)});
      if (fs::is_directory(root / "dev")) append(treebanks.back().dev, root / "dev", settings);
    }
  }
  if (!custom.train.empty() || treebanks.empty()) treebanks.push_back(std::move(custom));
  for (const fs::path& path : dev) append(treebanks.back().dev, path, settings);
  return treebanks;
}

}  // namespace argmine::discourse
