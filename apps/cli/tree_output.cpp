#include "tree_output.h"

#include <algorithm>

#include "support/errors.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine::cli {
namespace {

// brat needs the text beside its labels. A file of that name may be the user's only copy of something else.
void write_brat_text(fs::path path, const std::string& text) {
  path.replace_extension(".txt");
  if (!fs::exists(path)) {
    write_atomically(path, text);
  } else if (text::read_text(path) != text) {
    throw bad_input("{}: brat needs the text under this name, but the file holds another; choose another -o",
                    path.string());
  }
}

}  // namespace

void TreeOutput::add_flags(CLI::App& command, Kinds kinds) {
  std::vector<std::string> names;
  for (const report::TreeFormat& format : report::tree_formats()) {
    if (kinds == Kinds::argument && !format.holds_arguments) continue;
    if (kinds == Kinds::discourse && !format.holds_discourse) continue;
    names.push_back(format.name);
  }
  if (kinds == Kinds::both) names.insert(names.end(), {"skeleton", "latex"});  // for saved pairs
  if (kinds != Kinds::discourse) output_.add_force_flag(command);
  output_.add_flags(
      command, names,
      {{".ann", "brat"}, {".gv", "dot"}, {".md", "markdown"}, {".htm", "html"}, {".tex", "latex"}});
  command.get_option("--output")
      ->description(
          "Write to this file, whose extension picks the format, or to FOLDER/, a file for each text");
}

void TreeOutput::start(const std::vector<fs::path>& inputs) {
  inputs_ = Inputs(inputs);
  format_ = output_.format();
  writer_.emplace(report::tree_format(format_), output_.terminal());
  std::error_code ignored;
  to_folder_ = output_.path().ends_with('/') || fs::is_directory(output_.path(), ignored);
  if (!to_folder_) {
    output_.start(inputs);
    return;
  }
  if (output_.resumes()) throw bad_input("--resume needs JSON in one file, not a folder");
  // The results could replace the files in it.
  if (inputs_.has(output_.path()))
    throw bad_input("{}: is an input; write to another folder", output_.path());
  make_folder(output_.path());
}

// Ids come from users' files, so only their harmless characters reach the file system.
fs::path TreeOutput::file_for(const std::string& id) {
  std::u32string safe = text::to_utf32(id).substr(0, 50);
  std::ranges::replace_if(safe, [](char32_t c) { return !text::is_letter_or_digit(c) && c != U'-'; }, U'_');
  const std::string stem = safe.empty() ? "text" : text::to_utf8(safe);
  std::string name = stem;
  while (!copies_.emplace(name, 1).second) name = fmt::format("{}-{}", stem, ++copies_[stem]);
  // A tree drawn as text, or feedback, must not replace the file that it came from.
  return fs::path(output_.path()) / (name +
                                     (format_ == "text"                            ? ".tree"
                                      : format_ == "docx" || format_ == "feedback" ? ".feedback"
                                                                                   : "") +
                                     report::tree_format(format_).extension);
}

void TreeOutput::write(const formats::AnyTree& tree) {
  if (const auto* argument = std::get_if<ArgumentTree>(&tree)) {
    write(report::ShownText{*argument});
  } else {
    write(report::ShownText{std::nullopt, std::get<DiscourseTree>(tree)});
  }
}

void TreeOutput::write(report::ShownText text) {
  const report::TreeFormat& format = report::tree_format(format_);
  format.require_fit(text);
  if (!writer_.value().empty() && !format.holds_many) {
    throw bad_input("not written, since {} holds one text; give -o FOLDER/ to get a file for each",
                    format.name);
  }
  const fs::path path = to_folder_ ? file_for(text.id()) : fs::path(output_.path());
  const std::string content = to_folder_ ? format.write(text) : writer_.value().add(text);
  if (to_folder_) inputs_.protect_from(path);
  if (format_ == "brat" && extension_of(path) == ".ann") write_brat_text(path, text.argument->text);
  if (to_folder_) {
    if (format_ == "docx") output_.protect(path, content);
    write_atomically(path, content);
  } else if (!content.empty()) {
    output_.write(content);
  }
}

void TreeOutput::finish() {
  if (to_folder_) return;
  if (const std::string bytes = writer_.value().finish(); !bytes.empty()) output_.write(bytes);
  output_.finish();
}

void parse_all(const std::vector<fs::path>& inputs, formats::ReadSettings reading,
               batches::BatchProgress& progress, int threads,
               batches::Batch<TextInput, report::ShownText>::Work parse, TreeOutput& output) {
  batches::Batch<TextInput, report::ShownText> batch(
      progress, threads, std::move(parse), [&](report::ShownText text) { output.write(std::move(text)); },
      report_bad_record);
  reading.on_bad_record = [&](const Error& error) { batch.add(error); };
  for (const fs::path& path : inputs) {
    formats::for_each_text(path, reading, [&](TextInput input, const std::string& place) {
      batch.add(std::move(input), place);
    });
  }
  batch.flush();
  output.finish();
}

void add_input_flags(CLI::App& command, std::vector<fs::path>& inputs, formats::ReadSettings& reading,
                     const std::string& help) {
  command.add_option("input", inputs, help)->required();
  add_language_flag(command, reading.language, "Default: detected");
  add_encoding_flag(command, reading.encoding);
  reading.options.on_notice = print_notice;
  reading.on_bad_record = [](const Error& error) { report_bad_record(error.what()); };
}

void require_inputs(const std::vector<fs::path>& inputs) {
  std::error_code ignored;
  if (std::ranges::none_of(inputs,
                           [&](const fs::path& path) { return path == "-" || fs::exists(path, ignored); })) {
    open_input(inputs.front());
  }
}

}  // namespace argmine::cli
