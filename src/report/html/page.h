#pragma once

#include <span>
#include <string>
#include <string_view>

#include "argmine/thread.h"
#include "report/shown_text.h"

// A view is a piece of HTML that needs web/view.css, and can be read without scripts. A report wraps one in a
// file; the server's page puts the same one on the screen. After a correction, the scripts in web/ draw its
// `data-live` parts again, and a browser test holds them to what is written here.
namespace argmine::report {

struct View {
  std::string title;  // plain text
  std::string html;
};

// More than one thread or text gets an index on top.
View view_of(std::span<const Thread> threads);
View view_of(std::span<const ShownText> texts);

// One file that works offline, and whose policy forbids it any request.
std::string html_report(const View& view);

std::string_view view_css();
std::string_view view_js();

}  // namespace argmine::report
