#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct zip;

namespace argmine::formats::office {

// The zip archive that a Word file or a workbook is. `bytes` must outlive it.
class Archive {
 public:
  // `noun` is what messages call the file: "Word file".
  Archive(std::string_view bytes, std::string noun);

  const std::string& noun() const { return noun_; }
  bool has(const std::string& name) const;
  // The size that its XML parts claim to have in all.
  std::size_t xml_bytes() const;

  // Hands over the part a block at a time. One that is too large is refused before any is unpacked.
  void unpack(const std::string& name, const std::function<void(std::string_view)>& take) const;

 private:
  std::shared_ptr<zip> zip_;
  std::string noun_;
};

// The archive of these names and contents. The same parts always give the same bytes.
std::string pack(const std::vector<std::pair<std::string, std::string>>& parts);

}  // namespace argmine::formats::office
