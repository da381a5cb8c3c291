#pragma once

#include <string>

#include "argmine/discourse_tree.h"

namespace argmine::trees::dbap {

struct Rebased {
  bool same_text() const { return share >= 0.75; }

  DiscourseTree tree;
  double share = 0;  // of the letters and digits of the new text that the tree's own has too
};

// Moves a tree's units into another copy of its text. Files from other tools differ in spaces, punctuation, a
// garbled letter or a whole sentence. A unit that the new text lacks becomes empty.
Rebased rebase(DiscourseTree tree, const std::string& utf8);

}  // namespace argmine::trees::dbap
