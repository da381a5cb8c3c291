#include "output.h"

#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "command.h"
#include "formats/json_lines.h"
#include "inputs.h"
#include "report/scores.h"
#include "report/skeleton.h"
#include "support/errors.h"

namespace argmine::cli {

void Output::add_flags(CLI::App& command, std::vector<std::string> formats,
                       std::vector<std::pair<std::string, std::string>> extensions) {
  add_format_flag(command, std::move(formats));
  extensions_ = std::move(extensions);
  extensions_.insert(extensions_.end(), {{".txt", "text"}, {".jsonl", "json"}});
  for (const std::string& name : formats_) extensions_.emplace_back("." + name, name);
  command.add_option("-o,--output", path_, "Write to this file; its extension picks the format");
}

void Output::add_format_flag(CLI::App& command, std::vector<std::string> formats) {
  formats_ = std::move(formats);
  command.add_option("--format", format_, "Default: " + formats_.front())->check(CLI::IsMember(formats_));
}

void Output::add_resume_flag(CLI::App& command) {
  resumable_ = true;
  command.add_flag("--resume", resume_, "With -o FILE.jsonl: go on after the results of an interrupted run");
}

void Output::add_force_flag(CLI::App& command) {
  command.add_flag("--force", force_, "With -o: replace a reply or a Word file that you may have written in");
  forcible_ = true;
}

Error Output::would_replace(const std::string& path) const {
  return bad_input("{}: may hold {} of yours, which this would replace; choose another -o{}", path,
                   format() == "docx" ? "writing" : "a reply", forcible_ ? ", or give --force" : "");
}

void Output::protect(const fs::path& path, const std::string& content) const {
  std::error_code ignored;
  if (!force_ && fs::exists(path, ignored) && read_bytes(path) != content) throw would_replace(path.string());
}

std::string Output::format() const {
  const std::string extension = extension_of(path_);
  if (format_ == "skeleton" && (extension == ".docx" || extension == ".tex"))
    return extension == ".tex" ? "latex" : "docx";
  if (!format_.empty()) return format_;
  if (extension.empty()) return formats_.front();
  for (const auto& [known, name] : extensions_) {
    if (known == extension && std::ranges::count(formats_, name) > 0) return name;
  }
  throw bad_input("{}: the extension names no format that this command writes; add --format with one of: {}",
                  path_, fmt::join(formats_, ", "));
}

report::Terminal Output::terminal() const {
  report::Terminal terminal;
  if (to_file() || isatty(STDOUT_FILENO) == 0) return terminal;
  const char* kind = std::getenv("TERM");
  terminal.colour =
      std::getenv("NO_COLOR") == nullptr && (kind == nullptr || std::string_view(kind) != "dumb");
  if (winsize size{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    terminal.width = std::clamp<int>(size.ws_col, 30, 110);
  return terminal;
}

void Output::start(const std::vector<fs::path>& inputs) {
  format_ = format();
  std::error_code ignored;
  const bool plain_file = to_file() && (!fs::exists(path_, ignored) || fs::is_regular_file(path_, ignored));
  const bool logged = resumable_ && plain_file && format_ == "json";
  if (resume_ && !logged) throw bad_input("--resume needs JSON in one file, as with -o results.jsonl");
  if (!to_file() && (format_ == "docx" || format_ == "xlsx") && isatty(STDOUT_FILENO) != 0)
    throw bad_input("a terminal cannot show {0}; give -o FILE.{0}", format_);
  if (!plain_file) return write("");

  const Inputs read(inputs);
  if (resume_ && read.surround(path_))
    throw bad_input("{}: lies in an input folder, so --resume would read it as input", path_);
  read.protect_from(path_);
  const bool to_fill_in = format_ == "skeleton" || format_ == "docx" || format_ == "latex";
  if (!force_ && fs::exists(path_, ignored) && !fs::is_empty(path_, ignored) &&
      (to_fill_in || report::holds_skeleton(path_))) {
    // A command that is run again gives the same bytes, and so loses nothing.
    if (!to_fill_in && format_ != "markdown") throw would_replace(path_);
    reply_ = read_bytes(path_);
  }
  if (logged) {
    read.protect_from(batches::ResultLog::part_of(fs::weakly_canonical(path_, ignored)));
    log_ = std::make_unique<batches::ResultLog>(path_, resume_);
  } else {
    // Only a trial: a run that is killed before its first result must leave no temporary file behind.
    const AtomicFile trial(path_);
  }
}

void Output::write(std::string_view bytes) {
  wrote_ = wrote_ || !bytes.empty();
  if (reply_) {
    if (!reply_->starts_with(bytes)) throw batches::RunEnded{would_replace(path_)};
    reply_->erase(0, bytes.size());
  } else if (log_) {
    log_->write(bytes);
  } else if (to_file()) {
    if (!file_) file_ = std::make_unique<AtomicFile>(path_);
    file_->write(bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw failure("standard output: cannot write: {}", std::strerror(errno));
  }
}

void Output::finish() {
  const bool resumed = log_ && (log_->passed() > 0 || log_->stored() != nullptr);
  // Only of JSON Lines is an empty file a sound one.
  std::error_code ignored;
  if (saw_bad_record() && !wrote_ && !resumed && (!log_ || fs::exists(path_, ignored))) return;
  if (reply_ && !reply_->empty()) throw would_replace(path_);
  write("");
  if (file_) file_->commit();
  if (log_) log_->commit();
}

void write_scores(Output& output, const Json& scores) {
  output.write(output.format() == "json" ? formats::json_line(scores) : report::scores_table(scores));
  output.finish();
}

}  // namespace argmine::cli
