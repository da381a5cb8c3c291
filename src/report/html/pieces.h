#pragma once

#include <string>

#include "support/json.h"

// What both kinds of view are put together from. Every argument is plain text.
namespace argmine::report {

// A view's heading, with the note that it is no grade, and the user's own fields.
std::string view_header(const std::string& title, const std::string& lead, const std::string& fields = "");

// These two are empty for no words.
std::string tag(std::string_view words);
std::string note_box(const std::string& note);

// Where a text's paragraphs start and end.
Json paragraphs_json(const std::string& text);
// The results inside their article, for web/corrections.js to change and save. `layouts` has what it needs
// to draw each again.
std::string saved_data(Json records, Json layouts);

}  // namespace argmine::report
