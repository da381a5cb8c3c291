#pragma once

#include <string>
#include <string_view>

// Users' text stays text in whatever we write. Escaped, it is one line without control characters.
namespace argmine::report {

// What every kind of escaping starts from.
std::string one_line(std::string_view text);

// For HTML and XML, between tags or inside a quoted attribute.
std::string markup_text(std::string_view text);

// For Markdown, anywhere in a line, a table's cell included.
std::string markdown_text(std::string_view text);

// A quoted CSV cell. One that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_text(std::string_view text);

// The text, cut at a space to about `length` characters with " …" where it is longer.
std::string shortened(std::string_view text, std::size_t length);

}  // namespace argmine::report
