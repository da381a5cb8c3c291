// Feeds bytes to the reader that $FUZZ_READER names. It may refuse them as bad input; anything else that it
// throws, and any broken promise about offsets, is a finding.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <map>
#include <sstream>

#include "argmine/document.h"
#include "encoder/tokenizers/tokenizer.h"
#include "formats/documents/latex/latex.h"
#include "formats/documents/pdf/layout.h"
#include "formats/office/archive.h"
#include "formats/reviews/disapere.h"
#include "formats/reviews/openreview/openreview.h"
#include "formats/reviews/pair_collection.h"
#include "formats/reviews/pairs_json.h"
#include "formats/reviews/quoted_labels.h"
#include "formats/reviews/saved_threads.h"
#include "formats/safetensors.h"
#include "formats/trees/brat.h"
#include "formats/trees/labelled_essay.h"
#include "formats/trees/microtext_xml.h"
#include "formats/trees/rs3.h"
#include "formats/trees/tree_json.h"
#include "support/errors.h"
#include "text/decode.h"
#include "text/prose.h"
#include "text/unicode.h"

namespace argmine {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void check_spans(const std::vector<Span>& spans, const std::string& utf8, bool may_overlap = false) {
  const std::size_t size = text::to_utf32(utf8).size();
  std::size_t done = 0;
  for (const Span span : spans) {
    require(span.start <= span.end && span.end <= size && (may_overlap || done <= span.start));
    done = span.end;
  }
}

// A tree that was read must also survive our own JSON.
template <typename Tree>
void check_tree(const Tree& tree, Tree (*from_json)(const Json&)) {
  std::vector<Span> spans;
  spans.reserve(tree.units.size());
  for (const auto& unit : tree.units) spans.push_back(unit.span);
  check_spans(spans, tree.text);
  require(from_json(formats::to_json(tree)).units.size() == tree.units.size());
}

template <typename Reader, typename Use>
void each_record(const std::string& bytes, const Use& use) {
  Reader reader(formats::LineReader(std::make_unique<std::istringstream>(bytes), "input"));
  while (const auto record = reader.next()) use(*record);
}

void check_record(const formats::PairRecord& record) {
  for (const ArgumentPassage* passage : {&record.document.review, &record.document.rebuttal})
    check_spans(passage->sentences, passage->text);
}

void tokenize(const std::string& bytes) {
  static const std::vector<encoder::Tokenizer> tokenizers = {
      encoder::Tokenizer("tests/encoder/data/bert"), encoder::Tokenizer("tests/encoder/data/roberta"),
      encoder::Tokenizer("tests/encoder/data/xlm-roberta"),
      encoder::Tokenizer("tests/encoder/data/deberta-v2")};
  const std::string utf8 = text::decode(bytes);
  for (const encoder::Tokenizer& tokenizer : tokenizers) {
    const encoder::Tokens tokens = tokenizer.tokenize(utf8);
    require(tokens.ids.size() == tokens.spans.size());
    check_spans(tokens.spans, utf8, true);
  }
}

void open_safetensors(const std::string& bytes) {
  static const int file = memfd_create("safetensors", 0);
  require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  const formats::SafetensorsFile stored(fmt::format("/proc/self/fd/{}", file));
  for (const auto& [name, array] : stored.arrays()) require(bytes.find(array.bytes) != std::string::npos);
}

void check_styles(const Document& document) {
  for (const StyledSpan& styled : document.styles) check_spans({styled.span}, document.text);
}

// Poppler's two outputs, with a form feed between them.
void read_poppler(std::string_view bytes) {
  const std::size_t cut = std::min(bytes.find('\f'), bytes.size());
  check_styles(formats::read_pdf_layout(bytes.substr(0, cut), bytes.substr(std::min(cut + 1, bytes.size()))));
}

// Every file that the letter asks for is the letter itself.
void read_latex(const std::string& bytes) {
  const std::string utf8 = text::decode(bytes);
  check_styles(formats::read_latex(utf8, [&](const std::string&) { return std::optional(utf8); }));
}

void read_document(const std::string& name, const std::string& bytes) {
  if (bytes.find("%PDF") != std::string::npos) return;  // That would fuzz Poppler.
  check_styles(Document::from_bytes(name, bytes));
}

// A changed archive fails its checksum, so bytes that are none are packed here: the parts, between form
// feeds.
std::string as_archive(const std::string& bytes, const std::vector<std::string>& names) {
  if (bytes.starts_with("PK")) return bytes;
  std::vector<std::pair<std::string, std::string>> parts;
  std::istringstream stream(bytes);
  for (std::string part; parts.size() < names.size() && std::getline(stream, part, '\f');)
    parts.emplace_back(names[parts.size()], part);
  return parts.empty() ? bytes : formats::office::pack(parts);
}

void read_word(const std::string& bytes) {
  read_document("a.docx", as_archive(bytes, {"word/document.xml", "word/numbering.xml", "word/styles.xml"}));
}

void read_table(const std::string& name, const std::string& bytes) {
  formats::TableReader reader(name, std::make_unique<std::istringstream>(bytes),
                              formats::TableReader::Holds::texts, {}, "");
  while (const auto record = reader.next()) require(parse_json(record->value.dump()).contains("text"));
}

void read_workbook(const std::string& bytes) {
  read_table("a.xlsx", as_archive(bytes, {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sheet.xml",
                                          "xl/strings.xml", "xl/styles.xml"}));
}

void read_saved_threads(const std::string& bytes) {
  formats::for_each_saved_thread(
      formats::json_records(formats::LineReader(std::make_unique<std::istringstream>(bytes), "input")),
      [](const Thread& thread) { formats::json_lines(thread); });
}

// The text, a form feed, and the annotations.
void read_brat(const std::string& bytes) {
  const std::string both = text::decode(bytes);
  const std::size_t cut = std::min(both.find('\f'), both.size());
  formats::Misfits misfits;
  check_tree(formats::parse_brat(both.substr(std::min(cut + 1, both.size())), both.substr(0, cut),
                                 formats::BratLabels(), misfits),
             formats::argument_tree_from);
}

using Bytes = const std::string&;

const std::map<std::string, std::function<void(Bytes)>> readers = {
    {"decode",
     [](Bytes bytes) {
       constexpr std::array encodings = {"", "", "gbk", "windows-1250"};
       const std::string utf8 = text::decode(bytes, encodings[bytes.size() % encodings.size()]);
       text::to_utf32(utf8);
       text::kind_of_data(utf8);
     }},
    {"sentences",
     [](Bytes bytes) {
       const Passage passage = Passage::from_text(text::decode(bytes));
       check_spans(passage.sentences, passage.text);
     }},
    {"tokenizers", tokenize},
    {"safetensors", open_safetensors},
    {"pairs-json",
     [](Bytes bytes) {
       each_record<formats::JsonLinesReader>(bytes, [](const formats::JsonRecord& line) {
         check_record(formats::from_pairs_json(line.value));
       });
     }},
    {"tree-json",
     [](Bytes bytes) {
       const Json record = parse_json(bytes);
       if (record.contains("nodes")) {
         check_tree(formats::discourse_tree_from(record), formats::discourse_tree_from);
       } else if (record.contains("spans")) {
         formats::essay_from(record);
       } else {
         check_tree(formats::argument_tree_from(record), formats::argument_tree_from);
       }
     }},
    {"rr", [](Bytes bytes) { each_record<formats::RrReader>(bytes, check_record); }},
    {"disapere",
     [](Bytes bytes) {
       const Json record = parse_json(bytes);
       if (formats::looks_like_disapere(record)) check_record(formats::from_disapere(record));
     }},
    {"openreview", [](Bytes bytes) { formats::read_forums(text::decode(bytes)); }},
    {"docx", read_word},
    {"csv", [](Bytes bytes) { read_table("a.csv", bytes); }},
    {"xlsx", read_workbook},
    {"saved-threads", read_saved_threads},
    {"latex", read_latex},
    {"pdf", read_poppler},
    {"jats",
     [](Bytes bytes) {
       check_record(formats::label_by_quotations(formats::read_jats(text::decode(bytes))));
     }},
    {"brat", read_brat},
    {"microtexts",
     [](Bytes bytes) {
       check_tree(formats::parse_microtext(text::decode(bytes)).tree, formats::argument_tree_from);
     }},
    {"rs3",
     [](Bytes bytes) { check_tree(formats::parse_rs3(text::decode(bytes)), formats::discourse_tree_from); }},
};

}  // namespace
}  // namespace argmine

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* name = std::getenv("FUZZ_READER");
  static const auto& read = argmine::readers.at(name == nullptr ? "decode" : name);
  try {
    read(std::string(data, data + size));
  } catch (const argmine::Error& error) {
    argmine::require(error.kind() == argmine::Error::Kind::bad_input);
  }
  return 0;
}
