// `argmine serve`
#include "command.h"
#include "server/server.h"

namespace argmine::cli {
namespace {

const Verb serve_verb("serve", [](CLI::App& command) {
  const auto settings = std::make_shared<server::Settings>();
  command.description("Serve the web page and the HTTP API");
  command.footer("Example: argmine serve --port 8080");
  command.add_option("--host", settings->host, "The address to listen on; the default is this machine alone")
      ->capture_default_str();
  command.add_option("--port", settings->port, "0 takes a free one")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  command.add_option("--allow-host", settings->allowed_hosts,
                     "Another name by which clients may call the server");
  command.add_option("--queue", settings->queue, "Requests held at once; more get 429")
      ->check(CLI::Range(1, 1024))
      ->capture_default_str();
  command.add_option("--max-request-mb", settings->request_megabytes, "A larger request gets 413")
      ->check(CLI::Range(1, 1024))
      ->capture_default_str();
  command.add_option("--model", settings->models,
                     "lite or base for every task, or a model's folder for its own task; may be repeated");
  add_run_flags(command, settings->options);
  command.callback([settings] { server::serve(*settings); });
});

}  // namespace
}  // namespace argmine::cli
