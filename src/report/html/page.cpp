#include "report/html/page.h"

#include <fmt/format.h>

#include <sstream>

#include "report/escape.h"
#include "report_files.h"
#include "support/shipped.h"

namespace argmine::report {

std::string_view view_css() { return report_files::view_css; }

// The modules become one script, since a report is one file. Each name is declared in only one of them.
std::string_view view_js() {
  static const std::string script = [] {
    using namespace report_files;
    std::string all = "(() => {\n";
    for (const std::string_view source :
         {dom_js, wording_js, links_js, formulas_js, typeset_js, paragraphs_js, standings_js, ledger_view_js,
          pair_view_js, pair_edits_js, dialog_js, pair_dialogs_js, tree_structure_js, tree_view_js,
          tree_edits_js, tree_dialogs_js, class_table_js, corrections_js}) {
      std::istringstream lines{std::string(source)};
      bool importing = false;
      for (std::string line; std::getline(lines, line);) {
        importing = importing || line.starts_with("import ");
        if (!importing) all += line.substr(line.starts_with("export ") ? 7 : 0) + "\n";
        importing = importing && !line.ends_with(';');
      }
    }
    return all + "})();\n";
  }();
  return script;
}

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
