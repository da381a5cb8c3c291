#include "learning/own_files.h"

#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/random.h"

namespace argmine::learning {
namespace {

// Null where the file is missing, or is not a model's.
Json model_config_at(const fs::path& path) {
  try {
    Json config = parse_json(read_bytes(path, limits::document_bytes));
    return config.contains("format") && config.contains("task") && config.contains("recipe") ? config
                                                                                             : Json();
  } catch (const Error&) {
    return {};
  }
}

bool is_card_of(const Json& config, const std::string& card) {
  if (config.contains("card_checksum")) return config["card_checksum"] == card_checksum(card);
  // The first release kept no checksum, and its cards all say where the recipe is.
  return card.starts_with("# ") && card.find("`config.json` h") != std::string::npos;
}

}  // namespace

std::string card_checksum(std::string_view card) { return fmt::format("{:016x}", stable_hash(card)); }

void protect_own_files(const fs::path& folder, const Job& job) {
  // A model that is staged whole is one whose saving was cut short.
  if (job.force || !model_config_at(folder / ".saving/config.json").is_null()) return;
  const Json config = model_config_at(folder / "config.json");
  for (const std::string_view name : {"README.md", "config.json", "weights.safetensors"}) {
    const fs::path path = folder / name;
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) continue;
    if (config.is_null() || (name == "README.md" && !is_card_of(config, read_bytes(path)))) {
      throw bad_input(
          "{}: training did not write this, and would replace it; choose another folder, or give --force",
          path.string());
    }
  }
}

}  // namespace argmine::learning
