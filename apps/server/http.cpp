// The routes, and everything else that speaks HTTP.

// The default of 5 drops connections when many clients come at once.
#define CPPHTTPLIB_LISTEN_BACKLOG 256
#include <httplib.h>
#include <semaphore.h>

#include <atomic>
#include <csignal>

#include "formats/json_lines.h"
#include "page_files.h"
#include "report/html/page.h"
#include "server/api.h"
#include "server/guard.h"
#include "server/work_queue.h"
#include "support/errors.h"
#include "support/interrupt.h"
#include "support/shipped.h"

namespace argmine::server {
namespace {

using httplib::ContentReader;
using httplib::Request;
using httplib::Response;

constexpr auto json_type = "application/json";

void refuse(Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(formats::json_line({{"error", message}}), json_type);
}

// One of the bounded places for requests, held from before the body is read until the answer is made.
class Place {
 public:
  Place(std::atomic<std::size_t>& taken, std::size_t places) : taken_(taken), granted_(++taken <= places) {}
  Place(const Place&) = delete;
  Place& operator=(const Place&) = delete;
  ~Place() { release(); }

  bool granted() const { return granted_; }
  void release() {
    if (std::exchange(held_, false)) --taken_;
  }

 private:
  std::atomic<std::size_t>& taken_;
  bool granted_;
  bool held_ = true;
};

// Reads a form's fields, or a plain body as one upload with no field. Without `keep` it only drains the body,
// since a client that is still sending would not see the refusal.
bool read_body(const Request& request, const ContentReader& read, bool keep, std::vector<Upload>& uploads) {
  const auto take = [&](const char* bytes, std::size_t size) {
    if (keep) uploads.back().bytes.append(bytes, size);
    return true;
  };
  if (!request.is_multipart_form_data()) {
    uploads.emplace_back();
    return read(take);
  }
  return read(
      [&](const httplib::FormData& part) {
        if (keep) uploads.push_back({part.name, part.filename});
        return true;
      },
      take);
}

class Routes {
 public:
  Routes(const Settings& settings, httplib::Server& server)
      : settings_(settings), server_(server), models_(settings), queue_(settings.options.threads) {
    guard();
    add_file("/", page_files::index_html, "text/html; charset=utf-8");
    add_file("/app.css", page_files::app_css, "text/css; charset=utf-8");
    add_file("/app.js", page_files::app_js, "text/javascript; charset=utf-8");
    add_file("/view.css", report::view_css(), "text/css; charset=utf-8");
    add_file("/view.js", report::view_js(), "text/javascript; charset=utf-8");
    add_file("/icon.svg", page_files::icon_svg, "image/svg+xml");
    add_file("/openapi.json", page_files::openapi_json, json_type);
    add_file("/examples.json", examples_json(), json_type);
    add_file("/healthz", formats::json_line({{"status", "ok"}, {"version", version()}}), json_type);
    for (const std::string task : {"pairs", "tree", "discourse", "report"}) {
      server_.Post("/v1/" + task,
                   [this, task](const Request& request, Response& response, const ContentReader& read) {
                     analyse(task, request, response, read);
                   });
      server_.Get("/v1/" + task, [](const Request&, Response& response) {
        response.set_header("Allow", "POST");
        refuse(response, 405, "this route takes POST");
      });
    }
  }

 private:
  void guard() {
    server_.set_default_headers(
        {{"Cache-Control", "no-store"},
         {"X-Content-Type-Options", "nosniff"},
         {"Content-Security-Policy",
          "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}});
    server_.set_payload_max_length(settings_.request_megabytes * 1'000'000);
    server_.set_pre_routing_handler([this](const Request& request, Response& response) {
      const std::string reason =
          refusal_of(settings_, request.get_header_value("Host"), request.get_header_value("Origin"));
      if (!reason.empty()) refuse(response, 403, reason);
      return reason.empty() ? httplib::Server::HandlerResponse::Unhandled
                            : httplib::Server::HandlerResponse::Handled;
    });
    server_.set_error_handler([this](const Request&, Response& response) {
      if (!response.body.empty()) return;
      refuse(response, response.status,
             response.status == 404 ? "no such route; /openapi.json lists them"
             : response.status == 413
                 ? fmt::format("the request is larger than the limit of {} MB", settings_.request_megabytes)
                 : fmt::format("the request cannot be read: {}", httplib::status_message(response.status)));
    });
  }

  void add_file(const std::string& path, std::string_view bytes, const char* type) {
    server_.Get(path, [content = std::string(bytes), type](const Request&, Response& response) {
      response.set_content(content, type);
    });
  }

  void analyse(const std::string& task, const Request& request, Response& response,
               const ContentReader& read) {
    Place place(taken_, settings_.queue);
    if (!place.granted()) place.release();
    std::vector<Upload> uploads;
    if (!read_body(request, read, place.granted(), uploads)) {
      if (response.status < 400) response.status = 400;
      return;
    }
    if (!place.granted()) {
      response.set_header("Retry-After", "1");
      refuse(response, 429,
             fmt::format("the server already holds {} requests; try again shortly", settings_.queue));
      return;
    }
    try {
      const bool form = task == "report";
      if (form != request.is_multipart_form_data())
        throw bad_input("this route takes {}", form ? "multipart/form-data" : "JSON, not a form");
      std::string answer;
      std::size_t bytes = 0;
      for (const Upload& upload : uploads) bytes += upload.bytes.size();
      queue_.run(
          [&] {
            answer = form ? answer_form(models_, uploads) : answer_lines(models_, task, uploads[0].bytes);
          },
          bytes, request.is_connection_closed);
      const bool one_line = answer.find('\n') + 1 == answer.size();
      response.set_content(std::move(answer), one_line ? json_type : "application/x-ndjson");
    } catch (const Interrupted&) {
      refuse(response, 400, "the client closed the connection");
    } catch (const std::exception& thrown) {
      const Error error = as_error(thrown);
      const Error::Kind kind = error.kind();
      refuse(response,
             kind == Error::Kind::bad_input     ? 400
             : kind == Error::Kind::unavailable ? 503
                                                : 500,
             error.what());
    }
  }

  const Settings& settings_;
  httplib::Server& server_;
  Models models_;
  WorkQueue queue_;
  std::atomic<std::size_t> taken_ = 0;
};

// Posting to a semaphore is one of the few things that a signal handler may do.
sem_t stop_asked;

void on_first_signal(int number) {
  struct sigaction action{};
  action.sa_handler = [](int) { sem_post(&stop_asked); };
  action.sa_flags = SA_RESETHAND | SA_RESTART;  // A second signal ends the program at once.
  sigaction(number, &action, nullptr);
}

int bind_port(httplib::Server& server, const Settings& settings) {
  // httplib's own choice, SO_REUSEPORT, would let a second server on the port take half of the requests.
  server.set_socket_options(
      [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  const int port = settings.port == 0 ? server.bind_to_any_port(settings.host)
                   : server.bind_to_port(settings.host, settings.port) ? settings.port
                                                                       : -1;
  if (port < 0) {
    throw failure(
        "cannot listen on {} port {}: it is in use, or the address is not this machine's; try --port 0",
        settings.host, settings.port);
  }
  return port;
}

}  // namespace

std::string base64_of(const std::string& bytes) { return httplib::detail::base64_encode(bytes); }

void serve(const Settings& settings) {
  httplib::Server server;
  Routes routes(settings, server);
  // A connection holds a thread. The spare ones say 429 and serve the page while the queue is full.
  server.new_task_queue = [&] { return new httplib::ThreadPool(settings.queue + 32, 0, 1024); };
  server.set_tcp_nodelay(true).set_read_timeout(30).set_write_timeout(30);
  const int port = bind_port(server, settings);

  sem_init(&stop_asked, 0, 0);
  on_first_signal(SIGTERM);
  on_first_signal(SIGINT);
  std::thread stopper([&] {
    while (sem_wait(&stop_asked) != 0) {
    }
    server.wait_until_ready();
    server.stop();
  });
  const bool everywhere = settings.host == "0.0.0.0" || settings.host == "::";
  const std::string host = everywhere                                     ? "localhost"
                           : settings.host.find(':') != std::string::npos ? "[" + settings.host + "]"
                                                                          : settings.host;
  fmt::print("Open http://{}:{}/ in a browser. Ctrl-C stops the server.\n", host, port);
  std::fflush(stdout);
  if (!is_loopback(settings.host))
    fmt::print(stderr, "argmine: other machines can reach this server, and it has no passwords and no TLS\n");
  const bool sound = server.listen_after_bind();
  sem_post(&stop_asked);
  stopper.join();
  if (!sound) throw failure("the server could no longer accept connections");
}

}  // namespace argmine::server
