#include "formats/documents/latex/latex.h"

#include <fmt/ranges.h>

#include "formats/documents/latex/reader.h"

namespace argmine::formats {
namespace {

Document read_latex_with(latex::Reader& reader, std::string_view utf8) {
  reader.files.bytes = utf8.size();
  reader.in.allow_for(utf8.size());
  reader.has_document = utf8.find("\\begin{document}") != std::string_view::npos;
  const latex::Input::Aside file(reader.in, latex::Lexer(utf8, reader.in.names, false));
  try {
    reader.run();
  } catch (const Error&) {
    // A loop may hit any of the limits first.
    const std::string_view macro = reader.in.looping_macro();
    if (macro.empty()) throw;
    throw bad_input("its LaTeX macros expand without end: {} calls itself in a loop; correct its definition",
                    macro);
  }
  Document document = reader.page.finish();
  if (document.text.empty() && !reader.notices.empty())
    throw bad_input("has no text of its own: {}", reader.notices[0]);
  document.notices = std::move(reader.notices);
  if (!reader.unknown_commands.empty()) {
    document.notices.push_back(fmt::format("no definition was found for {}, so any text of theirs is missing",
                                           fmt::join(reader.unknown_commands, ", ")));
  }
  return document;
}

}  // namespace

Document read_latex(std::string_view utf8, const LatexFiles& files) {
  check_document_size(utf8.size());
  std::string trouble;
  {
    latex::Reader reader;
    reader.files.load = files;
    try {
      return read_latex_with(reader, utf8);
    } catch (const Error& error) {
      if (!reader.files.used_packages) throw;
      trouble = error.what();
    }
  }
  // A class may do what only TeX itself can follow. Without it, its commands are unknown and keep their
  // words.
  latex::Reader reader;
  reader.files.load = files;
  reader.files.with_packages = false;
  Document document = read_latex_with(reader, utf8);
  document.notices.push_back("was read without the class and packages beside it, since with them: " +
                             trouble);
  return document;
}

}  // namespace argmine::formats
