// PDF files, through Poppler's programs, which say where each piece of text stands and in which font.
#include "formats/documents/documents.h"
#include "formats/documents/pdf/layout.h"
#include "formats/documents/pdf/poppler_xml.h"
#include "support/child_process.h"
#include "support/errors.h"
#include "support/limits.h"

namespace argmine::formats {
namespace {

std::string run_poppler(const std::vector<std::string>& words, std::string_view pdf) {
  constexpr std::chrono::seconds patience(60);
  ChildResult result = run_child(
      words, pdf, {.patience = patience, .most_output = packed_document_bytes, .keep_complaints = true});
  using End = ChildResult::End;
  if (result.end == End::not_found) {
    throw bad_input(
        "reading a PDF needs the program {}, which is not on PATH; install Poppler (the package "
        "poppler-utils or poppler), or save the file as text",
        words[0]);
  }
  if (result.end == End::too_slow)
    throw bad_input("{} did not finish it in {} s", words[0], patience.count());
  if (result.end == End::too_long)
    throw bad_input("its text is larger than the limit of {} MB", limits::document_bytes / 1'000'000);
  if (result.end == End::exited && result.code == 0) return std::move(result.output);
  std::string cause = result.complaints.substr(0, result.complaints.find('\n'));
  std::erase_if(cause, [](unsigned char c) { return c < ' ' || c > '~'; });
  throw bad_input("a damaged or locked PDF: {} cannot read it ({})", words[0], cause);
}

}  // namespace

Document read_pdf(std::string_view bytes) {
  const std::string word_boxes = run_poppler({"pdftotext", "-bbox", "-", "-"}, bytes);
  // No file is written: -i leaves out the pictures, and the last word is a name that no file can have. With
  // -hidden and -nodrm it reads all that pdftotext does, such as the text that OCR puts behind a scan.
  const std::string xml =
      run_poppler({"pdftohtml", "-xml", "-stdout", "-i", "-hidden", "-nodrm", "-fontfullname", "-zoom",
                   std::to_string(pdf::zoom), "-enc", "UTF-8", "-", "/dev/null/unused"},
                  bytes);
  return read_pdf_layout(xml, word_boxes);
}

}  // namespace argmine::formats
