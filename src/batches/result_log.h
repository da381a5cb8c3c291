#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "argmine/error.h"
#include "support/files.h"
#include "support/json.h"

namespace argmine::batches {

// Ends the run. It is no Error, which a loop over records would blame on the record at hand.
struct RunEnded {
  Error cause;
};

// A file of JSON results that survives a kill or a full disk, and that a later run can go on with.
//
// A fresh run writes FILE.part and renames it at the end, so FILE stays as it was until then. A resumed run
// appends to FILE.part if there is one, and else to FILE. The lines themselves are the only state: the caller
// reads its input from the start again, and passes over each record whose result is the next stored line.
class ResultLog {
 public:
  ResultLog(fs::path path, bool resume);
  ResultLog(const ResultLog&) = delete;
  ResultLog& operator=(const ResultLog&) = delete;
  ~ResultLog();

  static fs::path part_of(const fs::path& path);

  // The first stored result that has not been passed; null once there is none. A torn last line is none.
  const Json* stored() const { return stored_ ? &*stored_ : nullptr; }
  void pass();
  std::size_t passed() const { return passed_; }

  // While stored results are left, a line must be that of the same forum's review as the next of them, and
  // passes it.
  void write(std::string_view lines);
  // Refuses while stored results are left.
  void commit();

 private:
  void read_next();
  void start_writing();
  RunEnded misfit(std::string_view why) const;
  RunEnded cannot_write() const;

  fs::path path_;
  fs::path working_;
  int descriptor_ = -1;
  bool created_ = false;
  bool writing_ = false;
  std::ifstream old_;
  std::optional<Json> stored_;
  std::size_t passed_ = 0;
  std::streamoff kept_bytes_ = 0;
};

}  // namespace argmine::batches
