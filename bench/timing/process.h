#pragma once

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "support/errors.h"
#include "support/json.h"

// Timing whole runs of argmine. A child's peak of memory starts from its parent's, so do this before any
// other work.
namespace argmine::timing {

inline double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

struct Cost {
  double seconds = 0;
  double megabytes = 0;
};

// A whole process: the median time and the highest peak of memory.
inline Cost run(std::vector<std::string> words, int repeats) {
  words.insert(words.end(), {"--format", "json", "-o", "/dev/null"});
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  std::vector<double> times(repeats);
  double megabytes = 0;
  for (double& time : times) {
    time = seconds_of([&] {
      pid_t child = 0;
      int status = -1;
      rusage usage{};
      if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0)
        wait4(child, &status, 0, &usage);
      if (status != 0) throw failure("{} failed", words[0]);
      megabytes = std::max(megabytes, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6);
    });
  }
  return {median(times), megabytes};
}

// Adds how many times as fast as `other` the command's own program is, and its share of the other's memory.
// The two take turns, so that both meet the same machine.
inline void compare(const std::vector<std::string>& command, const std::string& other, int rounds,
                    const std::string& prefix, Json& figures) {
  std::vector<std::string> theirs = command;
  theirs[0] = other;
  std::vector<double> speeds, memories;
  for (int round = 0; round < rounds; ++round) {
    const Cost then = run(theirs, 1), now = run(command, 1);
    speeds.push_back(then.seconds / now.seconds);
    memories.push_back(now.megabytes / then.megabytes);
  }
  figures[prefix + "speed_over_other"] = median(speeds);
  figures[prefix + "memory_over_other"] = median(memories);
}

inline void round_figures(Json& figures) {
  for (Json& figure : figures) {
    if (figure.is_number_float()) figure = std::round(figure.get<double>() * 1000) / 1000;
  }
}

}  // namespace argmine::timing
