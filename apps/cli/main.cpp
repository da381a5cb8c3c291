#include <fmt/format.h>

#include "argmine/error.h"
#include "registry.h"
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

const Verb evaluate("evaluate", [](CLI::App& command) {
  command.description("Score a model, or a file of predictions, against gold labels")->require_subcommand(1);
  command.footer("Example: argmine evaluate pairs gold.jsonl --model lite");
});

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

int fail(const Error& error) {
  fmt::print(stderr, "argmine: error: {}\n", error.what());
  return error.kind() == Error::Kind::bad_input ? exit_bad_input : exit_failure;
}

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
    const std::string slip = error.get_exit_code() == 0 ? "" : misspelling(app);
    if (slip.empty()) return app.exit(error) == 0 ? 0 : exit_bad_input;
    fmt::print(stderr, "argmine: error: {}\n", slip);
    return exit_bad_input;
  } catch (const Error& error) {
    return fail(error);
  } catch (const RunEnded& ended) {
    return fail(ended.cause);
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
