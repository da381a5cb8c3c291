#include "batches/result_log.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "support/errors.h"

namespace argmine::batches {
namespace {

constexpr std::string_view opening = R"({"format":)";

// Whether these bytes can be what is left of a result. After a power cut, a file may end in zeros.
bool starts_like_result(std::string_view bytes) {
  return opening.starts_with(bytes.substr(0, std::min(bytes.find('\0'), opening.size())));
}

bool holds_results(const fs::path& path) {
  std::string start(opening.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return starts_like_result(start);
}

// Not the whole result, which a later version may make differently.
bool same_record(const Json& a, const Json& b) {
  return std::ranges::all_of(std::array{"id", "model", "forum"},
                             [&](const char* key) { return a.value(key, Json()) == b.value(key, Json()); }) &&
         a.contains("forum");
}

}  // namespace

fs::path ResultLog::part_of(const fs::path& path) { return path.string() + ".part"; }

ResultLog::ResultLog(fs::path path, bool resume) : path_(std::move(path)) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (fs::exists(status) && fs::is_symlink(path_, ignored)) path_ = fs::canonical(path_);
  // A run that was killed before its first result has left nothing that could replace FILE.
  const bool has_part =
      fs::is_regular_file(part_of(path_), ignored) && !fs::is_empty(part_of(path_), ignored);
  working_ = resume && !has_part ? path_ : part_of(path_);
  created_ = !fs::exists(working_, ignored);
  if (!holds_results(working_))
    throw bad_input("{}: holds something other than argmine's results; choose another -o", working_.string());
  if (resume) {
    old_.open(working_, std::ios::binary);
    read_next();
  }
  descriptor_ = open(working_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    const bool full = errno == ENOSPC || errno == EDQUOT;
    throw Error(full ? Error::Kind::failure : Error::Kind::bad_input,
                fmt::format("{}: cannot write: {}", path_.string(), std::strerror(errno)));
  }
  // Some network file systems have no locks, so only a lock that is held counts.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor_);
    throw bad_input("{}: another run is writing to it", working_.string());
  }
  if (created_ && fs::exists(status)) fs::permissions(working_, status.permissions(), ignored);
}

ResultLog::~ResultLog() {
  if (descriptor_ < 0) return;
  if (created_ && !writing_) unlink(working_.c_str());
  close(descriptor_);
}

void ResultLog::read_next() {
  stored_.reset();
  std::string line;
  if (!std::getline(old_, line)) return;
  const bool ended = !old_.eof();
  if (ended && line.starts_with(opening)) {
    try {
      stored_ = parse_json(line);
      return;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is judged below
    }
  }
  if (old_.peek() != std::ifstream::traits_type::eof() || !starts_like_result(line))
    throw misfit("this line is not a result, so delete it and the lines after it");
}

void ResultLog::pass() {
  kept_bytes_ = old_.tellg();
  ++passed_;
  read_next();
}

RunEnded ResultLog::misfit(std::string_view why) const {
  return {bad_input("{}:{}: cannot resume: {}; the file is unchanged", working_.string(), passed_ + 1, why)};
}

RunEnded ResultLog::cannot_write() const {
  return {failure("{}: cannot write: {}; the results so far are kept, and --resume goes on after them",
                  working_.string(), std::strerror(errno))};
}

void ResultLog::start_writing() {
  if (stored_) throw misfit("the input has no record for this result");
  if (!writing_ && ftruncate(descriptor_, kept_bytes_) != 0) throw cannot_write();
  writing_ = true;
}

void ResultLog::write(std::string_view lines) {
  while (stored_ && !lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n') + 1);
    if (!same_record(parse_json(line), *stored_))
      throw misfit("this result is of another record, task or model");
    pass();
    lines.remove_prefix(line.size());
  }
  if (lines.empty()) return;
  start_writing();
  while (!lines.empty()) {
    const ssize_t written = ::write(descriptor_, lines.data(), lines.size());
    if (written < 0 && errno != EINTR) throw cannot_write();
    if (written > 0) lines.remove_prefix(written);
  }
}

void ResultLog::commit() {
  if (descriptor_ < 0) return;
  start_writing();
  if (fsync(descriptor_) != 0 || rename(working_.c_str(), path_.c_str()) != 0) throw cannot_write();
  close(std::exchange(descriptor_, -1));
}

}  // namespace argmine::batches
