#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "argmine/options.h"
#include "learning/job.h"
#include "result_log.h"
#include "support/files.h"
#include "support/json.h"

namespace argmine::cli {

// A verb's file declares its flags and its callback in one function, and lists that with a static Verb:
//   const Verb verb("pairs", add_pairs);
// "evaluate pairs" hangs it under `evaluate`. A callback fails by throwing an Error.
struct Verb {
  Verb(std::string name, std::function<void(CLI::App&)> declare);
};

// What `train` and `crossval` call for the recipes whose `task` is `name`. Both return their scores.
struct Task {
  using Run = std::function<Json(const learning::Job&)>;
  Task(std::string name, Run train, Run crossval);
};

// --threads, --device, --precision and --encoder.
void add_run_flags(CLI::App& command, Options& options);
// --model; empty is the default model.
CLI::Option* add_model_flag(CLI::App& command, std::string& model);

// --format and -o, and the stream that they name.
class Output {
 public:
  // `formats` starts with the default. A file's extension picks the format of its name; .txt is "text" and
  // .jsonl is "json". `extensions` adds other pairs, such as {".ann", "brat"}.
  void add_flags(CLI::App& command, std::vector<std::string> formats,
                 std::vector<std::pair<std::string, std::string>> extensions = {});
  // --resume, for a verb that works through collections. Its JSON files are then written as a ResultLog.
  void add_resume_flag(CLI::App& command);

  std::string format() const;
  const std::string& path() const { return path_; }
  // Whether results go to a terminal that wants colour, and how wide they may be.
  bool colour() const;
  int width() const;

  // Before the work: refuses an unknown extension, a file that cannot be written, or one of the inputs.
  void start(const std::vector<fs::path>& inputs);
  void write(std::string_view bytes);
  // A file appears only now, whole.
  void finish();

  bool resumes() const { return resume_; }
  // Null for any other output.
  ResultLog* log() { return log_.get(); }

 private:
  void open_log(const std::vector<fs::path>& inputs);
  bool to_file() const { return !path_.empty() && path_ != "-"; }

  std::string format_;
  std::string path_;
  std::vector<std::string> formats_;
  std::vector<std::pair<std::string, std::string>> extensions_;
  std::unique_ptr<AtomicFile> file_;
  bool resumable_ = false;
  bool resume_ = false;
  std::unique_ptr<ResultLog> log_;
};

// Writes an object of scores as a table or as one line of JSON, and finishes the output.
void write_scores(Output& output, const Json& scores);

// Reports a bad record. The command goes on, and the program ends with status 2.
void report_bad_record(const std::string& message);

}  // namespace argmine::cli
