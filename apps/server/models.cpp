#include "server/models.h"

#include <utility>

#include "support/errors.h"
#include "support/files.h"
#include "support/json.h"
#include "support/shipped.h"

namespace argmine::server {
namespace {

thread_local Notices* listening = nullptr;

// Of a model's folder, or of a shipped model such as "pigeon".
std::string task_of(const fs::path& model) {
  std::error_code ignored;
  const fs::path shipped = shipped_folder() / "models" / model;
  const fs::path folder = fs::is_directory(model, ignored) ? model : shipped;
  if (!fs::is_directory(folder, ignored))
    throw bad_input("{}: no such model; give lite, base or a model's folder", model.string());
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
