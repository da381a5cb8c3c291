#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "argmine/error.h"
#include "argmine/options.h"
#include "argmine/text_input.h"
#include "formats/tables/table_reader.h"
#include "formats/trees/brat.h"
#include "formats/trees/labelled_essay.h"

// Reads texts and trees from a file, a folder or standard input ("-"), whichever format each file is in.
namespace argmine::formats {

using AnyTree = std::variant<ArgumentTree, DiscourseTree>;

struct ReadSettings {
  std::string language;  // for a Microtexts file that holds two
  BratLabels labels = BratLabels();
  Options options;  // gets the notices about brat annotations that do not fit a tree
  // Gets each bad record or file, and reading goes on. Unset, the first one throws.
  std::function<void(const Error&)> on_bad_record;
  std::string encoding;  // as for text::decode
  ColumnNames columns;
};

// Records stream. One without an id gets its file's name. Bad input that `use` throws is a bad record too.
// A text comes with its place in messages: "FILE" or "FILE:LINE".
void for_each_text(const std::filesystem::path& path, const ReadSettings& settings,
                   const std::function<void(TextInput, const std::string& place)>& use);
void for_each_tree(const std::filesystem::path& path, const ReadSettings& settings,
                   const std::function<void(AnyTree)>& use);

// A tree of the other kind is a bad record.
std::vector<ArgumentTree> read_argument_trees(const std::filesystem::path& path,
                                              const ReadSettings& settings = {});
std::vector<DiscourseTree> read_discourse_trees(const std::filesystem::path& path,
                                                const ReadSettings& settings = {});

// Records with "spans", and argument trees in any format.
std::vector<LabelledEssay> read_essays(const std::filesystem::path& path, const ReadSettings& settings);
// Whether a JSON file's first record, or that of a folder's first such file, has "spans".
bool holds_spans(const std::filesystem::path& path, const std::string& encoding);

}  // namespace argmine::formats
