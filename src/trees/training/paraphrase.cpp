#include "trees/training/paraphrase.h"

#include <algorithm>
#include <map>
#include <sstream>

#include "formats/trees/unit_text.h"
#include "metrics/bleu.h"
#include "support/child_process.h"
#include "support/errors.h"
#include "text/decode.h"
#include "trees/training/corpus.h"

namespace argmine::trees {
namespace {

std::vector<std::string> translate(const std::vector<std::string>& lines, const std::string& command) {
  std::string input;
  for (const std::string& line : lines) input += line + '\n';
  std::istringstream output(text::decode(run_filter(command, input)));
  std::vector<std::string> translated;
  for (std::string line; std::getline(output, line);) translated.push_back(text::plain_line(line));
  if (translated.size() != lines.size())
    throw bad_input("it must answer line for line, but got {} and gave {}", lines.size(), translated.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (translated[i].empty() && !lines[i].empty())
      throw bad_input("it gave a blank line for line {}: {}", i + 1, lines[i]);
  }
  return translated;
}

void replace_units(ArgumentTree& tree, std::span<const std::string> lines) {
  const std::u32string old = text::to_utf32(tree.text);
  std::u32string fresh;
  std::size_t previous_end = 0;
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    Span& span = tree.units[i].span;
    const int breaks = text::count_line_breaks(text::slice(old, {previous_end, span.start}));
    if (i > 0) fresh += breaks == 0 ? U" " : breaks == 1 ? U"\n" : U"\n\n";
    previous_end = span.end;
    span.start = fresh.size();
    fresh += text::to_utf32(lines[i]);
    span.end = fresh.size();
  }
  tree.text = text::to_utf8(fresh);
  tree.language = formats::language_code(fresh);
  tree.model = paraphrase_mark;
}

}  // namespace

std::vector<ArgumentTree> paraphrase(std::vector<ArgumentTree> trees,
                                     const std::vector<std::string>& commands) {
  std::vector<std::string> lines;
  for (const ArgumentTree& tree : trees)
    std::ranges::move(formats::unit_lines(tree), std::back_inserter(lines));
  for (const std::string& command : commands)
    lines = at_place(fmt::format("the command `{}`", command), [&] { return translate(lines, command); });
  std::span<const std::string> left = lines;
  for (ArgumentTree& tree : trees) {
    replace_units(tree, left);
    left = left.subspan(tree.units.size());
  }
  return trees;
}

double bleu(const std::vector<ArgumentTree>& trees, const std::vector<ArgumentTree>& references) {
  std::map<std::string, const ArgumentTree*> by_id;
  for (const ArgumentTree& reference : references) by_id.emplace(reference.id, &reference);
  metrics::Bleu pooled;
  for (const ArgumentTree& tree : trees) {
    const auto found = by_id.find(tree.id);
    if (found == by_id.end()) throw bad_input("there is no reference with the id '{}'", tree.id);
    const std::vector<std::string> expected = formats::unit_lines(*found->second);
    const std::vector<std::string> lines = formats::unit_lines(tree);
    if (expected.size() != lines.size())
      throw bad_input("'{}' has {} units, and its reference {}", tree.id, lines.size(), expected.size());
    for (std::size_t i = 0; i < lines.size(); ++i) pooled.add(expected[i], lines[i]);
  }
  return pooled.score();
}

}  // namespace argmine::trees
