#pragma once

#include <string>
#include <vector>

#include "argmine/document.h"
#include "server/api.h"

namespace argmine::server {

// What the web page sent. It points into the uploads.
class Form {
 public:
  explicit Form(const std::vector<Upload>& uploads) : uploads_(uploads) {}

  // Also refuses a field that this kind of form would not read, so that no file is passed over in silence.
  std::string kind() const;

  bool has(const std::string& field) const;
  // Empty where it was not sent.
  std::string value(const std::string& field) const;
  // 0 for none.
  std::size_t limit() const;

  // These throw where there is none.
  std::vector<Upload> files(const std::string& field) const;
  std::vector<Document> documents(const std::string& field) const;
  Document document(const std::string& field) const;

 private:
  const std::vector<Upload>& uploads_;
};

}  // namespace argmine::server
