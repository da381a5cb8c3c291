#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "formats/documents/latex/latex.h"
#include "helpers.h"
#include "text/unicode.h"

namespace argmine::tests {

using Folder = std::map<std::string, std::string>;

inline Document read_tex(const std::string& source) { return formats::read_latex(source, {}); }

inline Document read_tex(const std::string& source, const Folder& folder) {
  return formats::read_latex(source, [&](const std::string& name) {
    return folder.contains(name) ? std::optional(folder.at(name)) : std::nullopt;
  });
}

inline std::string tex_refusal(const std::string& source, const Folder& folder = {}) {
  return refusal([&] { read_tex(source, folder); });
}

// Each pair is a source and its text.
inline void expect_texts(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [source, shown] : cases) {
    SCOPED_TRACE(source);
    EXPECT_NO_THROW(EXPECT_EQ(read_tex(source).text, shown));
  }
}

// The stretches of the text that have this style.
inline std::vector<std::string> set_in(const Document& document, const std::string& style) {
  const std::u32string whole = text::to_utf32(document.text);
  std::vector<std::string> found;
  for (const StyledSpan& styled : document.styles) {
    if (styled.style == style) found.push_back(text::to_utf8(text::slice(whole, styled.span)));
  }
  return found;
}

inline std::string times(int count, const std::string& piece) {
  std::string all;
  for (int i = 0; i < count; ++i) all += piece;
  return all;
}

}  // namespace argmine::tests
