#include "formats/reviews/rr.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/errors.h"
#include "support/limits.h"
#include "text/arguments.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using Row = RrReader::Row;

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done > 0) text = result.append(text, done);
}

// The corpus is UTF-8 that was once read as Mac Roman. A run that does not undo cleanly is left as it is.
std::string undo_mac_roman(const std::string& run) {
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(run);
  std::string bytes(wide.length(), '\0');
  wide.extract(0, wide.length(), bytes.data(), bytes.size(), "macintosh");
  const bool clean = bytes.find_first_of(std::string_view("?\x1a\0", 3)) == std::string::npos &&
                     icu::UnicodeString::fromUTF8(bytes).indexOf(u'\ufffd') < 0;
  return clean ? bytes : run;
}

std::string restore_text(std::string text) {
  // The corpus's splitter cut some mangled quotation marks in two.
  if (text.ends_with(" ‚")) text.resize(text.size() - std::string_view(" ‚").size());
  if (text.starts_with("Äú") || text.starts_with("Äù") || text.starts_with("Äò")) text.insert(0, "‚");
  std::string restored;
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  for (auto start = text.begin(); start != text.end();) {
    const auto run = std::find_if_not(start, text.end(), is_ascii);
    const auto end = std::find_if(run, text.end(), is_ascii);
    restored.append(start, run).append(run == end ? "" : undo_mac_roman({run, end}));
    start = end;
  }
  for (const auto& [from, to] : {std::pair{"<sep> ", "\n"},
                                 {"<sep>", "\n"},
                                 {"[line_break_token]", "\n"},
                                 {"<tab>", "\t"},
                                 {"[tab_token]", "\t"},
                                 {"&gt;", ">"},
                                 {"&lt;", "<"},
                                 {"&nbsp;", "\u00a0"},
                                 {"&amp;", "&"}}) {
    replace_all(restored, from, to);
  }
  return restored;
}

// A spreadsheet puts a cell with quotation marks in quotation marks, and doubles its own.
std::string unquoted(std::string_view cell) {
  if (cell.size() < 4 || !cell.starts_with('"') || !cell.ends_with('"')) return std::string(cell);
  std::string inner(cell.substr(1, cell.size() - 2));
  const auto marks = std::ranges::count(inner, '"');
  replace_all(inner, "\"\"", "\"");
  return marks > 0 && marks == 2 * std::ranges::count(inner, '"') ? inner : std::string(cell);
}

Row parse_row(std::string_view line) {
  // From the right, so that a tab in the text does no harm.
  std::array<std::string, 4> columns;
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  for (std::size_t i = columns.size(); i-- > 0;) {
    const std::size_t tab = line.rfind('\t');
    if (tab == std::string_view::npos)
      throw bad_input("an RR line needs 5 tab-separated columns; this has {}", columns.size() - i);
    columns[i] = line.substr(tab + 1);
    line = line.substr(0, tab);
  }
  const auto& [argument, pair, side, submission] = columns;
  const auto is_tag = [](const std::string& tag) {
    return tag == "O" || (tag.size() > 2 && (tag.starts_with("B-") || tag.starts_with("I-")));
  };
  if (!is_tag(argument))
    throw bad_input("column 2 must be O, B-Review, I-Review, B-Reply or I-Reply, not '{:.40}'", argument);
  if (!is_tag(pair)) throw bad_input("column 3 must be O, B-n or I-n, not '{:.40}'", pair);
  if (side != "Review" && side != "Reply")
    throw bad_input("column 4 must be Review or Reply, not '{:.40}'", side);
  return {restore_text(unquoted(line)), argument[0], pair == "O" ? "" : pair.substr(2), side == "Reply",
          submission};
}

// Returns each argument's number. As in the papers' scoring, a span starts at a B and takes the number
// on its first sentence.
std::vector<std::string> build_passage(const std::vector<Row>& rows, bool reply, ArgumentPassage& passage) {
  std::vector<std::string> sentences;
  std::vector<std::string> numbers;
  bool open = false;
  for (const Row& row : rows) {
    if (row.reply != reply) continue;
    if (row.tag == 'B') {
      passage.arguments.push_back({.first = sentences.size()});
      numbers.push_back(row.number);
    }
    open = row.tag == 'B' || (open && row.tag == 'I');
    if (open) passage.arguments.back().last = sentences.size();
    sentences.push_back(row.text);
  }
  static_cast<Passage&>(passage) = Passage::from_sentences(sentences);
  const std::u32string text = text::to_utf32(passage.text);
  for (Span& sentence : passage.sentences) sentence = text::trim(text, sentence);
  text::locate_arguments(passage);
  return numbers;
}

void build_document(const std::vector<Row>& rows, ArgumentPairs& document) {
  const std::vector<std::string> points = build_passage(rows, false, document.review);
  const std::vector<std::string> replies = build_passage(rows, true, document.rebuttal);
  if (document.review.sentences.empty())
    throw bad_input("the document has a reply and no review; the empty line before it may be a stray");
  text::check_passage(document.review, "review");
  text::check_passage(document.rebuttal, "rebuttal");
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < replies.size(); ++j) {
      if (!points[i].empty() && points[i] == replies[j]) document.pairs.push_back({i, j});
    }
  }
  text::derive_statuses(document);
}

}  // namespace

bool looks_like_rr(std::string_view line) {
  return line.find("\tReview\t") != std::string_view::npos ||
         line.find("\tReply\t") != std::string_view::npos;
}

std::optional<PairRecord> RrReader::next() {
  PairRecord record;
  std::vector<Row> rows;
  std::size_t bytes = 0;
  std::string fault;
  if (early_row_) {
    record.place = lines_.place();
    rows.push_back(*std::exchange(early_row_, std::nullopt));
  }
  for (bool ended = false; !ended;) {
    try {
      const auto line = lines_.next();
      const bool blank = !line || line->find_first_not_of(" \t") == std::string::npos;
      ended = !line || (blank && (!record.place.empty() || !fault.empty()));
      if (blank || !fault.empty()) continue;
      if (record.place.empty()) record.place = lines_.place();
      // The releases tell apart by their line breaks. A document with none is taken to be like the last.
      if (line->find("[line_break_token]") != std::string::npos) labelling_ = Labelling::first_release;
      if (line->find("<sep>") != std::string::npos) labelling_ = Labelling::standard;
      bytes += line->size();
      check_document_size(bytes, record.place);
      Row row = at_place(lines_.place(), [&] { return parse_row(*line); });
      // Some tools drop empty lines, and a review after a reply needs none.
      ended = !rows.empty() && rows.back().reply && !row.reply;
      if (ended) {
        early_row_ = std::move(row);
      } else {
        rows.push_back(std::move(row));
      }
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      if (fault.empty()) fault = error.what();
    }
  }
  if (rows.empty() && fault.empty()) return std::nullopt;
  ++documents_;
  if (!fault.empty()) throw bad_input("{}", fault);
  record.labelling = labelling_;
  record.submission = rows.front().submission;
  record.document.id = fmt::format("{}-{}", record.submission, documents_);
  at_place(record.place, [&] { build_document(rows, record.document); });
  return record;
}

}  // namespace argmine::formats
