#pragma once

#include <filesystem>
#include <string_view>

namespace argmine {

std::string_view version();

// The folder that holds models/ and recipes/: $ARGMINE_SHARE if set, else share/argmine beside the
// program's bin/ folder, else the checkout that the program was built from.
std::filesystem::path shipped_folder();

}  // namespace argmine
