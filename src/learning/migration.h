#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "learning/recipe.h"

// All that this version knows of what earlier ones stored. It runs where a recipe, a model or a checkpoint is
// loaded, so that no other code sees an old form.
namespace argmine::learning {

// Adds each setting that is newer than the recipe, with the value that means what the recipe meant.
Json upgrade_recipe(Json settings);

// The settings of the shipped recipe `name`, as they were in the first release.
Json first_released(const std::string& name, Json settings);
// Whether a training that began with those was interrupted in this model folder.
bool has_first_release_checkpoint(const std::filesystem::path& output);

// The recipe as a checkpoint's fingerprint takes it. A newer setting counts only where it changes something,
// so the key is the one that an earlier version made.
std::string checkpoint_key(const Recipe& recipe);

// Today's name for each array of a checkpoint that has no "format", as BAP and DBAP once wrote them.
// `trained` lists the network's trainable parameters in order.
std::map<std::string, std::string> unversioned_checkpoint_names(const std::vector<std::string>& trained);

}  // namespace argmine::learning
