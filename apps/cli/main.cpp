#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "command.h"
#include "support/errors.h"
#include "support/shipped.h"
#include "support/spelling.h"

namespace argmine::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_input = 2;

void declare_verbs(CLI::App& app) {
  // The map's order puts "evaluate" before "evaluate pairs".
  for (const auto& [name, declare] : verbs()) {
    const std::size_t space = name.find(' ');
    CLI::App* parent = space == std::string::npos ? &app : app.get_subcommand(name.substr(0, space));
    declare(*parent->add_subcommand(name.substr(space + 1)));
  }
}

// Names the first mistyped verb or flag, and the nearest known one. Empty where there is none.
std::string misspelling(const CLI::App& app) {
  const CLI::App* command = &app;
  while (!command->get_subcommands().empty()) command = command->get_subcommands().front();
  for (const std::string& extra : app.remaining(true)) {
    const bool flag = extra.size() > 2 && extra.starts_with('-');
    const std::string word = extra.substr(0, extra.find('='));
    std::vector<std::string> known;
    if (flag) {
      for (const CLI::Option* option : command->get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
      }
    } else {
      for (const CLI::App* verb : command->get_subcommands({})) known.push_back(verb->get_name());
    }
    const auto nearest = std::ranges::min_element(
        known, {}, [&](const std::string& name) { return edit_distance(word, name); });
    if (nearest != known.end() && *nearest != word)
      return fmt::format("there is no {} '{}'; the nearest is '{}'", flag ? "flag" : "verb", word, *nearest);
  }
  return "";
}

// It never throws, so that the exit status is right even where standard error cannot be written.
int fail(std::string_view message, int status) {
  std::fputs(fmt::format("argmine: error: {}\n", report::harmless(message)).c_str(), stderr);
  return status;
}

int fail(const Error& error) {
  return fail(error.what(), error.kind() == Error::Kind::bad_input ? exit_bad_input : exit_failure);
}

// A standard stream that the caller closed would hand its number to the next file that we open, and notices
// would land among the results. With the stand-in, writing results still fails.
void hold_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int run(int argc, char** argv) {
  CLI::App app("argmine: finds the arguments in a text, and how they relate.", "argmine");
  app.set_version_flag("--version", fmt::format("argmine {}", version()));
  app.require_subcommand(0, 1);
  declare_verbs(app);
  app.footer("Example: argmine pairs review.txt rebuttal.txt");
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      fmt::print(stderr, "{}", app.help());
      return exit_bad_input;
    }
    return saw_bad_record() ? exit_bad_input : 0;
  } catch (const CLI::ParseError& error) {
    const std::string slip = error.get_exit_code() == 0 ? "" : misspelling(app);
    if (slip.empty()) return app.exit(error) == 0 ? 0 : exit_bad_input;
    return fail(slip, exit_bad_input);
  } catch (const batches::RunEnded& ended) {
    return fail(ended.cause);
  } catch (const std::exception& thrown) {
    return fail(as_error(thrown));
  }
}

}  // namespace
}  // namespace argmine::cli

int main(int argc, char** argv) {
  argmine::cli::hold_standard_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then reported as a full disk is.
  std::ios::sync_with_stdio(false);
  return argmine::cli::run(argc, argv);
}
