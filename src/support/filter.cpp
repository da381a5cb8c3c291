#include "support/filter.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/errors.h"

namespace argmine {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

File temporary_file(std::string_view content) {
  File file(std::tmpfile());
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fflush(file.get()) != 0 || std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw failure("cannot write a temporary file: {}", std::strerror(errno));
  }
  return file;
}

}  // namespace

// Files stand on both sides, since with pipes a command that answers before it has read everything can block.
std::string run_filter(const std::string& command, std::string_view input) {
  const File in = temporary_file(input);
  const File out = temporary_file("");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  std::array<std::string, 3> words = {"sh", "-c", command};
  const std::array<char*, 4> arguments = {words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, "/bin/sh", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw failure("cannot start a shell: {}", std::strerror(error));

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw failure("cannot wait for it: {}", std::strerror(errno));
  }
  if (!WIFEXITED(status)) throw bad_input("it was ended by signal {}", WTERMSIG(status));
  if (WEXITSTATUS(status) != 0) throw bad_input("it failed with exit status {}", WEXITSTATUS(status));

  const off_t size = lseek(fileno(out.get()), 0, SEEK_END);
  std::string output(std::max<off_t>(size, 0), '\0');
  if (size < 0 || pread(fileno(out.get()), output.data(), output.size(), 0) != size)
    throw failure("cannot read its output: {}", std::strerror(errno));
  return output;
}

}  // namespace argmine
