#include <fmt/format.h>

#include "argmine/error.h"
#include "registry.h"
#include "support/shipped.h"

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

const Verb evaluate("evaluate", [](CLI::App& command) {
  command.description("Score a model, or a file of predictions, against gold labels")->require_subcommand(1);
});

int run(int argc, char** argv) {
  CLI::App app("argmine: finds the arguments in a text, and how they relate.", "argmine");
  app.set_version_flag("--version", fmt::format("argmine {}", version()));
  app.require_subcommand(0, 1);
  declare_verbs(app);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      fmt::print(stderr, "{}", app.help());
      return exit_bad_input;
    }
    return saw_bad_record() ? exit_bad_input : 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_input;
  } catch (const Error& error) {
    fmt::print(stderr, "argmine: error: {}\n", error.what());
    return error.kind() == Error::Kind::bad_input ? exit_bad_input : exit_failure;
  } catch (const std::exception& error) {
    // libtorch puts a stack trace after the first line.
    const std::string_view message = error.what();
    fmt::print(stderr, "argmine: error: {}\n", message.substr(0, message.find('\n')));
    return exit_failure;
  }
}

}  // namespace
}  // namespace argmine::cli

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  return argmine::cli::run(argc, argv);
}
