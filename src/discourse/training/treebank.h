#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "argmine/discourse_tree.h"
#include "formats/trees/tree_files.h"

namespace argmine::discourse {

// A gold tree over the text as a user would have typed it. It undoes tokenisation, turns the Russian
// treebank's "<P>" into a paragraph break, and drops its "IMG" with any unit that held nothing else.
DiscourseTree as_running_text(const DiscourseTree& tree);

// The trees under a path as running text, less those that have no words.
std::vector<DiscourseTree> read_gold(const std::filesystem::path& path,
                                     const formats::ReadSettings& settings = {});

struct Treebank {
  std::string name;
  std::vector<DiscourseTree> train;
  std::vector<DiscourseTree> dev;
};

// A folder with train/ in it is one treebank, whose test/ is never read, and a folder of such folders is
// several. All other paths make one more, named "custom", with `dev` as its held-out part.
std::vector<Treebank> read_treebanks(const std::vector<std::filesystem::path>& data,
                                     const std::vector<std::filesystem::path>& dev,
                                     const formats::ReadSettings& settings = {});

}  // namespace argmine::discourse
