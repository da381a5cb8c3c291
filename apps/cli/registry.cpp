#include "registry.h"

#include "support/progress.h"

namespace argmine::cli {
namespace {

bool bad_record = false;

}  // namespace

std::map<std::string, std::function<void(CLI::App&)>>& verbs() {
  static std::map<std::string, std::function<void(CLI::App&)>> all;
  return all;
}

std::map<std::string, TaskRuns>& tasks() {
  static std::map<std::string, TaskRuns> all;
  return all;
}

Verb::Verb(std::string name, std::function<void(CLI::App&)> declare) {
  verbs().emplace(std::move(name), std::move(declare));
}

Task::Task(std::string name, Run train, Run crossval) {
  tasks().emplace(std::move(name), TaskRuns{std::move(train), std::move(crossval)});
}

void report_bad_record(const std::string& message) {
  notify({}, "error: " + message);
  bad_record = true;
}

bool saw_bad_record() { return bad_record; }

}  // namespace argmine::cli
