#include "report/html/pieces.h"

#include <fmt/format.h>

#include "formats/json_lines.h"
#include "report/confidence.h"
#include "report/escape.h"
#include "report/html/marked_text.h"
#include "report/user_fields.h"

namespace argmine::report {

std::string view_header(const std::string& title, const std::string& lead, const std::string& fields) {
  std::string own;
  for (const UserField& field : fields_in(fields))
    own += fmt::format("<span><b>{}:</b> {}</span> ", markup_text(field.name), markup_text(field.value));
  return fmt::format(
      "<header class=\"top\">\n<h1>{}</h1>\n<p class=\"lead\">{}</p>\n{}<p "
      "class=\"caveat\">{}</p>\n</header>\n",
      markup_text(title), markup_text(lead), own.empty() ? "" : "<p class=\"fields\">" + own + "</p>\n",
      aid_not_grade);
}

std::string tag(std::string_view words) {
  return words.empty() ? "" : fmt::format("<span class=\"tag\">{}</span> ", markup_text(words));
}

std::string note_box(const std::string& note) {
  return note.empty() ? ""
                      : fmt::format("<div class=\"note\"><b>Your note:</b> {}</div>\n", markup_text(note));
}

Json paragraphs_json(const std::string& text) {
  Json spans = Json::array();
  const MarkedText marked(text);
  for (const Span span : marked.paragraphs()) spans.push_back({span.start, span.end});
  return spans;
}

std::string saved_data(Json records, Json layouts) {
  // A report is sent on, and a model's path would tell of the sender's folders.
  for (Json& record : records) {
    if (record["model"].get<std::string>().find('/') != std::string::npos) record["model"] = "own";
  }
  std::string inert;
  for (const char c : formats::json_line({{"records", std::move(records)}, {"layouts", std::move(layouts)}}))
    inert += c == '<' ? "\\u003c" : c == '&' ? "\\u0026" : std::string(1, c);
  return "<template class=\"saved\">" + inert + "</template>\n";
}

}  // namespace argmine::report
