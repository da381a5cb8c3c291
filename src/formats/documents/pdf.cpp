// PDF files, through Poppler's pdftotext. The bytes reach it in memory, so a review is never on disk.
#include <fcntl.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ranges>

#include "formats/documents/documents.h"
#include "support/errors.h"
#include "support/limits.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

constexpr std::chrono::seconds patience(60);

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) throw failure("cannot run pdftotext: {}", std::strerror(errno));
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  operator int() const { return number_; }

 private:
  int number_;
};

// Takes over `output`, so that the pipe ends when the program does.
pid_t start_pdftotext(int input, const Descriptor output, int complaints) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
  const std::array<const char*, 6> arguments = {"pdftotext", "-enc", "UTF-8", "-", "-", nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr,
                                 const_cast<char* const*>(arguments.data()), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) {
    throw bad_input(
        "reading a PDF needs the program pdftotext, which is not on PATH; install Poppler (the package "
        "poppler-utils or poppler), or save the file as text");
  }
  if (error != 0) throw failure("cannot run pdftotext: {}", std::strerror(error));
  return child;
}

// Returns why it stopped before the pipe's end, or nothing.
std::string drain(int pipe, std::string& bytes) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::array<char, 1 << 16> block{};
  while (bytes.size() <= limits::document_bytes) {
    if (std::chrono::steady_clock::now() > deadline)
      return fmt::format("pdftotext did not finish it in {} s", patience.count());
    if (pollfd waiting{pipe, POLLIN}; poll(&waiting, 1, 1000) <= 0) continue;
    const ssize_t count = read(pipe, block.data(), block.size());
    if (count == 0) return "";
    if (count > 0) bytes.append(block.data(), count);
  }
  return fmt::format("its text is larger than the limit of {} MB", limits::document_bytes / 1'000'000);
}

std::string run_pdftotext(std::string_view pdf) {
  const Descriptor input(memfd_create("pdf", MFD_CLOEXEC));
  const Descriptor complaints(memfd_create("complaints", MFD_CLOEXEC));
  if (pwrite(input, pdf.data(), pdf.size(), 0) != std::ssize(pdf))
    throw failure("cannot pass the file to pdftotext: {}", std::strerror(errno));
  std::array<int, 2> ends = {-1, -1};
  const Descriptor output(pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1);
  const pid_t child = start_pdftotext(input, Descriptor(ends[1]), complaints);

  std::string bytes;
  const std::string fault = drain(output, bytes);
  if (!fault.empty()) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (!fault.empty()) throw bad_input("{}", fault);
  if (status == 0) return bytes;
  std::string cause(200, ' ');
  cause.resize(std::max<ssize_t>(0, pread(complaints, cause.data(), cause.size(), 0)));
  std::erase_if(cause, [](unsigned char c) { return c != '\n' && (c < ' ' || c > '~'); });
  throw bad_input("a damaged or locked PDF: pdftotext cannot read it ({})",
                  cause.substr(0, cause.find('\n')));
}

// The page without a last line that holds only its number.
std::u32string_view page_body(std::u32string_view page) {
  page = text::slice(page, text::trim(page, {0, page.size()}));
  const std::size_t last_line = page.rfind(U'\n') + 1;
  if (page.size() - last_line > 3 || !std::ranges::all_of(page.substr(last_line), text::is_digit))
    return page;
  return text::slice(page, text::trim(page, {0, last_line}));
}

}  // namespace

Document read_pdf(std::string_view bytes) {
  std::u32string pages = text::to_utf32(text::decode(run_pdftotext(bytes), {}));
  if (pages.ends_with(U'\f')) pages.pop_back();
  std::u32string joined;
  std::vector<std::size_t> blank;
  std::size_t number = 0;
  for (const auto page : std::views::split(pages, U'\f')) {
    const std::u32string_view body = page_body({page.begin(), page.end()});
    ++number;
    if (std::ranges::none_of(body, text::is_letter)) {
      blank.push_back(number);
    } else {
      joined.append(body).append(U"\n");
    }
  }
  if (joined.empty())
    throw bad_input(
        "the PDF has no text, so it is probably a scan; run OCR on it, for example with OCRmyPDF");
  Document document{.text = text::to_utf8(joined)};
  if (!blank.empty())
    document.notices.push_back(
        fmt::format("these pages have no text, and may be scans: {}", fmt::join(blank, ", ")));
  return document;
}

}  // namespace argmine::formats
