#include "server/form.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "support/errors.h"

namespace argmine::server {

std::string Form::kind() const {
  static const std::map<std::string, std::vector<std::string>> fields = {
      {"pair", {"review", "rebuttal", "limit"}},
      {"draft", {"review", "draft", "limit"}},
      {"letter", {"letter", "review", "limit"}},
      {"forum", {"forum", "limit"}},
      {"essays", {"text"}},
      {"collection", {"table", "task", "id_column", "review_column", "rebuttal_column", "text_column"}},
      {"saved", {"saved"}}};
  const auto known = fields.find(value("kind"));
  if (known == fields.end())
    throw bad_input("the field 'kind' must be pair, draft, letter, forum, essays, collection or saved");
  for (const Upload& upload : uploads_) {
    if (upload.field != "kind" && upload.field != "encoding" &&
        std::ranges::count(known->second, upload.field) == 0)
      throw bad_input("a form of the kind '{}' has no field '{}'", known->first, upload.field);
  }
  return known->first;
}

bool Form::has(const std::string& field) const {
  return std::ranges::count(uploads_, field, &Upload::field) > 0;
}

std::string Form::value(const std::string& field) const {
  const auto given = std::ranges::find(uploads_, field, &Upload::field);
  return given == uploads_.end() ? "" : given->bytes;
}

std::size_t Form::limit() const {
  const std::string digits = value("limit");
  std::size_t limit = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), limit);
  if (!digits.empty() && (error != std::errc() || *end != '\0'))
    throw bad_input("the limit must be a whole number of characters");
  return limit;
}

std::vector<Upload> Form::files(const std::string& field) const {
  std::vector<Upload> found;
  for (const Upload& upload : uploads_) {
    if (upload.field == field)
      found.push_back({field, upload.name.empty() ? "the " + field : upload.name, upload.bytes});
  }
  if (found.empty()) throw bad_input("the {} is missing", field);
  return found;
}

std::vector<Document> Form::documents(const std::string& field) const {
  std::vector<Document> found;
  for (const Upload& file : files(field))
    found.push_back(Document::from_bytes(file.name, file.bytes, value("encoding")));
  return found;
}

Document Form::document(const std::string& field) const {
  std::vector<Document> found = documents(field);
  if (found.size() > 1) throw bad_input("there can be only one {}, and {} were sent", field, found.size());
  return std::move(found.front());
}

}  // namespace argmine::server
