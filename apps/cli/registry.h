#pragma once

#include <map>
#include <string>

#include "command.h"

// What the static Verb and Task objects have listed, for main() and for `train`.
namespace argmine::cli {

struct TaskRuns {
  Task::Run train;
  Task::Run crossval;
};

std::map<std::string, std::function<void(CLI::App&)>>& verbs();
std::map<std::string, TaskRuns>& tasks();

bool saw_bad_record();

}  // namespace argmine::cli
