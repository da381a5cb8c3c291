#include "formats/trees/tree_files.h"

#include <fmt/ranges.h>

#include <iostream>
#include <sstream>

#include "formats/documents/documents.h"
#include "formats/json_fields.h"
#include "formats/records.h"
#include "formats/reviews/saved_threads.h"
#include "formats/trees/microtext_xml.h"
#include "formats/trees/rs3.h"
#include "formats/trees/tree_json.h"
#include "formats/trees/unit_text.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/progress.h"
#include "text/decode.h"
#include "text/pattern.h"
#include "text/prose.h"

namespace argmine::formats {
namespace {

enum class Format { text, json, microtext, rs3, brat };

// One record: `json` for Format::json, else the whole of a file in `content`.
struct Record {
  Format format = Format::text;
  std::string content;
  Json json;
  fs::path path;
  std::string fallback_id;
  std::string place = display_name(path);
};

using UseRecord = std::function<void(Record&)>;

template <typename Work>
void guarded(const ReadSettings& settings, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    if (!settings.on_bad_record || error.kind() != Error::Kind::bad_input) throw;
    settings.on_bad_record(error);
  }
}

// Markup under another name, or in a pipe, must not pass for an essay, even under a title or a comment.
Format format_of(const fs::path& path, std::string_view content) {
  static const text::Pattern xml(R"(\A\s*<\?xml|(?m)^[ \t]*<(?:arggraph|rst)[\s>])");
  static const text::Pattern rst(R"(<rst[\s>])");
  const std::string extension = extension_of(path);
  if (extension == ".ann") return Format::brat;
  if (extension == ".rs3" || extension == ".rs4") return Format::rs3;
  const std::u32string whole = text::to_utf32(content);
  const std::u32string_view trimmed = text::slice(whole, text::trim(whole, {0, whole.size()}));
  const std::u32string_view start = trimmed.substr(0, 2000);
  if (extension == ".xml" || (xml.find(start) && (trimmed.starts_with(U'<') || trimmed.ends_with(U'>'))))
    return rst.find(start) ? Format::rs3 : Format::microtext;
  return text::looks_like_json(content) ? Format::json : Format::text;
}

std::string name_of(const fs::path& path) {
  return path == "-" ? "text" : text::showable(path.stem().string());
}

void read_records(const fs::path& path, const NextRecord& next, const ReadSettings& settings,
                  const UseRecord& use) {
  std::size_t count = 0;
  for (bool more = true; more;) {
    guarded(settings, [&] {
      ++count;
      std::optional<JsonRecord> line = next();
      more = line.has_value();
      if (!more) return;
      Record record{
          Format::json, "", std::move(line->value), path, fmt::format("{}-{}", name_of(path), count),
          line->place};
      at_place(line->place, [&] { use(record); });
    });
  }
  if (count == 1) throw bad_input("{}: the file has no records", display_name(path));
}

void read_file(const fs::path& path, const ReadSettings& settings, const UseRecord& use) {
  const std::string extension = extension_of(path);
  if (extension == ".json" || extension == ".jsonl" || extension == ".ndjson" ||
      TableReader::is_table(path) || (path == "-" && std::cin.peek() == '{')) {
    read_records(
        path,
        open_records(path, TableReader::Holds::texts, settings.columns, settings.encoding, settings.options),
        settings, use);
    return;
  }
  Document document = read_document(path, settings.encoding);
  for (const std::string& notice : document.notices) notify(settings.options, notice);
  const Format format = format_of(path, document.text);
  if (format == Format::text && text::kind_of_data(document.text) == "a table") {
    const TableReader table(document.name, std::make_unique<std::istringstream>(document.text),
                            TableReader::Holds::texts, settings.columns, "utf-8");
    read_records(path, table_records(table, settings.options), settings, use);
    return;
  }
  if (format == Format::text) require_prose(document);
  Record record{
      .format = format, .content = std::move(document.text), .path = path, .fallback_id = name_of(path)};
  if (record.format == Format::json) {
    read_records(path, json_records({std::make_unique<std::istringstream>(record.content), record.place}),
                 settings, use);
  } else {
    at_place(display_name(path), [&] { use(record); });
  }
}

void for_each_record(const fs::path& path, const std::vector<std::string_view>& extensions,
                     const ReadSettings& settings, const UseRecord& use) {
  guarded(settings, [&] {
    std::error_code ignored;
    const std::vector<fs::path> files =
        fs::is_directory(path, ignored) ? files_under(path, extensions) : std::vector{path};
    if (files.empty())
      throw bad_input("{}: the folder has no file that ends in {}", path.string(),
                      fmt::join(extensions, ", "));
    for (const fs::path& file : files) guarded(settings, [&] { read_file(file, settings, use); });
  });
}

ArgumentTree read_brat(const Record& record, const ReadSettings& settings, Misfits& misfits) {
  const fs::path usual = fs::path(record.path).replace_extension(".txt");
  const fs::path capitals = fs::path(record.path).replace_extension(".TXT");
  std::error_code ignored;
  const bool in_capitals = !fs::exists(usual, ignored) && fs::exists(capitals, ignored);
  return parse_brat(record.content, text::read_text(in_capitals ? capitals : usual, settings.encoding),
                    settings.labels, misfits);
}

void report_misfits(const fs::path& path, const Misfits& misfits, const Options& options) {
  if (misfits.empty()) return;
  std::vector<std::string> counts;
  for (const auto& [cause, count] : misfits) counts.push_back(fmt::format("{}: {}", cause, count));
  notify(options, fmt::format("{}: left out what does not fit a tree ({})", display_name(path),
                              fmt::join(counts, "; ")));
}

AnyTree tree_of(Record& record, const ReadSettings& settings, Misfits& misfits) {
  switch (record.format) {
    case Format::json:
      if (is_of_pairs(record.json))
        throw bad_input("this is a review and no tree; convert results for pairs from files of their own");
      if (find_member(record.json, "nodes") != nullptr) return discourse_tree_from(record.json);
      return argument_tree_from(record.json);
    case Format::microtext:
      return parse_microtext(std::move(record.content), settings.language).tree;
    case Format::rs3:
      return parse_rs3(std::move(record.content));
    case Format::brat:
      return read_brat(record, settings, misfits);
    case Format::text:
      break;
  }
  throw bad_input("this is not a tree in JSON, brat (.ann), Microtexts XML, rs3 or rs4");
}

TextInput text_of(Record& record, const ReadSettings& settings, Misfits& misfits) {
  if (record.format == Format::text) return {.text = std::move(record.content)};
  if (record.format == Format::json) {
    if (const Json* units = find_member(record.json, "units");
        units != nullptr && std::ranges::any_of(*units, [](const Json& unit) {
          return unit.contains("corrected") || unit.contains("user_note");
        }))
      notify(settings.options, fmt::format("{}: {}", record.place, corrections_not_kept));
    return text_input_from(record.json);
  }
  if (record.format == Format::microtext) return parse_microtext_units(record.content, settings.language);
  return std::visit([](const auto& tree) { return input_of(tree); }, tree_of(record, settings, misfits));
}

template <typename Tree>
std::vector<Tree> read_all(const fs::path& path, const ReadSettings& settings, std::string_view wrong_kind) {
  std::vector<Tree> trees;
  for_each_tree(path, settings, [&](AnyTree tree) {
    if (!std::holds_alternative<Tree>(tree)) throw bad_input("{}", wrong_kind);
    trees.push_back(std::get<Tree>(std::move(tree)));
  });
  return trees;
}

}  // namespace

void for_each_text(const fs::path& path, const ReadSettings& settings,
                   const std::function<void(TextInput, const std::string&)>& use) {
  Misfits misfits;
  for_each_record(path, {".txt", ".md", ".docx", ".tex", ".pdf", ".json", ".jsonl", ".xml", ".rs3", ".rs4"},
                  settings, [&](Record& record) {
                    TextInput input = text_of(record, settings, misfits);
                    if (input.id.empty()) input.id = record.fallback_id;
                    if (!settings.language.empty()) input.language = settings.language;
                    use(std::move(input), record.place);
                  });
  report_misfits(path, misfits, settings.options);
}

void for_each_tree(const fs::path& path, const ReadSettings& settings,
                   const std::function<void(AnyTree)>& use) {
  Misfits misfits;
  for_each_record(path, {".json", ".jsonl", ".xml", ".ann", ".rs3", ".rs4"}, settings, [&](Record& record) {
    AnyTree tree = tree_of(record, settings, misfits);
    std::string& id = std::visit([](auto& held) -> std::string& { return held.id; }, tree);
    if (id.empty()) id = record.fallback_id;
    if (auto* argument = std::get_if<ArgumentTree>(&tree)) list_left_out(*argument);
    use(std::move(tree));
  });
  report_misfits(path, misfits, settings.options);
}

std::vector<ArgumentTree> read_argument_trees(const fs::path& path, const ReadSettings& settings) {
  return read_all<ArgumentTree>(path, settings, "this is a discourse tree, and an argument tree is needed");
}

std::vector<DiscourseTree> read_discourse_trees(const fs::path& path, const ReadSettings& settings) {
  return read_all<DiscourseTree>(path, settings, "this is an argument tree, and a discourse tree is needed");
}

std::vector<LabelledEssay> read_essays(const fs::path& path, const ReadSettings& settings) {
  std::vector<LabelledEssay> essays;
  Misfits misfits;
  for_each_record(path, {".json", ".jsonl", ".xml", ".ann"}, settings, [&](Record& record) {
    if (record.format == Format::json && find_member(record.json, "spans") != nullptr) {
      essays.push_back(essay_from(record.json));
    } else if (AnyTree tree = tree_of(record, settings, misfits); tree.index() == 0) {
      essays.push_back(essay_of(std::get<ArgumentTree>(tree)));
    } else {
      throw bad_input("this is a discourse tree, and a labelled essay is needed");
    }
    if (essays.back().id.empty()) essays.back().id = record.fallback_id;
  });
  report_misfits(path, misfits, settings.options);
  return essays;
}

bool holds_spans(const fs::path& path, const std::string& encoding) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    const std::vector<fs::path> files = files_under(path, {".json", ".jsonl"});
    return !files.empty() && holds_spans(files.front(), encoding);
  }
  if (!fs::is_regular_file(path, ignored) || !extension_of(path).starts_with(".json")) return false;
  try {
    const std::optional<JsonRecord> first = JsonLinesReader(LineReader(path, encoding)).next();
    return first && find_member(first->value, "spans") != nullptr;
  } catch (const Error&) {
    return false;  // Reading the file will name the fault.
  }
}

}  // namespace argmine::formats
