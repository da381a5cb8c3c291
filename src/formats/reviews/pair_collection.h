#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <variant>

#include "argmine/document.h"
#include "formats/records.h"
#include "formats/reviews/pair_record.h"
#include "formats/reviews/rr.h"

namespace argmine::formats {

// Streams the reviews of a JSON Lines, RR, DISAPERE or JATS file, or of a folder of these, by a file's
// content and not its name; or those of a table.
class PairCollection {
 public:
  explicit PairCollection(const std::filesystem::path& path, std::string encoding = "",
                          ColumnNames columns = {}, Options options = {});

  // A broken record or file throws an Error with its place, and the next call goes on after it.
  std::optional<PairRecord> next();
  // The same where a file may also be saved OpenReview notes, which come whole, for ThreadMiner::mine_forums.
  using Item = std::variant<PairRecord, Document>;
  std::optional<Item> next_item();

 private:
  void open_next_file();
  std::optional<PairRecord> next_in_file();

  std::string encoding_;
  ColumnNames columns_;
  Options options_;  // for notices
  std::deque<std::filesystem::path> files_;
  std::variant<std::monostate, NextRecord, RrReader> reader_;
  std::string name_;  // of the open file
  bool first_in_file_ = false;
  std::optional<Document> forum_;
  std::optional<PairRecord> article_;
  std::size_t records_ = 0;
};

// Whether the path is a folder, or a file that starts as a collection or a forum does. A pipe is none, since
// looking would use it up.
bool is_pair_collection(const std::filesystem::path& path, const std::string& encoding);

// All of a collection, every record of which must be sound and labelled.
std::vector<PairRecord> read_labelled_pairs(const std::filesystem::path& path,
                                            const std::string& encoding = "");

}  // namespace argmine::formats
