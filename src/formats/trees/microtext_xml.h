#pragma once

#include <string>

#include "argmine/argument_tree.h"
#include "argmine/text_input.h"

// The XML of the Argumentative Microtexts. A file of the Russian translation holds both languages: `language`
// picks one, and empty picks the Russian.
namespace argmine::formats {

struct Microtext {
  ArgumentTree tree;
  std::vector<std::string> edu_ids;  // of each unit's first <edu>
};

// Turns the graph into a tree as Peldszus and Stede do. An undercut attacks the source of the edge that it
// targets. Of an edge's sources the first carries it, and the others support that one, as a restatement
// supports its first statement. An <edu> outside the graph is left out of the text.
Microtext parse_microtext(std::string xml, const std::string& language = "");

// The units alone. It also takes a file that has no graph yet.
TextInput parse_microtext_units(const std::string& xml, const std::string& language = "");

std::string to_microtext_xml(const ArgumentTree& tree);

}  // namespace argmine::formats
