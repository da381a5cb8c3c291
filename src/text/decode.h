#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace argmine::text {

// Bytes as people save them, to UTF-8 without a byte-order mark: UTF-8, UTF-16, UTF-32, Windows-1252 or
// Windows-1251. Line ends stay as they are. Binary data is bad input.
std::string decode(std::string_view bytes);

// One document's text, from a file or from standard input ("-"). Errors name the file.
std::string read_text(const std::filesystem::path& path);

}  // namespace argmine::text
