#include "formats/documents/documents.h"

#include <algorithm>

#include "formats/documents/latex/latex.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/progress.h"
#include "text/arguments.h"
#include "text/decode.h"
#include "text/pattern.h"
#include "text/prose.h"
#include "text/unicode.h"

namespace argmine {
namespace {

bool starts_with(const text::Pattern& opening, const std::string& utf8) {
  return opening.find(std::u32string_view(text::to_utf32(utf8)).substr(0, 4000)).has_value();
}

Document convert(const std::string& extension, std::string_view bytes, const std::string& encoding,
                 const formats::LatexFiles& beside) {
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
  std::string utf8 = text::decode(bytes, encoding);
  if (extension == ".tex" || starts_with(latex, utf8)) return formats::read_latex(utf8, beside);
  Document document{.text = std::move(utf8)};
  if (starts_with(web_page, document.text))
    document.notices.emplace_back(
        "is a web page, and its tags were read as text; save it as plain text or as .docx");
  return document;
}

Document named_document(const std::string& given_name, std::string_view bytes, const std::string& encoding,
                        const formats::LatexFiles& beside) {
  // A file's name need not be UTF-8, and results show it.
  const std::string name = text::showable(given_name);
  Document document = at_place(
      name, [&] { return in_public([&] { return convert(extension_of(name), bytes, encoding, beside); }); });
  for (std::string& notice : document.notices) notice = name + ": " + notice;
  document.name = name;
  return document;
}

// A letter may come from a stranger, so neither ".." nor a link leads out of its folder, or into a hidden
// file.
formats::LatexFiles files_beside(const fs::path& letter, const std::string& encoding) {
  return [=](const std::string& name) -> std::optional<std::string> {
    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(letter).parent_path(), error);
    const fs::path path = error ? fs::path() : fs::canonical(folder / name, error);
    const auto hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
    if (error || !fs::is_regular_file(path, error) ||
        std::ranges::any_of(path.lexically_relative(folder), hidden))
      return std::nullopt;
    // Only their definitions count, and an old one often names its author in Latin-1.
    if (extension_of(path) == ".cls" || extension_of(path) == ".sty")
      return text::showable(read_bytes(path, limits::document_bytes));
    return text::read_text(path, encoding);
  };
}

}  // namespace

Document Document::from_bytes(const std::string& name, std::string_view bytes, const std::string& encoding) {
  return named_document(name, bytes, encoding, {});
}

Document formats::read_document(const std::filesystem::path& path, const std::string& encoding) {
  const std::string extension = extension_of(path);
  const bool packed = extension == ".docx" || extension == ".pdf";
  return named_document(display_name(path),
                        read_bytes(path, packed ? packed_document_bytes : limits::document_bytes), encoding,
                        path == "-" ? LatexFiles() : files_beside(path, encoding));
}

void formats::require_prose(const Document& document) {
  const std::string extension = extension_of(document.name);
  std::string_view kind = text::kind_of_data(document.text);
  if (kind.empty() && (extension == ".csv" || extension == ".tsv")) kind = "a table";
  if (kind.empty()) return;
  throw bad_input("{}: is {}, not prose; {}", document.name.empty() ? "the document" : document.name, kind,
                  kind == "JSON"
                      ? "give a forum, a collection or a saved result by itself, and here the text alone"
                  : kind == "a table" ? "give it by itself, as a collection with a row for each document"
                                      : "give the text itself, in a file of its own");
}

Passage formats::passage_of(Document document, std::string_view side, const Options& options) {
  require_prose(document);
  for (const std::string& notice : document.notices) notify(options, notice);
  Passage passage = Passage::from_text(std::move(document.text));
  at_place(document.name, [&] { text::check_passage(passage, side); });
  return passage;
}

}  // namespace argmine
