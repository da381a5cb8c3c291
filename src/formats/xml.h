#pragma once

#include <pugixml.hpp>
#include <string>

#include "support/errors.h"

namespace argmine::formats {

// A parsed XML text that can say where its nodes stood. It forgives what published corpora get wrong: the
// header's encoding is ignored, since the text has been decoded by its bytes, and a bare "&" stays an "&".
class XmlDocument {
 public:
  // For a format whose names are all in lower case, `lowered` makes the file's so.
  enum class Names { as_written, lowered };
  // Prose needs the space between two elements.
  enum class Spaces { dropped, kept };

  // Broken or too deeply nested XML is bad input, with its line.
  XmlDocument(std::string utf8, Names names, Spaces spaces = Spaces::dropped);

  // The top element. One with another name is bad input; `format` is what the message calls the format.
  pugi::xml_node root(std::string_view name, std::string_view format) const;
  Error error_at(pugi::xml_node node, const std::string& cause) const;

 private:
  std::size_t line_at(std::ptrdiff_t offset) const;

  std::string source_;
  pugi::xml_document document_;
};

// All the text inside an element, at any depth, CDATA included.
std::string text_of(pugi::xml_node element);

// Indented, in UTF-8, with a header.
std::string to_string(const pugi::xml_document& document);

}  // namespace argmine::formats
