#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace argmine::formats::word {

// The zip archive that a Word file is. `bytes` must outlive it.
class Archive {
 public:
  explicit Archive(std::string_view bytes);

  // "word/document.xml" for "document", or "word/document2.xml", as Word for the web names it. Empty where
  // there is no such part.
  std::string find(std::string_view stem) const;

  // Hands over the part a block at a time. One that is too large is refused before any is unpacked.
  void unpack(const std::string& name, const std::function<void(std::string_view)>& take) const;

 private:
  std::shared_ptr<zip> zip_;
};

}  // namespace argmine::formats::word
