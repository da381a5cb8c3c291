#pragma once

#include <string>
#include <vector>

#include "server/models.h"

// What the routes answer, apart from HTTP. Bad input throws an Error.
namespace argmine::server {

// POST /v1/pairs, /v1/tree and /v1/discourse: a line of JSON for each input line in the body.
std::string answer_lines(Models& models, const std::string& task, const std::string& body);

// A field of a form: pasted text, or a file.
struct Upload {
  std::string field;
  std::string name;  // only ever shown, never opened
  std::string bytes;
};

// POST /v1/report: the view, and a file in every format. They come at once since the server keeps nothing.
std::string answer_form(Models& models, const std::vector<Upload>& uploads);

// JSON cannot hold a binary file as it is.
std::string base64_of(const std::string& bytes);

// GET /examples.json: what the page's "Try an example" fills in.
std::string examples_json();

}  // namespace argmine::server
