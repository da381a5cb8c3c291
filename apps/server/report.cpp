// What the web page asks for.
#include <algorithm>
#include <sstream>

#include "formats/documents/documents.h"
#include "formats/json_fields.h"
#include "formats/reviews/pairs_json.h"
#include "formats/reviews/saved_threads.h"
#include "formats/trees/tree_json.h"
#include "formats/trees/unit_text.h"
#include "server/downloads.h"
#include "server/form.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/interrupt.h"

namespace argmine::server {
namespace {

using report::ShownText;

std::vector<Thread> threads_of(const PairMiner& pairs, const Form& form, const std::string& kind) {
  const std::string other = kind == "pair" ? "rebuttal" : kind;
  const bool needs_review = kind == "pair" || kind == "draft";
  const std::size_t limit = form.limit();
  std::vector<Thread> threads = ThreadMiner(pairs).mine(
      formats::thread_kind_named(kind),
      needs_review || form.has("review") ? form.documents("review") : std::vector<Document>(),
      form.has(other) ? std::optional(form.document(other)) : std::nullopt);
  for (Thread& thread : threads) thread.limit = limit;
  return threads;
}

ShownText both_trees(const TreeParser& parser, const TextInput& input) {
  TextTrees trees = parser.parse_both(input);
  return {std::move(trees.argument), std::move(trees.discourse)};
}

std::vector<ShownText> essays_of(const TreeParser& parser, const std::vector<Document>& documents) {
  std::vector<ShownText> texts;
  for (const Document& document : documents) {
    formats::require_prose(document);
    for (const std::string& notice : document.notices) Notices::add(notice);
    const std::string id = fs::path(document.name).stem().string();
    texts.push_back(at_place(document.name, [&] { return both_trees(parser, {id, document.text}); }));
  }
  return texts;
}

// A bad row gets a notice and the others go on, unless none is sound.
template <typename Analyse>
auto each_row(const Form& form, formats::TableReader::Holds holds, const Analyse& analyse) {
  const formats::ColumnNames columns{form.value("id_column"), form.value("review_column"),
                                     form.value("rebuttal_column"), form.value("text_column")};
  std::vector<decltype(analyse(Json(), ""))> results;
  std::string fault = "the table has no rows under its header";
  std::size_t number = 0;
  for (const Upload& file : form.files("table")) {
    const formats::NextRecord next = formats::records_in(file.name, file.bytes, holds, columns,
                                                         form.value("encoding"), {.on_notice = Notices::add});
    while (true) {
      check_interrupt();
      try {
        const std::optional<formats::JsonRecord> row = next();
        if (!row) break;
        const std::string id = std::to_string(++number);
        results.push_back(at_place(row->place, [&] { return analyse(row->value, id); }));
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::bad_input) throw;
        fault = error.what();
        Notices::add("not analysed: " + fault);
      }
    }
  }
  if (results.empty()) throw bad_input("{}", fault);
  return results;
}

Json collection_answer(Models& models, const Form& form) {
  const std::string task = form.value("task");
  if (task == "pairs") {
    return view_and_files(
        each_row(form, formats::TableReader::Holds::reviews, [&](const Json& row, const std::string& id) {
          Exchange exchange = formats::from_pairs_json(row).exchange();
          if (exchange.id.empty()) exchange.id = id;
          return Thread{.reviews = {models.pairs().mine(exchange)}};
        }));
  }
  if (task != "tree" && task != "discourse")
    throw bad_input("the field 'task' must be pairs, tree or discourse");
  return view_and_files(
      each_row(form, formats::TableReader::Holds::texts, [&](const Json& row, const std::string& id) {
        TextInput input = formats::text_input_from(row);
        if (input.id.empty()) input.id = id;
        return task == "tree" ? both_trees(models.tree(), input)
                              : ShownText{std::nullopt, models.discourse().parse(input)};
      }));
}

void add_saved_tree(const Json& record, std::vector<ShownText>& texts) {
  if (find_member(record, "nodes") == nullptr) {
    formats::list_left_out(texts.emplace_back().argument.emplace(formats::argument_tree_from(record)));
    return;
  }
  DiscourseTree tree = formats::discourse_tree_from(record);
  const auto same = std::ranges::find_if(texts, [&](const ShownText& text) {
    return text.argument && !text.discourse && text.argument->text == tree.text;
  });
  (same == texts.end() ? texts.emplace_back() : *same).discourse = std::move(tree);
}

// No model runs, so corrections stay.
Json saved_answer(const Form& form) {
  std::vector<Thread> threads;
  std::vector<ShownText> texts;
  for (const Upload& file : form.files("saved")) {
    const formats::NextRecord next =
        formats::json_records({std::make_unique<std::istringstream>(file.bytes), file.name});
    formats::for_each_saved_thread(
        [&] {
          std::optional<formats::JsonRecord> record = next();
          for (; record && !formats::is_of_pairs(record->value); record = next())
            at_place(record->place, [&] { add_saved_tree(record->value, texts); });
          return record;
        },
        [&](Thread thread) { threads.push_back(std::move(thread)); });
  }
  if (threads.empty() == texts.empty())
    throw bad_input(
        "{}", texts.empty() ? "the file has no results" : "open results for reviews and for essays apart");
  return texts.empty() ? view_and_files(threads) : view_and_files(texts);
}

}  // namespace

std::string answer_form(Models& models, const std::vector<Upload>& uploads) {
  Notices notices;
  const Form form(uploads);
  const std::string kind = form.kind();
  Json answer = kind == "saved"        ? saved_answer(form)
                : kind == "collection" ? collection_answer(models, form)
                : kind == "essays"     ? view_and_files(essays_of(models.tree(), form.documents("text")))
                                       : view_and_files(threads_of(models.pairs(), form, kind));
  answer["notices"] = notices.take();
  return formats::json_line(answer);
}

}  // namespace argmine::server
