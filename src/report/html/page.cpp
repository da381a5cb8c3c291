#include "report/html/page.h"

#include <fmt/format.h>

#include "report/escape.h"
#include "report_files.h"
#include "support/shipped.h"

namespace argmine::report {

std::string_view view_css() { return report_files::view_css; }
std::string_view view_js() { return report_files::view_js; }

std::string html_report(const View& view) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main>
{}</main>
<footer>Made with argmine {}</footer>
<script>
{}</script>
</body>
</html>
)",
                     markup_text(view.title), view_css(), view.html, version(), view_js());
}

}  // namespace argmine::report
