#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "argmine/thread.h"

namespace argmine::report {

// The start of a reply, in Markdown: a heading for each reviewer, and each point or stray request that still
// needs an answer quoted above a placeholder. Once filled in, it reads back as a draft or a letter.
std::string reply_skeleton(const Thread& thread);

std::string word_skeleton(std::span<const Thread> threads);
std::string latex_skeleton(std::span<const Thread> threads);

// Whether a file began as a skeleton, or as a checklist that ends in one.
bool holds_skeleton(const std::filesystem::path& path);

}  // namespace argmine::report
