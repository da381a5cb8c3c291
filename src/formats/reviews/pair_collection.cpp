#include "formats/reviews/pair_collection.h"

#include <utility>

#include "formats/reviews/disapere.h"
#include "formats/reviews/openreview/notes.h"
#include "formats/reviews/pairs_json.h"
#include "formats/reviews/quoted_labels.h"
#include "support/errors.h"
#include "support/files.h"
#include "text/decode.h"
#include "text/prose.h"

namespace argmine::formats {
namespace {

Error not_a_collection(const fs::path& path) {
  return bad_input(
      "{}:1: not a collection in JSON Lines, RR, DISAPERE or JATS format, nor a table or an OpenReview "
      "forum; give a review and its rebuttal as two files, or use --review or --letter",
      display_name(path));
}

}  // namespace

PairCollection::PairCollection(const fs::path& path, std::string encoding, ColumnNames columns,
                               Options options)
    : encoding_(std::move(encoding)), columns_(std::move(columns)), options_(std::move(options)) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) {
    files_.push_back(path);
    open_next_file();
    return;
  }
  for (fs::path& file : files_under(path, {".jsonl", ".ndjson", ".json", ".txt", ".tsv", ".xml"}))
    files_.push_back(std::move(file));
  if (files_.empty())
    throw bad_input("{}: the folder has no .jsonl, .json, .xml or .txt file", path.string());
}

void PairCollection::open_next_file() {
  const fs::path path = files_.front();
  files_.pop_front();
  const std::string extension = extension_of(path);
  if (extension == ".docx" || extension == ".pdf" || extension == ".tex") throw not_a_collection(path);
  name_ = display_name(path);
  first_in_file_ = false;
  // RR's files are tab-separated too.
  if (TableReader::is_table(path) && extension != ".tsv") {
    reader_ = open_records(path, TableReader::Holds::reviews, columns_, encoding_, options_);
    return;
  }
  LineReader lines(path, encoding_);
  // A broken first record must not hide the format, so look at several lines.
  std::string_view start = lines.preview();
  if (start.find_first_not_of(" \t\r\n") == std::string_view::npos)
    throw bad_input("{}: the file is empty", display_name(path));
  const char first = start[start.find_first_not_of(" \t\r\n")];
  if (starts_like_openreview(start)) {
    Document forum{display_name(path)};
    while (const auto line = lines.next()) forum.text.append(*line).append("\n");
    forum_ = std::move(forum);
  } else if (starts_like_jats(start)) {
    const std::string xml = [&] {
      std::string all;
      while (const auto line = lines.next()) all.append(*line).append("\n");
      return all;
    }();
    article_ = at_place(name_, [&] { return label_by_quotations(read_jats(xml)); });
    article_->place = name_;
    if (article_->document.id.empty()) article_->document.id = text::showable(path.stem().string());
  } else if (looks_like_rr(start)) {
    reader_.emplace<RrReader>(std::move(lines));
  } else if (extension == ".tsv" || text::kind_of_data(start) == "a table") {
    reader_ = table_records({std::move(lines), TableReader::Holds::reviews, columns_}, options_);
  } else if (first == '{' || text::looks_like_json(start) || start.find("{\"") != std::string_view::npos ||
             extension.ends_with("json") || extension == ".jsonl") {
    first_in_file_ = true;
    reader_ = json_records(std::move(lines));
  } else {
    throw not_a_collection(path);
  }
}

std::optional<PairRecord> PairCollection::next_in_file() {
  if (article_) return std::exchange(article_, std::nullopt);
  if (auto* rr = std::get_if<RrReader>(&reader_)) return rr->next();
  auto* lines = std::get_if<NextRecord>(&reader_);
  const std::optional<JsonRecord> json = lines == nullptr ? std::nullopt : (*lines)();
  if (!json) return std::nullopt;
  if (std::exchange(first_in_file_, false) && starts_like_openreview(json->value.dump())) {
    // The keys that tell a forum came after the preview's end.
    Document forum{name_, json_line(json->value)};
    while (const auto more = (*lines)()) forum.text += json_line(more->value);
    forum_ = std::move(forum);
    return std::nullopt;
  }
  ++records_;
  PairRecord record = at_place(json->place, [&] {
    return looks_like_disapere(json->value) ? from_disapere(json->value) : from_pairs_json(json->value);
  });
  record.place = json->place;
  if (record.document.id.empty()) record.document.id = std::to_string(records_);
  return record;
}

std::optional<PairRecord> PairCollection::next() {
  std::optional<Item> item = next_item();
  if (!item) return std::nullopt;
  if (const auto* forum = std::get_if<Document>(&*item))
    throw bad_input("{}: is an OpenReview forum; `argmine pairs --format json` turns it into records",
                    forum->name);
  return std::get<PairRecord>(std::move(*item));
}

std::optional<PairCollection::Item> PairCollection::next_item() {
  while (true) {
    if (forum_) return Item(*std::exchange(forum_, std::nullopt));
    if (auto record = next_in_file()) return Item(std::move(*record));
    reader_.emplace<std::monostate>();
    if (forum_) continue;
    if (files_.empty()) return std::nullopt;
    open_next_file();
  }
}

bool is_pair_collection(const fs::path& path, const std::string& encoding) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return fs::is_directory(path, ignored);
  if (TableReader::is_table(path)) return true;
  try {
    const LineReader lines(path, encoding);
    return text::looks_like_json(lines.preview()) || looks_like_rr(lines.preview()) ||
           starts_like_jats(lines.preview());
  } catch (const Error&) {
    return false;  // Such as a Word file. Reading it as a document reports any real fault.
  }
}

std::vector<PairRecord> read_labelled_pairs(const fs::path& path, const std::string& encoding) {
  std::vector<PairRecord> records;
  PairCollection collection(path, encoding);
  while (auto record = collection.next()) {
    if (record->labelling == Labelling::none) {
      throw bad_input(
          "{}: the record has no labels: \"review\" needs \"arguments\", as `argmine pairs --format json` "
          "writes them",
          record->place);
    }
    records.push_back(std::move(*record));
  }
  if (records.empty()) throw bad_input("{}: there are no records in it", display_name(path));
  return records;
}

}  // namespace argmine::formats
