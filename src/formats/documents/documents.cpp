#include "formats/documents/documents.h"

#include "formats/documents/latex/latex.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/progress.h"
#include "text/arguments.h"
#include "text/decode.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine {
namespace {

bool starts_with(const text::Pattern& opening, const std::string& utf8) {
  return opening.find(std::u32string_view(text::to_utf32(utf8)).substr(0, 4000)).has_value();
}

Document convert(const std::string& extension, std::string_view bytes) {
  static const text::Pattern latex(R"(\A(?:\s|%[^\n]*+)*+\\documentclass\b)");
  static const text::Pattern web_page(R"(\A\s*<(?:!doctype\s+)?html\b)");
  check_document_size(bytes.size(), "", formats::packed_document_bytes);
  if (bytes.starts_with("%PDF-")) return formats::read_pdf(bytes);
  if (bytes.starts_with("PK\3\4")) return formats::read_docx(bytes);
  if (bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw bad_input("is an old Word file (.doc), or one with a password; save it as .docx without one");
  if (extension == ".docx") throw bad_input("damaged, or not a Word file: it is no zip archive");
  if (extension == ".pdf") throw bad_input("damaged, or not a PDF file: it does not start with %PDF");
  check_document_size(bytes.size());
  std::string utf8 = text::decode(bytes);
  if (extension == ".tex" || starts_with(latex, utf8)) return formats::read_latex(utf8, {});
  Document document{.text = std::move(utf8)};
  if (starts_with(web_page, document.text))
    document.notices.emplace_back(
        "is a web page, and its tags were read as text; save it as plain text or as .docx");
  return document;
}

}  // namespace

Document Document::from_bytes(std::string name, std::string_view bytes) {
  Document document = at_place(name, [&] { return convert(extension_of(name), bytes); });
  for (std::string& notice : document.notices) notice = name + ": " + notice;
  document.name = std::move(name);
  return document;
}

Document formats::read_document(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  const bool packed = extension == ".docx" || extension == ".pdf";
  // A file's name need not be UTF-8, and results show it.
  return Document::from_bytes(text::decode(display_name(path), {}),
                              read_bytes(path, packed ? packed_document_bytes : limits::document_bytes));
}

Passage formats::passage_of(Document document, std::string_view side, const Options& options) {
  for (const std::string& notice : document.notices) notify(options, notice);
  Passage passage = Passage::from_text(std::move(document.text));
  at_place(document.name, [&] { text::check_passage(passage, side); });
  return passage;
}

}  // namespace argmine
