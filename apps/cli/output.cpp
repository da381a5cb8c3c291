#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "command.h"
#include "report/scores.h"
#include "support/errors.h"

namespace argmine::cli {

void Output::add_flags(CLI::App& command, std::vector<std::string> formats,
                       std::vector<std::pair<std::string, std::string>> extensions) {
  formats_ = std::move(formats);
  extensions_ = std::move(extensions);
  extensions_.insert(extensions_.end(), {{".txt", "text"}, {".jsonl", "json"}});
  for (const std::string& name : formats_) extensions_.emplace_back("." + name, name);
  command.add_option("--format", format_, "Default: " + formats_.front())->check(CLI::IsMember(formats_));
  command.add_option("-o,--output", path_, "Write to this file; its extension picks the format");
}

void Output::add_resume_flag(CLI::App& command) {
  resumable_ = true;
  command.add_flag("--resume", resume_, "With -o FILE.jsonl: go on after the results of an interrupted run");
}

std::string Output::format() const {
  if (!format_.empty()) return format_;
  const std::string extension = extension_of(path_);
  if (extension.empty()) return formats_.front();
  for (const auto& [known, name] : extensions_) {
    if (known == extension && std::ranges::count(formats_, name) > 0) return name;
  }
  throw bad_input("{}: the extension names no format that this command writes; add --format with one of: {}",
                  path_, fmt::join(formats_, ", "));
}

bool Output::colour() const {
  const char* terminal = std::getenv("TERM");
  return !to_file() && isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

int Output::width() const {
  winsize size{};
  if (to_file() || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return 100;
  return std::clamp<int>(size.ws_col, 30, 110);
}

void Output::start(const std::vector<fs::path>& inputs) {
  format_ = format();
  std::error_code ignored;
  for (const fs::path& input : inputs) {
    if (to_file() && fs::is_regular_file(input, ignored) && fs::equivalent(input, path_, ignored)) {
      throw bad_input("{}: is an input, and the output would overwrite it", path_);
    }
  }
  if (resumable_ && format_ == "json" && to_file() &&
      (!fs::exists(path_, ignored) || fs::is_regular_file(path_, ignored))) {
    open_log(inputs);
  } else if (resume_) {
    throw bad_input("--resume needs JSON in one file, as with -o results.jsonl");
  }
  write("");
}

void Output::open_log(const std::vector<fs::path>& inputs) {
  std::error_code ignored;
  const fs::path file = fs::weakly_canonical(fs::absolute(path_), ignored);
  for (const fs::path& input : inputs) {
    if (fs::equivalent(input, ResultLog::part_of(file), ignored))
      throw bad_input("{}: is an input, and the output would overwrite it", input.string());
    if (resume_ && fs::is_directory(input, ignored) &&
        *file.lexically_relative(fs::canonical(input)).begin() != "..") {
      throw bad_input("{}: lies in an input folder, so --resume would read it as input", path_);
    }
  }
  log_ = std::make_unique<ResultLog>(path_, resume_);
}

void Output::write(std::string_view bytes) {
  if (log_) {
    log_->write(bytes);
  } else if (to_file()) {
    if (!file_) file_ = std::make_unique<AtomicFile>(path_);
    file_->write(bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw failure("standard output: cannot write: {}", std::strerror(errno));
  }
}

void Output::finish() {
  write("");
  if (file_) file_->commit();
  if (log_) log_->commit();
}

void write_scores(Output& output, const Json& scores) {
  output.write(output.format() == "json" ? scores.dump() + "\n" : report::scores_table(scores));
  output.finish();
}

}  // namespace argmine::cli
