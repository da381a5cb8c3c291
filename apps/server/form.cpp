// What the web page asks for.
#include <algorithm>
#include <map>

#include "argmine/thread.h"
#include "examples.h"
#include "formats/documents/documents.h"
#include "formats/json_lines.h"
#include "formats/reviews/pairs_json.h"
#include "report/html/page.h"
#include "report/thread_formats.h"
#include "report/tree_formats.h"
#include "server/api.h"
#include "support/errors.h"
#include "support/files.h"

namespace argmine::server {
namespace {

class Form {
 public:
  explicit Form(const std::vector<Upload>& uploads) : uploads_(uploads) {}

  // Also refuses a field that this kind of form would not read, so that no file is passed over in silence.
  std::string kind() const {
    static const std::map<std::string, std::vector<std::string>> fields = {{"pair", {"review", "rebuttal"}},
                                                                           {"draft", {"review", "draft"}},
                                                                           {"letter", {"letter", "review"}},
                                                                           {"forum", {"forum"}},
                                                                           {"essays", {"text"}}};
    const auto given = std::ranges::find(uploads_, "kind", &Upload::field);
    const auto known = fields.find(given == uploads_.end() ? "" : given->bytes);
    if (known == fields.end())
      throw bad_input("the field 'kind' must be pair, draft, letter, forum or essays");
    for (const Upload& upload : uploads_) {
      if (upload.field != "kind" && upload.field != "encoding" &&
          std::ranges::count(known->second, upload.field) == 0)
        throw bad_input("a form of the kind '{}' has no field '{}'", known->first, upload.field);
    }
    return known->first;
  }

  bool has(const std::string& field) const { return std::ranges::count(uploads_, field, &Upload::field) > 0; }

  std::vector<Document> some(const std::string& field) const {
    std::vector<Document> documents;
    for (const Upload& upload : uploads_) {
      if (upload.field != field) continue;
      const std::string name = upload.name.empty() ? "the " + field : upload.name;
      documents.push_back(Document::from_bytes(name, upload.bytes, encoding()));
    }
    if (documents.empty()) throw bad_input("the {} is missing", field);
    return documents;
  }

  Document one(const std::string& field) const {
    std::vector<Document> documents = some(field);
    if (documents.size() > 1)
      throw bad_input("there can be only one {}, and {} were sent", field, documents.size());
    return std::move(documents.front());
  }

 private:
  std::string encoding() const {
    const auto given = std::ranges::find(uploads_, "encoding", &Upload::field);
    return given == uploads_.end() ? "" : given->bytes;
  }

  const std::vector<Upload>& uploads_;
};

std::vector<Thread> mine(const PairMiner& pairs, const Form& form, const std::string& kind) {
  const std::string other = kind == "pair" ? "rebuttal" : kind;
  const bool needs_review = kind == "pair" || kind == "draft";
  return ThreadMiner(pairs).mine(
      formats::thread_kind_named(kind),
      needs_review || form.has("review") ? form.some("review") : std::vector<Document>(),
      form.has(other) ? std::optional(form.one(other)) : std::nullopt);
}

Json file(const std::string& format, const std::string& name, const std::string& content) {
  static const std::map<std::string, std::string> labels = {{"text", "Text"},
                                                            {"html", "Report (HTML)"},
                                                            {"markdown", "Markdown"},
                                                            {"csv", "CSV"},
                                                            {"json", "JSON"},
                                                            {"svg", "Picture (SVG)"},
                                                            {"dot", "DOT"},
                                                            {"xaif", "xAIF"},
                                                            {"xml", "Microtexts XML"},
                                                            {"argdown", "Argdown"},
                                                            {"skeleton", "Reply skeleton"}};
  const auto label = labels.find(format);
  return {{"format", format},
          {"label", label == labels.end() ? format : label->second},
          {"name", name},
          {"content", content}};
}

Json thread_answer(const std::vector<Thread>& threads) {
  const report::View view = report::view_of(threads);
  Json files = Json::array({file("html", "pairs.html", report::html_report(view))});
  for (const report::ThreadFormat& format : report::thread_formats()) {
    if (format.name == "html") continue;
    std::string content;
    for (const Thread& thread : threads) content += format.write(thread, &thread == threads.data());
    files.push_back(
        file(format.name, (format.name == "skeleton" ? "reply" : "pairs") + format.extension, content));
  }
  return {{"view", view.html}, {"files", std::move(files)}};
}

Json essay_answer(const TreeParser& parser, const std::vector<Document>& documents) {
  std::vector<report::ShownText> texts;
  for (const Document& document : documents) {
    formats::require_prose(document);
    for (const std::string& notice : document.notices) Notices::add(notice);
    const std::string id = fs::path(document.name).stem().string();
    TextTrees trees = at_place(document.name, [&] { return parser.parse_both({id, document.text}); });
    texts.push_back({std::move(trees.argument), std::move(trees.discourse)});
  }
  const report::View view = report::view_of(texts);
  Json files = Json::array({file("html", "tree.html", report::html_report(view))});
  for (const report::TreeFormat& format : report::tree_formats()) {
    if (format.name == "html" || (texts.size() > 1 && !format.holds_many)) continue;
    const bool argued = format.argument != nullptr;
    std::string content;
    for (const report::ShownText& text : texts) {
      const bool first = &text == texts.data();
      content += argued ? format.argument(*text.argument, first) : format.discourse(*text.discourse, first);
    }
    files.push_back(file(format.name, (argued ? "tree" : "discourse") + format.extension, content));
  }
  return {{"view", view.html}, {"files", std::move(files)}};
}

}  // namespace

std::string answer_form(Models& models, const std::vector<Upload>& uploads) {
  Notices notices;
  const Form form(uploads);
  const std::string kind = form.kind();
  Json answer = kind == "essays" ? essay_answer(models.tree(), form.some("text"))
                                 : thread_answer(mine(models.pairs(), form, kind));
  answer["notices"] = notices.take();
  return formats::json_line(answer);
}

std::string examples_json() {
  const auto both = [](std::string_view first, std::string_view second) {
    return fmt::format("Reviewer 1\n\n{}\nReviewer 2\n\n{}", first, second);
  };
  return formats::json_line(
      {{"pair", {{"review", examples::review_txt}, {"rebuttal", examples::rebuttal_txt}}},
       {"draft",
        {{"review", both(examples::review_1_txt, examples::review_2_txt)}, {"draft", examples::draft_txt}}},
       {"letter",
        {{"letter", examples::letter_txt},
         {"review", both(examples::reviewer_1_txt, examples::reviewer_2_txt)}}},
       {"forum", {{"forum", examples::forum_json}}},
       {"essays", {{"text", examples::essay_txt}}}});
}

}  // namespace argmine::server
