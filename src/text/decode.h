#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct UConverter;

// Bytes become UTF-8 through ICU, and nothing is guessed. A byte-order mark names the encoding; else the user
// does; else an XML declaration; else it is UTF-8. Line ends stay as they are.
namespace argmine::text {

// For a file that is read in pieces.
class Decoder {
 public:
  // `start` is the first line or more. `named` is the user's choice, or empty; an unknown one is bad input.
  Decoder(std::string_view start, const std::string& named);

  // A character may be cut between two pieces. A bad byte leaves a mark in the result, for check() to find,
  // so that it spoils only its own record.
  std::string convert(std::string_view bytes, bool last);
  // Refuses converted text that had a bad byte, or is binary data.
  void check(std::string_view converted) const;

 private:
  std::string name_;
  std::shared_ptr<UConverter> converter_;
  bool started_ = false;
};

// Refuses a name that ICU does not know.
void check_encoding(const std::string& name);

// Refuses what its first bytes show to be a picture, an archive or the like.
void refuse_other_files(std::string_view start);

// A whole document.
std::string decode(std::string_view bytes, const std::string& encoding = "");

// For what is only shown, such as a file's name: a byte that is not UTF-8 becomes U+FFFD.
std::string showable(std::string_view bytes);

// One document's text, from a file or from standard input ("-"). Errors name the file.
std::string read_text(const std::filesystem::path& path, const std::string& encoding = "");

}  // namespace argmine::text
