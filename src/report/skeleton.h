#pragma once

#include <string>

#include "argmine/thread.h"

namespace argmine::report {

// The start of a reply, in Markdown: a heading for each reviewer, and each point that still needs an answer
// quoted above a placeholder. Once filled in, it reads back as a draft or a letter.
std::string reply_skeleton(const Thread& thread);

}  // namespace argmine::report
