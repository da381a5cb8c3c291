#pragma once

#include <filesystem>
#include <string_view>

namespace argmine {

std::string_view version();

// Loads the part of argmine that needs libtorch, which then registers its trainers and models. Where it is
// not installed, the error says that `purpose` needs it, and how to get it.
void load_torch_part(std::string_view purpose);

// The folder that holds models/ and recipes/: $ARGMINE_SHARE if set, else share/argmine beside the
// program's bin/ folder, else the checkout that the program was built from.
std::filesystem::path shipped_folder();

}  // namespace argmine
