#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batches/result_log.h"
#include "report/terminal.h"
#include "support/files.h"
#include "support/json.h"

namespace argmine::cli {

// --format and -o, and the stream that they name. With no flags added, it is standard output.
class Output {
 public:
  // `formats` starts with the default. A file's extension picks the format of its name; .txt is "text" and
  // .jsonl is "json". `extensions` adds other pairs, such as {".ann", "brat"}.
  void add_flags(CLI::App& command, std::vector<std::string> formats,
                 std::vector<std::pair<std::string, std::string>> extensions = {});
  // --format alone, for a verb whose -o means something else.
  void add_format_flag(CLI::App& command, std::vector<std::string> formats);
  // --resume, for a verb that works through collections. Its JSON files are then written as a
  // batches::ResultLog.
  void add_resume_flag(CLI::App& command);

  // --force, for a verb that writes a reply's skeleton or feedback in Word. Without it, a file that the user
  // may have written in is kept.
  void add_force_flag(CLI::App& command);
  // The same rule for a file that the caller writes itself: throws unless it is new or has this content.
  void protect(const fs::path& path, const std::string& content) const;

  std::string format() const;
  const std::string& path() const { return path_; }
  // Whether results go to a terminal that wants colour, and how wide they may be.
  report::Terminal terminal() const;

  // Before the work: refuses an unknown extension, a file that cannot be written, or one of the inputs.
  void start(const std::vector<fs::path>& inputs);
  void write(std::string_view bytes);
  // A file appears only now, whole. If every record was bad, a file that is already there stays as it was.
  void finish();

  bool resumes() const { return resume_; }
  // Null for any other output.
  batches::ResultLog* log() { return log_.get(); }

 private:
  bool to_file() const { return !path_.empty() && path_ != "-"; }

  Error would_replace(const std::string& path) const;

  std::string format_;
  std::string path_;
  std::vector<std::string> formats_;
  std::vector<std::pair<std::string, std::string>> extensions_;
  std::unique_ptr<AtomicFile> file_;
  bool wrote_ = false;
  bool forcible_ = false;
  bool force_ = false;
  std::optional<std::string> reply_;  // what is left of a file that only the same bytes may replace
  bool resumable_ = false;
  bool resume_ = false;
  std::unique_ptr<batches::ResultLog> log_;
};

// Writes an object of scores as a table or as one line of JSON, and finishes the output.
void write_scores(Output& output, const Json& scores);

}  // namespace argmine::cli
