// The files beside the letter: those that it includes, its class and its packages.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

constexpr int most_package_errors = 10;

const std::optional<std::string>& text_of_file(Reader& reader, const std::string& name) {
  Files& files = reader.files;
  const auto [known, fresh] = files.texts.try_emplace(name);
  if (fresh && files.load) {
    reader.in.spend(2'000);
    known->second = files.load(name);
    if (known->second) reader.in.allow_for(known->second->size());
  }
  return known->second;
}

// A file counts each time that it is read.
Lexer open_file(Reader& reader, const std::string& name) {
  const std::string& source = *text_of_file(reader, name);
  reader.files.bytes += source.size();
  check_document_size(reader.files.bytes, "with the files that it reads");
  return at_place(name, [&] { return Lexer(source, reader.in.names, reader.part == Reader::Part::package); });
}

std::string plain_file_name(std::string name) {
  std::erase(name, '"');
  std::size_t start = 0;
  while (name.compare(start, 2, "./") == 0) start += 2;
  return name.substr(start);
}

// As TeX does, it tries ".tex" first. Empty if there is no such file.
std::string find_included(Reader& reader, const std::string& given) {
  std::string name = plain_file_name(given);
  if (!name.ends_with(".tex") && text_of_file(reader, name + ".tex")) return name + ".tex";
  const bool has_extension = name.find('.', name.rfind('/') + 1) != std::string::npos;
  return has_extension && text_of_file(reader, name) ? name : "";
}

void include(Reader& reader, const Token& token, const std::string& given) {
  const std::string name = find_included(reader, given);
  std::vector<std::string>& open = reader.files.open;
  const auto skip = [&](std::string_view why) {
    reader.notify(fmt::format("\\{}{{{}}} was not read{}", token.name(), reader.in.names.keep(given), why));
  };
  if (name.empty() && given.starts_with("glyphtounicode")) return;  // TeX's own, in many templates
  if (name.empty() && !reader.files.load) return skip("; join the files first, as latexpand does");
  if (name.empty()) return skip(": there is no such file in the letter's folder");
  if (std::ranges::count(open, name) > 0) return skip(" again: the file includes itself");
  const Input::Aside file(reader.in, open_file(reader, name));
  open.push_back(name);
  try {
    at_place(name, [&] { reader.run(); });
  } catch (const Error&) {
    open.pop_back();
    throw;
  }
  open.pop_back();
  reader.page.soft_space();
}

void read_input(Reader& reader, const Token& token) {
  Input& in = reader.in;
  if (in.peek_past_spaces() == open_brace) return include(reader, token, reader.name_argument());
  Tokens name;
  for (in.skip_spaces(); reader.peek_expanded().kind == Kind::character;) name.push_back(in.take());
  include(reader, token, spell_word(name));
}

void read_include(Reader& reader, const Token& token) {
  const std::string name = reader.name_argument();
  reader.end_line(2);
  if (const auto& only = reader.files.include_only; only && !only->contains(name)) return;
  include(reader, token, name);
  reader.end_line(2);
}

std::set<std::string> names_in(const Tokens& list) {
  std::set<std::string> names;
  for (const auto& setting : settings_in(list)) names.insert(setting.first);
  return names;
}

// Only its definitions are kept. What goes wrong in it is no fault of the letter's.
void run_package(Reader& reader, const std::string& name, std::set<std::string> options) {
  Files& files = reader.files;
  const auto part = std::exchange(reader.part, Reader::Part::package);
  const Input::Aside file(reader.in, open_file(reader, name));
  Page page = std::exchange(reader.page, {});
  auto branches = std::exchange(reader.branches, {});
  auto declared = std::exchange(files.declared_options, {});
  std::swap(files.options, options);
  const std::size_t scopes = reader.scopes.size();
  const Page::SharedStyles styles = reader.scopes.back().styles;
  for (int errors = 0; errors < most_package_errors && reader.in.peek() && !reader.ended;) {
    try {
      reader.run();
    } catch (const Error&) {
      ++errors;
      reader.in.drop_expansions();
      reader.branches.clear();
      reader.close_to(scopes);
    }
  }
  reader.close_to(scopes);
  reader.scopes.back().styles = styles;
  reader.part = part;
  reader.ended = false;
  reader.page = std::move(page);
  reader.branches = std::move(branches);
  files.declared_options = std::move(declared);
  files.options = std::move(options);
}

void load_package(Reader& reader, const std::string& name, const std::string& extension,
                  const std::set<std::string>& options) {
  Files& files = reader.files;
  // A copy of one of these may lie beside the letter, but we know what they mean better than their code
  // shows.
  static const std::set<std::string> understood = {
      "changes", "comment",  "ulem",   "soul",   "siunitx", "xparse", "etoolbox", "ifthen",
      "xifthen", "verbatim", "xcolor", "suffix", "natbib",  "url",    "enumitem", "todonotes"};
  const bool fresh = files.packages.insert(name).second;
  if (name == "ifdraft")
    reader.define(name,
                  {.alias = builtin(files.class_options.contains("draft") ? "@firstoftwo" : "@secondoftwo")});
  const std::string file = plain_file_name(name) + extension;
  reader.in.spend(20 * options.size());
  if (!files.with_packages || understood.contains(name) || (!fresh && files.texts.contains(file))) return;
  const bool used_before = std::exchange(files.used_packages, true);  // in case the file cannot be loaded
  if (text_of_file(reader, file)) return run_package(reader, file, options);
  files.used_packages = used_before;
}

void read_package_request(Reader& reader, const Token& token) {
  const std::set<std::string> given = names_in(reader.expanded(reader.in.option().value_or(Tokens{})));
  const Tokens names = reader.expanded(reader.in.argument());
  reader.in.spend_on_keeping(names.size());
  if (reader.in.peek().is(U'[')) reader.in.option();
  const bool is_class = token.name().starts_with("LoadClass") || token.is("documentclass");
  if (token.is("documentclass")) {
    if (reader.part == Reader::Part::document) {
      // An included file that can also be typeset alone. Its preamble is not for this letter.
      reader.in.until(Tokens{command("begin")} + braced(characters("document")));
      ++reader.files.subdocuments;
      return;
    }
    reader.files.class_options = given;
    if (reader.has_document && reader.part == Reader::Part::fragment) reader.part = Reader::Part::preamble;
  }
  const std::set<std::string>& options = token.name().ends_with("WithOptions") ? reader.files.options : given;
  for (const auto& setting : settings_in(names))
    load_package(reader, setting.first, is_class ? ".cls" : ".sty", options);
}

// Options such as "draft" and "final" set the switches that hide text.
void run_options(Reader& reader, const Token& token) {
  const Files& files = reader.files;
  const bool defaults = token.is("ExecuteOptions");
  const std::set<std::string> named = defaults ? names_in(reader.in.argument()) : std::set<std::string>{};
  reader.in.take_if(character(U'*'));
  Tokens code;
  for (const auto& [name, tokens] : files.declared_options) {
    reader.in.spend(tokens.size() + name.size() + 10);
    if (defaults ? named.contains(name) : files.options.contains(name) || files.class_options.contains(name))
      code = std::move(code) + tokens;
  }
  reader.in.put_back(code);
}

}  // namespace

void add_files(Commands& commands) {
  commands.add("input subfile", read_input, Command::fixed);
  commands.add("include subfileinclude", read_include, Command::fixed);
  commands.add("import subimport inputfrom subinputfrom includefrom", [](Reader& reader, const Token& token) {
    reader.in.take_if(character(U'*'));
    std::string folder = reader.name_argument();
    if (!folder.empty() && !folder.ends_with('/')) folder += '/';
    include(reader, token, folder + reader.name_argument());
  });
  commands.add("includeonly", [](Reader& reader, const Token&) {
    reader.files.include_only = names_in(reader.in.argument());
  });
  commands.add("IfFileExists", [](Reader& reader, const Token&) {
    const bool exists = !find_included(reader, reader.name_argument()).empty();
    reader.in.put_back({builtin(exists ? "@firstoftwo" : "@secondoftwo")});
  });
  commands.rewrite("InputIfFileExists", "m m m", R"(\IfFileExists{#1}{#2\input{#1}}{#3})");
  commands.add("endinput ProvidesExplPackage ProvidesExplClass",
               [](Reader& reader, const Token&) { reader.in.end_file(); });
  commands.add(
      "documentclass LoadClass LoadClassWithOptions usepackage RequirePackage RequirePackageWithOptions",
      read_package_request, Command::fixed);
  commands.add("DeclareOption", [](Reader& reader, const Token&) {
    std::string name = reader.name_argument();
    Tokens code = reader.in.argument();
    reader.in.spend_on_keeping(code.size());
    reader.files.declared_options.emplace_back(std::move(name), std::move(code));
  });
  commands.add("ExecuteOptions ProcessOptions", run_options);
  commands.rewrite("ProvidesClass ProvidesPackage ProvidesFile NeedsTeXFormat", "m o", "");
  commands.rewrite("AtEndOfClass AtEndOfPackage AtEndPreamble", "m", "#1");
  commands.add("AtBeginDocument", [](Reader& reader, const Token&) {
    const auto earlier = reader.meanings.find("begin document");
    reader.define("begin document", {.body = (earlier ? earlier->body : Tokens{}) + reader.in.argument()},
                  true);
  });
}

}  // namespace argmine::formats::latex
