// \begin and \end.
#include "formats/documents/latex/reader.h"
#include "text/word_list.h"

namespace argmine::formats::latex {
namespace {

using text::WordList;

const WordList formula_environments(
    "equation align gather multline eqnarray displaymath math alignat flalign");
const WordList verbatim_environments("verbatim Verbatim lstlisting minted");
const WordList unprinted_environments("tikzpicture picture pspicture filecontents CCSXML");
const WordList list_environments("enumerate itemize description compactenum compactitem inparaenum");
// Switches, which may be used as environments, and then stay inside their paragraph.
const WordList font_environments(
    "it em bf sf rm sl sc tt itshape slshape bfseries sffamily rmfamily ttfamily scshape tiny scriptsize "
    "footnotesize small normalsize large Large LARGE huge Huge color");

// The arguments that are not text.
const std::map<std::string_view, std::string_view> layout_signatures = {
    {"tabular", "om"},    {"tabular*", "mom"},    {"tabularx", "mom"},   {"tabulary", "mom"},
    {"longtable", "om"},  {"array", "om"},        {"tblr", "om"},        {"minipage", "ooom"},
    {"multicols", "m"},   {"adjustwidth", "mm"},  {"addmargin", "om"},   {"adjustbox", "m"},
    {"spacing", "m"},     {"wrapfigure", "omom"}, {"wraptable", "omom"}, {"subfigure", "om"},
    {"subtable", "om"},   {"figure", "o"},        {"table", "o"},        {"algorithm", "o"},
    {"algorithmic", "o"}, {"otherlanguage", "m"}, {"CJK", "mm"},         {"thebibliography", "m"},
    {"list", "mm"},       {"trivlist", ""},       {"quote", ""},         {"quotation", ""},
    {"center", ""},       {"flushleft", ""},      {"flushright", ""},    {"abstract", ""},
    {"verse", ""},        {"titlepage", ""},      {"framed", ""},        {"lrbox", "m"}};

// The environment that \let made this one a copy of, or else itself.
std::string original_environment(Reader& reader, const std::string& name) {
  const Token meant = reader.resolve(reader.named(name));
  return meant.is_command() && is_known_environment(meant.name()) ? std::string(meant.name()) : name;
}

void begin_document(Reader& reader) {
  if (reader.part == Reader::Part::package || reader.part == Reader::Part::document) return;
  reader.part = Reader::Part::preamble;
  reader.close_to(1);
  const std::size_t branches = reader.branches.size();
  if (reader.meanings.find("begin document")) reader.run({command("begin document")});
  reader.branches.resize(std::min(branches, reader.branches.size()));
  reader.close_to(1);
  reader.scopes[0].styles = std::make_shared<const Styles>();
  reader.part = Reader::Part::document;
  reader.page = {};
  reader.unknown_commands.clear();
}

void end_document(Reader& reader) {
  reader.ended = reader.files.subdocuments == 0;
  if (reader.ended) return;
  --reader.files.subdocuments;
  reader.in.end_file();
}

// Takes the body and the \end. Only in the file itself can "%" and "\" be taken as they are.
std::u32string take_verbatim(Reader& reader, const std::string& name) {
  if (auto raw = reader.in.raw_until(U"\\end{" + text::to_utf32(name) + U"}")) return std::move(*raw);
  const Tokens body = reader.in.environment_body(name);
  reader.in.take();
  reader.in.argument();
  return spell(body);
}

void write_verbatim(Reader& reader, const std::string& name) {
  const std::u32string body = take_verbatim(reader, name);
  std::size_t start = name != "verbatim" && body.starts_with(U'[') ? body.find(U']') + 1 : 0;
  if (name == "minted") start = body.find(U'}', start) + 1;
  reader.write(U" " + body.substr(start) + U" ");
}

// Without one of these packages or classes, "comment" is more likely a reviewer's.
bool has_comment_package(const Reader& reader) {
  return std::ranges::any_of(
      std::array{"comment", "verbatim", "versions", "version", "moreverb", "tcolorbox", "acmart", "memoir"},
      [&](const char* name) { return reader.files.packages.contains(name); });
}

void skip_layout_arguments(Reader& reader, std::string_view signature) {
  for (const char type : signature) {
    if (type == 'o') reader.in.option();
    if (type == 'm') reader.in.argument();
  }
}

// Whether it ends in a command or a \begin, whose arguments would follow the environment's own.
bool may_take_more(const Tokens& opening) {
  if (opening.empty() || opening.back().is_command()) return true;
  const auto brace = std::ranges::find(opening.rbegin(), opening.rend(), open_brace);
  return opening.back() == close_brace && opening.rend() - brace > 1 && brace[1].is("begin");
}

void begin_own(Reader& reader, const Macro& macro, const std::string& name, const Token& token) {
  const auto arguments = take_arguments(reader.in, macro, name);
  if (!arguments) return;
  reader.in.trace(token.depth, macro.label);
  Tokens ending = substitute(reader.in, macro.ending, *arguments, token);
  reader.in.spend_on_keeping(ending.size());
  if (const Token end = reader.named("end" + name);
      ending.empty() && reader.macro_of(end) && !reader.meanings.find("environment " + name))
    ending = substitute(reader.in, {end}, {}, token);
  reader.scopes.back().ending = std::move(ending);
  if (!may_take_more(macro.body)) reader.in.put_back({builtin("part@words")});
  reader.in.put_back(substitute(reader.in, macro.body, *arguments, token));
}

void begin_known(Reader& reader, const std::string& name, const std::string& kind) {
  auto layout = layout_signatures.find(name);
  if (layout == layout_signatures.end()) layout = layout_signatures.find(kind);
  if (layout != layout_signatures.end()) return skip_layout_arguments(reader, layout->second);
  if (list_environments.contains(kind)) return begin_list(reader, kind);
  if (font_environments.contains(kind)) return reader.in.put_back({builtin(reader.named(kind).name())});
  Tokens words;
  // A bracket on the next line starts the text, as in "[Page 3] The proof ...".
  if (reader.in.peek().is(U'[') || kind == "tcolorbox" || kind == "mdframed") {
    if (const auto option = reader.in.option()) words = braced(words_of_option(*option)) + Tokens{soft_space};
  }
  while (reader.in.peek() == open_brace)
    words = std::move(words) + braced(reader.in.argument()) + Tokens{builtin("part@words")};
  reader.in.put_back(words);
}

void read_begin(Reader& reader, const Token& token) {
  const std::string name(reader.in.names.keep(reader.name_argument()));
  if (name == "document") return begin_document(reader);
  if (name.empty()) return;
  auto own = reader.meanings.find("environment " + name);
  const std::string original =
      own && own->alias ? std::string(own->alias.name()) : original_environment(reader, name);
  if (own && own->alias) own = nullptr;
  if (!own && !is_known_environment(original) && reader.macro_of(reader.named("end" + name)))
    own = reader.macro_of(reader.named(name));
  const std::string kind = original.substr(0, original.find('*'));
  if (!own) {
    if (formula_environments.contains(kind))
      return read_formula(reader, Tokens{command("end")} + braced(characters(name)), "\\begin{" + name + "}");
    if (verbatim_environments.contains(kind)) return write_verbatim(reader, name);
    if (unprinted_environments.contains(kind) || kind == "excluded@" ||
        (kind == "comment" && has_comment_package(reader))) {
      take_verbatim(reader, name);
      return reader.page.soft_space();
    }
  }
  if (!font_environments.contains(name)) reader.end_line(2);
  reader.open();
  reader.scopes.back().environment = name;
  reader.restyle("the environment " + name);
  if (own) return begin_own(reader, *own, name, token);
  begin_known(reader, original, kind);
}

void read_end(Reader& reader, const Token&) {
  const std::string name(reader.in.names.keep(reader.name_argument()));
  if (name == "document") return end_document(reader);
  const auto scope =
      std::ranges::find(reader.scopes.rbegin(), reader.scopes.rend(), name, &Scope::environment);
  const Tokens ending = scope == reader.scopes.rend() ? Tokens{} : std::exchange(scope->ending, {});
  reader.in.put_back(ending + Tokens{builtin("close@environment")});
}

void close_environment(Reader& reader, const Token&) {
  std::size_t place = reader.scopes.size() - 1;
  while (place > 0 && reader.scopes[place].environment.empty()) --place;
  const bool in_line = font_environments.contains(reader.scopes[place].environment);
  if (place > 0) reader.close_to(place);
  if (!in_line) reader.end_line(2);
}

// \newenvironment{hide}{\comment}{\endcomment} hides its body, and \comment{...} of "changes" is a note.
void read_comment(Reader& reader, const Token& token) {
  const std::string environment = reader.scopes.back().environment;
  if (token.depth > 0 && !environment.empty() && reader.in.peek() != open_brace &&
      has_comment_package(reader)) {
    reader.in.environment_body(environment);
  } else if (reader.files.packages.contains("changes")) {
    skip_layout_arguments(reader, "om");
  } else {
    read_unknown(reader, token);
  }
}

}  // namespace

bool is_known_environment(std::string_view name) {
  name = name.substr(0, name.find('*'));
  return layout_signatures.contains(name) || list_environments.contains(name) ||
         formula_environments.contains(name) || verbatim_environments.contains(name);
}

void add_environments(Commands& commands) {
  commands.add("begin", read_begin, Command::fixed);
  commands.add("end", read_end, Command::fixed);
  commands.add("close@environment", close_environment);
  commands.add("comment", read_comment);
  commands.add("excludecomment excludeversion", [](Reader& reader, const Token&) {
    reader.define("environment " + reader.name_argument(), {.alias = builtin("excluded@")});
  });
  commands.rewrite("includecomment includeversion", "m", R"(\newenvironment{#1}{}{})");
  commands.rewrite("specialcomment", "", R"(\newenvironment)");
  commands.add("newlist", [](Reader& reader, const Token&) {
    const std::string name = reader.name_argument();
    reader.define("environment " + name, {.alias = reader.named(reader.name_argument())});
    reader.in.argument();
  });
  commands.add("box@title", [](Reader& reader, const Token&) {
    reader.in.put_back(braced(words_of_option(characters("style=,") + reader.in.argument())) +
                       Tokens{soft_space});
  });
  // The two halves of an environment, as definitions use them.
  commands.add(
      "quote quotation center flushleft flushright trivlist list minipage tabular itemize enumerate "
      "description",
      [](Reader& reader, const Token& token) {
        if (token.depth == 0) return read_unknown(reader, token);
        reader.end_line(2);
        begin_known(reader, std::string(token.name()), std::string(token.name()));
      });
  commands.rewrite(
      "endquote endquotation endcenter endflushleft endflushright endtrivlist endlist endminipage endtabular "
      "enditemize endenumerate enddescription endcomment",
      "", R"(\par)");
}

}  // namespace argmine::formats::latex
