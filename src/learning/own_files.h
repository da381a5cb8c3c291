#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "learning/job.h"

namespace argmine::learning {

// Refuses a folder in which saving a model would replace the user's own work: a file of a model's name that
// training did not write, or a model card that has been edited since. A job with `force` passes.
void protect_own_files(const std::filesystem::path& folder, const Job& job);

// What config.json holds as "card_checksum".
std::string card_checksum(std::string_view card);

}  // namespace argmine::learning
