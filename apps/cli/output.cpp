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
  write("");
}

void Output::write(std::string_view bytes) {
  if (to_file()) {
    if (!file_) file_ = std::make_unique<AtomicFile>(path_);
    file_->write(bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw failure("standard output: cannot write: {}", std::strerror(errno));
  }
}

void Output::finish() {
  write("");
  if (file_) file_->commit();
}

void write_scores(Output& output, const Json& scores) {
  output.write(output.format() == "json" ? scores.dump() + "\n" : report::scores_table(scores));
  output.finish();
}

}  // namespace argmine::cli
