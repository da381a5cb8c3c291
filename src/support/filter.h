#pragma once

#include <string>
#include <string_view>

namespace argmine {

// Runs a shell command that the user named, with `input` as its standard input, and returns its standard
// output. Its standard error is ours. An exit status other than 0 is bad input.
std::string run_filter(const std::string& command, std::string_view input);

}  // namespace argmine
