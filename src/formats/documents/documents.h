#pragma once

#include <filesystem>
#include <string_view>

#include "argmine/document.h"
#include "argmine/options.h"

namespace argmine::formats {

// Pictures make a Word or PDF file far larger than its text, which has the usual limit.
constexpr std::size_t packed_document_bytes = 100'000'000;

// Document::from_bytes for a file, or for standard input ("-"). A LaTeX file also reads what it includes from
// its own folder.
Document read_document(const std::filesystem::path& path, const std::string& encoding = "");

// Refuses JSON, a table or a saved result, where a review, a reply or an essay is wanted.
void require_prose(const Document& document);

// The readers of each format. They leave the name empty.
Document read_docx(std::string_view bytes);
Document read_pdf(std::string_view bytes);

// The document as a checked passage. `side` is "review" or "rebuttal"; its notices go where `options` says.
Passage passage_of(Document document, std::string_view side, const Options& options);

}  // namespace argmine::formats
