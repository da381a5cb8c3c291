#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace argmine {

namespace fs = std::filesystem;

// How messages name a path: "-" is standard input.
std::string display_name(const fs::path& path);

// The extension in lower case, with its dot.
std::string extension_of(const fs::path& path);

// Opens a file, or standard input for "-". A missing or unreadable file is bad input.
std::unique_ptr<std::istream> open_input(const fs::path& path);

// A file's bytes. One of more than `limit` bytes is refused without being read to its end.
std::string read_bytes(const fs::path& path, std::size_t limit = SIZE_MAX);

// The files under a folder that have one of the extensions, or any if none is given, sorted. Hidden files
// and Word's lock files ("~$NAME") are left out.
std::vector<fs::path> files_under(const fs::path& folder, const std::vector<std::string_view>& extensions);

// Makes the folder and its parents, if need be.
void make_folder(const fs::path& folder);

// A file that appears whole or not at all: a kill or a full disk leaves what was there before.
// A path that is not a regular file, such as /dev/null or a pipe, is written directly.
class AtomicFile {
 public:
  explicit AtomicFile(fs::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  fs::path path_;
  fs::path temporary_;
  int descriptor_ = -1;
};

void write_atomically(const fs::path& path, std::string_view bytes);

}  // namespace argmine
