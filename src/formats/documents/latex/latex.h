#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "argmine/document.h"

namespace argmine::formats {

// Gives the UTF-8 text of a file beside the letter, or nothing. The name has its extension, as in
// "sections/r1.tex" or "reply.cls", and is the letter's own word: whoever opens it must check where it leads.
using LatexFiles = std::function<std::optional<std::string>(const std::string& name)>;

// A LaTeX file as its reader would see it, with the name left empty. Response letters make their headings and
// labels with their own macros, so these are expanded. `files` may be empty, and then no other file is read.
Document read_latex(std::string_view utf8, const LatexFiles& files);

}  // namespace argmine::formats
