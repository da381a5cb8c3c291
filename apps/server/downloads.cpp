#include "server/downloads.h"

#include <algorithm>

#include "formats/json_lines.h"
#include "formats/trees/tree_json.h"
#include "report/html/page.h"
#include "report/thread_formats.h"
#include "report/tree_formats.h"
#include "server/api.h"
#include "support/interrupt.h"

namespace argmine::server {
namespace {

// The HTML report is the page's `view` in a file, so that is not drawn again.
template <typename Item>
void add_file(Json& files, const report::Format<Item>& format, const std::string& stem,
              const std::vector<Item>& items, const report::View& view) {
  check_interrupt();
  const bool html = format.name == "html";
  const std::string content = html ? report::html_report(view) : format.write(std::span(items));
  Json file = {{"format", format.name}, {"label", format.label}, {"name", stem + format.extension}};
  if (format.is_binary()) file["base64"] = true;
  file["content"] = format.is_binary() ? base64_of(content) : content;
  files.insert(html ? files.begin() : files.end(), std::move(file));
}

}  // namespace

Json view_and_files(const std::vector<Thread>& threads) {
  const report::View view = report::view_of(threads);
  Json files = Json::array();
  for (const report::ThreadFormat& format : report::thread_formats()) {
    const bool reply = format.name == "skeleton" || format.name == "docx" || format.name == "latex";
    add_file(files, format,
             reply                        ? "reply"
             : format.name == "documents" ? "reviews"
                                          : "pairs",
             threads, view);
  }
  return {{"view", view.html}, {"files", std::move(files)}};
}

Json view_and_files(const std::vector<report::ShownText>& texts) {
  const report::View view = report::view_of(texts);
  Json files = Json::array();
  // The page sends these back with its corrections, so that the new files have them too.
  std::string discourse;
  for (const report::ShownText& text : texts) {
    if (text.discourse) discourse += formats::json_line(formats::to_json(*text.discourse));
  }
  for (const report::TreeFormat& format : report::tree_formats()) {
    const auto fits = [&](const report::ShownText& text) {
      return format.holds(text) || (text.discourse && format.holds_discourse);
    };
    if ((texts.size() > 1 && !format.holds_many) || !std::ranges::all_of(texts, fits)) continue;
    const std::string stem = format.name == "feedback" || format.name == "docx" ? "feedback"
                             : format.name == "documents"                       ? "texts"
                             : format.holds_arguments && texts.front().argument ? "tree"
                                                                                : "discourse";
    add_file<report::ShownText>(files, format, stem, texts, view);
  }
  return {{"view", view.html}, {"files", std::move(files)}, {"discourse", discourse}};
}

}  // namespace argmine::server
