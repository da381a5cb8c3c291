#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace argmine::text {

// Bytes as people save them, to UTF-8 without a byte-order mark: UTF-8, UTF-16, UTF-32, or one of
// guess_code_page()'s. Line ends stay as they are. Binary data is bad input.
std::string decode(std::string_view bytes);

// For a file that is read in pieces: what its first bytes say, and then each piece decoded by that.
struct WideEncoding {
  std::string name;  // "UTF-16LE" and the like; empty for UTF-8 and the code pages
};
WideEncoding wide_encoding(std::string_view bytes);
// A piece with fewer bytes outside ASCII than this does not show its code page. `earlier`, a piece of the
// same file that does, then decides.
constexpr std::size_t telling_bytes = 20;
std::string decode(std::string_view bytes, const WideEncoding& encoding, std::string_view earlier = "");

// One document's text, from a file or from standard input ("-"). Errors name the file.
std::string read_text(const std::filesystem::path& path);

}  // namespace argmine::text
