#include "server/models.h"

#include <utility>

#include "support/errors.h"
#include "support/files.h"
#include "support/json.h"

namespace argmine::server {
namespace {

thread_local Notices* listening = nullptr;

std::string task_of(const fs::path& folder) {
  const fs::path path = folder / "config.json";
  const std::string bytes = read_bytes(path);
  const Json config = at_place(path.string(), [&] { return parse_json(bytes); });
  const Json* task = find_member(config, "task");
  return task != nullptr && task->is_string() ? task->get<std::string>() : "";
}

}  // namespace

Notices::Notices() : outer_(std::exchange(listening, this)) {}

Notices::~Notices() { listening = outer_; }

void Notices::add(const std::string& line) {
  if (listening != nullptr) listening->lines_.push_back(line);
}

Models::Models(const Settings& settings) : options_(settings.options) {
  options_.on_notice = Notices::add;
  for (const std::string& model : settings.models) {
    if (model == "lite" || model == "base") {
      tier_ = model;
    } else if (const std::string task = task_of(model); task == "pairs") {
      pairs_.model.emplace(model, options_);
    } else if (task == "tree") {
      tree_.model.emplace(model, options_);
    } else if (task == "discourse") {
      discourse_.model.emplace(model, options_);
    } else {
      throw bad_input("{}: is not a model for pairs, tree or discourse", model);
    }
  }
}

}  // namespace argmine::server
