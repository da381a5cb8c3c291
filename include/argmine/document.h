#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine {

// A stretch of text that its file sets apart. Response letters tell comments from replies this way.
struct StyledSpan {
  Span span;
  std::string style;  // "italics", "bold", "colour 0000FF", "style Quote", "environment reply", "heading"

  bool operator==(const StyledSpan&) const = default;
};

// A file's text.
//
//   const auto pasted = argmine::Document{"the draft", utf8};
//   const auto dropped = argmine::Document::from_bytes("letter.docx", bytes);
struct Document {
  std::string name;                // for messages; a review's also says whose it is, as "reviewer2.txt" does
  std::string text;                // UTF-8
  std::vector<StyledSpan> styles;  // they may overlap
  std::vector<std::string> notices;  // for people: what the file has that `text` lacks

  // Reads plain text, Word (.docx), LaTeX, or PDF, which is piped through a program of Poppler's. The bytes
  // say which, and for LaTeX the name's extension too. Text is UTF-8, unless a byte-order mark or `encoding`
  // ("windows-1250", "gbk") names another. It opens no path, not even one that a LaTeX file includes. A
  // damaged file, a scan, or a byte that does not fit the encoding throws a bad-input Error that starts with
  // `name`.
  static Document from_bytes(const std::string& name, std::string_view bytes,
                             const std::string& encoding = "");
};

}  // namespace argmine
