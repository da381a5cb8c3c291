#include "formats/tree_files.h"

#include <fmt/ranges.h>

#include <iostream>
#include <ranges>

#include "formats/documents/documents.h"
#include "formats/json_lines.h"
#include "formats/microtext_xml.h"
#include "formats/rs3.h"
#include "formats/tree_json.h"
#include "formats/unit_text.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/progress.h"
#include "text/decode.h"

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

Format format_of(const fs::path& path, std::string_view content) {
  const std::string extension = extension_of(path);
  if (extension == ".ann") return Format::brat;
  if (extension == ".rs3" || extension == ".rs4") return Format::rs3;
  content.remove_prefix(std::min(content.find_first_not_of(" \t\r\n"), content.size()));
  if (extension == ".xml" || content.starts_with("<?xml") || content.starts_with("<arggraph") ||
      content.starts_with("<rst>")) {
    return content.find("<rst>") != std::string_view::npos ? Format::rs3 : Format::microtext;
  }
  return content.starts_with("{\"") ? Format::json : Format::text;
}

std::string name_of(const fs::path& path) {
  return path == "-" ? "text" : text::decode(path.stem().string());
}

void read_json_lines(const fs::path& path, const ReadSettings& settings, const UseRecord& use) {
  JsonLinesReader reader(path);
  std::size_t count = 0;
  for (bool more = true; more;) {
    guarded(settings, [&] {
      ++count;
      std::optional<JsonRecord> line = reader.next();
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

// JSON Lines that gave no sign of it before they were read, such as a pipe's.
void read_json_text(const Record& file, const ReadSettings& settings, const UseRecord& use) {
  std::size_t number = 0;
  for (const auto part : std::views::split(file.content, '\n')) {
    const std::string_view line(part.begin(), part.end());
    ++number;
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    guarded(settings, [&] {
      const std::string place = fmt::format("{}:{}", display_name(file.path), number);
      at_place(place, [&] {
        Record record{
            Format::json, "", parse_json(line), file.path, fmt::format("{}-{}", file.fallback_id, number),
            place};
        use(record);
      });
    });
  }
}

void read_file(const fs::path& path, const ReadSettings& settings, const UseRecord& use) {
  const std::string extension = extension_of(path);
  if (extension == ".json" || extension == ".jsonl" || extension == ".ndjson" ||
      (path == "-" && std::cin.peek() == '{')) {
    read_json_lines(path, settings, use);
    return;
  }
  Document document = read_document(path);
  for (const std::string& notice : document.notices) notify(settings.options, notice);
  Record record{.content = std::move(document.text), .path = path, .fallback_id = name_of(path)};
  record.format = format_of(path, record.content);
  if (record.format == Format::json) {
    read_json_text(record, settings, use);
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
  return parse_brat(record.content, text::read_text(fs::path(record.path).replace_extension(".txt")),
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
  if (record.format == Format::json) return text_input_from(record.json);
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

}  // namespace argmine::formats
