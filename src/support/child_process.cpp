#include "support/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "support/errors.h"
#include "support/interrupt.h"

namespace argmine {
namespace {

using End = ChildResult::End;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) throw failure("cannot start a program: {}", std::strerror(errno));
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  operator int() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

// A program that is killed if the scope ends before it does.
class Child {
 public:
  Child(std::vector<std::string>& words, const std::array<int, 3>& streams) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < 3; ++number) {
      if (streams[number] >= 0) posix_spawn_file_actions_adddup2(&actions, streams[number], number);
    }
    const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) id_ = 0;
    if (error != 0 && error != ENOENT) throw failure("cannot run {}: {}", words[0], std::strerror(error));
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (!running()) return;
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  bool running() const { return id_ != 0; }

  // Its status, if it has ended.
  std::optional<int> reap() {
    int status = 0;
    const pid_t ended = waitpid(id_, &status, WNOHANG);
    if (ended == 0) return std::nullopt;
    id_ = 0;
    if (ended < 0) throw failure("cannot wait for a program: {}", std::strerror(errno));
    return status;
  }

 private:
  pid_t id_ = 0;
};

}  // namespace

// The input is a file in memory, since through a pipe a program that answers before it has read all can
// block.
ChildResult run_child(std::vector<std::string> words, std::string_view input, const ChildOptions& options) {
  const Descriptor given(memfd_create("input", MFD_CLOEXEC));
  const Descriptor complaints(memfd_create("complaints", MFD_CLOEXEC));
  if (!input.empty() && pwrite(given, input.data(), input.size(), 0) != std::ssize(input))
    throw failure("cannot pass the input to {}: {}", words[0], std::strerror(errno));
  std::array<int, 2> ends = {-1, -1};
  Descriptor output(pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1);
  Descriptor childs_end(ends[1]);
  Child child(words, {given, childs_end, options.keep_complaints ? static_cast<int>(complaints) : -1});
  childs_end.close();
  if (!child.running()) return {.end = End::not_found};

  ChildResult result;
  const auto start = std::chrono::steady_clock::now();
  std::array<char, 1 << 16> block{};
  std::optional<int> status;
  while (true) {
    check_interrupt();
    if (options.patience && std::chrono::steady_clock::now() - start > *options.patience)
      return {.end = End::too_slow};
    if (!status) status = child.reap();
    // Something that the program left running may hold the pipe open, so its end is not waited for.
    if (pollfd waiting{output, POLLIN}; poll(&waiting, 1, status ? 0 : output < 0 ? 1 : 100) <= 0) {
      if (status) break;
    } else if (const ssize_t count = read(output, block.data(), block.size()); count > 0) {
      result.output.append(block.data(), count);
      if (result.output.size() > options.most_output) return {.end = End::too_long};
    } else if (count == 0) {
      output.close();
    }
  }
  result.end = WIFEXITED(*status) ? End::exited : End::signalled;
  result.code = WIFEXITED(*status) ? WEXITSTATUS(*status) : WTERMSIG(*status);
  if (const ssize_t count = pread(complaints, block.data(), 200, 0); count > 0)
    result.complaints.assign(block.data(), count);
  return result;
}

std::string run_filter(const std::string& command, std::string_view input) {
  ChildResult result = run_child({"/bin/sh", "-c", command}, input);
  if (result.end == End::not_found) throw failure("cannot start a shell: there is no /bin/sh");
  if (result.end == End::signalled) throw bad_input("it was ended by signal {}", result.code);
  if (result.code != 0) throw bad_input("it failed with exit status {}", result.code);
  return std::move(result.output);
}

}  // namespace argmine
