#include "helpers.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "support/errors.h"

namespace argmine::tests {
namespace {

std::string shell_word(const std::string& word) {
  std::string quoted = " '";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Scratch::Scratch() {
  std::string pattern = (fs::temp_directory_path() / "argmine-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw failure("cannot make {}", pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
  return path(name);
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::bad_input) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "nothing was refused";
  return "";
}

std::string program_path() { return ARGMINE_PROGRAM; }

Outcome run_argmine(const std::vector<std::string>& arguments, std::string_view input,
                    const std::vector<std::string>& environment) {
  const Scratch scratch;
  std::string command = "env";
  for (const std::string& variable : environment) command += shell_word(variable);
  command += shell_word(program_path());
  for (const std::string& argument : arguments) command += shell_word(argument);
  command += " <" + shell_word(scratch.write("in", input)) + " >" + shell_word(scratch.path("out")) + " 2>" +
             shell_word(scratch.path("err"));
  const int status =
      std::system(command.c_str());  // NOLINT(bugprone-command-processor): every word is quoted
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_bytes(scratch.path("out")),
          read_bytes(scratch.path("err"))};
}

}  // namespace argmine::tests
