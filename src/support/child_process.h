#pragma once

#include <chrono>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Other programs. What passes to and from them stays in memory, so private text is never on disk.
namespace argmine {

struct ChildOptions {
  std::optional<std::chrono::seconds> patience;
  std::size_t most_output = std::numeric_limits<std::size_t>::max();
  bool keep_complaints = false;  // otherwise its standard error is ours
};

struct ChildResult {
  enum class End { exited, signalled, not_found, too_slow, too_long };

  End end = End::exited;
  int code = 0;  // the exit status, or the signal
  std::string output;
  std::string complaints;  // how its standard error starts
};

// Runs the program `words[0]`, from PATH, with `input` as its standard input. One that passes a limit is
// killed.
ChildResult run_child(std::vector<std::string> words, std::string_view input,
                      const ChildOptions& options = {});

// The standard output of a shell command that the user named. An exit status other than 0 is bad input.
std::string run_filter(const std::string& command, std::string_view input);

}  // namespace argmine
