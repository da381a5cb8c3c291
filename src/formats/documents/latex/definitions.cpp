// The many ways to define a command or an environment.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

// The name in "\name" or "{\name}".
std::string take_defined_name(Reader& reader) {
  const Tokens name = bare(reader.in.argument());
  return name.empty() ? "" : std::string(name[0].name());
}

bool uses_internals(const Macro& macro) {
  const auto internal = [](const Token& token) {
    return token.name().size() > 1 && token.name().find('@') != std::string::npos &&
           !token.name().starts_with("@gobble");
  };
  return std::ranges::any_of(macro.body, internal) || std::ranges::any_of(macro.ending, internal);
}

// A class that rebuilds \section or \item from LaTeX's internals is better left as we know it.
bool may_replace(std::string_view name, const Macro& macro) {
  const Command* known = Commands::find(name);
  if (known == nullptr || name == "comment") return !name.empty();
  return !known->is(Command::fixed) && name.find('@') == std::string::npos && !uses_internals(macro);
}

void define_command(Reader& reader, const Token& definer, const std::string& name, Macro macro) {
  const bool provides = definer.name().starts_with("provide") || definer.name().starts_with("Provide");
  // \newcommand only works on a free name, so it shows that the package we know the name from is not in use.
  const Command* known = Commands::find(name);
  const bool fresh = (definer.is("newcommand") || definer.is("NewDocumentCommand")) && !definer.packaged &&
                     known != nullptr && !known->is(Command::fixed);
  const bool taken = reader.meanings.find(name) ||
                     (known != nullptr && known->is(Command::revision) && !macro.parameters.empty());
  if ((provides && taken) || (!fresh && !may_replace(name, macro))) {
    reader.next_is_global = false;
    return;
  }
  macro.label = reader.in.names.keep("the command \\" + name.substr(0, name.find('*')));
  reader.define(name, std::move(macro), definer.is("gdef") || definer.name().ends_with("xdef"));
}

void define_environment(Reader& reader, const std::string& name, Macro macro) {
  if (name == "document" || (is_known_environment(name) && uses_internals(macro))) return;
  macro.label = reader.in.names.keep("the environment " + name);
  // Other definitions may call its two halves by name.
  if (!reader.is_defined(reader.named(name))) {
    reader.define("end" + name, {.label = macro.label, .body = macro.ending});
    reader.define(name, macro);
  }
  reader.define("environment " + name, std::move(macro));
}

// The "[2][default]" of \newcommand.
std::vector<Parameter> take_counted_parameters(Input& in) {
  const Tokens count = bare(in.option().value_or(Tokens{}));
  std::vector<Parameter> parameters(!count.empty() && count[0].is_digit() ? count[0].code - U'0' : 0);
  if (const auto first = in.option(); first && !parameters.empty())
    parameters[0] = {Parameter::Form::optional, *first};
  return parameters;
}

// The "#1:#2\par" of \def.
std::vector<Parameter> take_delimited_parameters(Input& in) {
  std::vector<Parameter> parameters;
  while (in.peek() && in.peek() != open_brace && in.peek() != close_brace) {
    Token token = in.take();
    if (token.is(U'#') && in.peek().is_digit()) {
      in.take();
      if (parameters.size() < 10) parameters.emplace_back();
      continue;
    }
    if (token.is(U'#') && in.peek() == open_brace) token = open_brace;
    if (parameters.empty()) {
      if (token == open_brace) break;
      parameters.push_back({Parameter::Form::prefix});
    }
    if (parameters.back().form == Parameter::Form::plain) parameters.back().form = Parameter::Form::delimited;
    parameters.back().tokens.push_back(token);
  }
  return parameters;
}

void read_def(Reader& reader, const Token& definer, bool suffixed) {
  std::string name = definer.name().starts_with("cs") || definer.is("@namedef") ? reader.name_argument()
                                                                                : take_defined_name(reader);
  if (suffixed) name += spell_word(reader.in.argument());
  Macro macro{.parameters = take_delimited_parameters(reader.in), .body = reader.in.argument()};
  if ((definer.name().ends_with("edef") && !definer.is("@namedef")) || definer.name().ends_with("xdef"))
    macro.body = reader.expanded(macro.body);
  define_command(reader, definer, name, std::move(macro));
}

// The suffix package: \WithSuffix\def\RC*#1\par{...} defines what \RC* does.
void read_suffixed(Reader& reader, const Token&) {
  while (reader.in.take_if(command("long")) || reader.in.take_if(command("protected"))) {
  }
  const Token definer = reader.in.take();
  if (definer.name().ends_with("def")) return read_def(reader, definer, true);
  std::string name = take_defined_name(reader);
  name += spell_word(reader.in.argument());
  define_command(reader, definer, name,
                 {.parameters = take_counted_parameters(reader.in), .body = reader.in.argument()});
}

void read_newcommand(Reader& reader, const Token& definer) {
  reader.in.take_if(character(U'*'));
  const std::string name = take_defined_name(reader);
  const bool signature = definer.name().ends_with("DocumentCommand");
  define_command(reader, definer, name,
                 {.parameters = signature ? parse_signature(reader.in, reader.in.argument())
                                          : take_counted_parameters(reader.in),
                  .body = reader.in.argument()});
}

void read_newenvironment(Reader& reader, const Token& definer) {
  reader.in.take_if(character(U'*'));
  const std::string name = reader.name_argument();
  const bool signature = definer.name().ends_with("DocumentEnvironment");
  Macro macro{.parameters = signature ? parse_signature(reader.in, reader.in.argument())
                                      : take_counted_parameters(reader.in),
              .body = reader.in.argument()};
  if (definer.name().ends_with("Environ")) {
    // The environ package hands the body over as \BODY.
    macro.parameters.push_back({Parameter::Form::body});
    macro.body = Tokens{builtin("def"), command("BODY")} +
                 braced(characters("#" + std::to_string(macro.parameters.size()))) + macro.body;
    macro.ending = reader.in.option().value_or(Tokens{});
  } else {
    macro.ending = reader.in.argument();
  }
  if (!definer.name().starts_with("Provide") || !reader.meanings.find("environment " + name))
    define_environment(reader, name, std::move(macro));
}

Tokens stepping(const std::string& counter) {
  return Tokens{builtin("stepcounter")} + braced(characters(counter));
}

// \newtheorem{point}{Comment} prints "Comment 1.", which is a label.
void read_newtheorem(Reader& reader, const Token&) {
  const bool numbered = !reader.in.take_if(character(U'*'));
  const std::string name = reader.name_argument();
  const auto shared = reader.in.option();
  Tokens title = reader.in.argument();
  const std::string counter = shared ? spell_word(*shared) : name;
  const std::string outer = spell_word(reader.in.option().value_or(Tokens{}));
  if (!shared) new_counter(reader, name, outer);
  if (!outer.empty()) {
    reader.define("the" + name,
                  {.body = Tokens{reader.named("the" + outer), character(U'.'), builtin("arabic")} +
                           braced(characters(name))});
  }
  if (numbered) title = stepping(counter) + title + Tokens{plain_space, reader.named("the" + counter)};
  define_environment(reader, name,
                     {.parameters = {{Parameter::Form::optional, {no_value}}},
                      .body = Tokens{builtin("theorem@head")} + braced(title) + braced(characters("#1"))});
}

// A box prints its title, which often is a label too.
void read_newbox(Reader& reader, const Token& definer) {
  const bool counted = spell_word(reader.in.option().value_or(Tokens{})).find("counter") != std::string::npos;
  const std::string name = reader.name_argument();
  Macro macro{.parameters = definer.name().ends_with("TColorBox")
                                ? parse_signature(reader.in, reader.in.argument())
                                : take_counted_parameters(reader.in)};
  if (counted) {
    new_counter(reader, name, "");
    macro.body = stepping(name) + Tokens{builtin("def"), command("thetcbcounter")} +
                 braced({reader.named("the" + name)});
  }
  macro.body = macro.body + Tokens{builtin("box@title")} + braced(reader.in.argument());
  define_environment(reader, name, std::move(macro));
}

void read_let(Reader& reader, const Token& definer) {
  const std::string name = take_defined_name(reader);
  reader.in.take_if(character(U'='));
  reader.in.skip_spaces();
  const Tokens given = definer.is("let") ? Tokens{reader.in.take()} : bare(reader.in.argument());
  const bool global = std::exchange(reader.next_is_global, false);
  if (given.empty() || !given[0]) return;
  const Command* known = Commands::find(name);
  // Packages clear a name like this before they define it anew, and that definition may be ignored.
  if (known != nullptr && definer.packaged && (given[0].is("relax") || !reader.is_defined(given[0])))
    return reader.meanings.set(reader.in.names.keep(name), nullptr, global);
  if (const auto macro = reader.macro_of(given[0])) {
    if (may_replace(name, *macro)) reader.meanings.set(reader.named(name).name(), macro, global);
    return;
  }
  const Token meant = reader.resolve(given[0]);
  if (may_replace(name, {}))
    reader.define(name, {.alias = meant.is_command() ? builtin(meant.name()) : meant}, global);
}

void read_append(Reader& reader, const Token& definer) {
  const std::string name = take_defined_name(reader);
  const Tokens more = reader.in.argument();
  const auto old = reader.macro_of(reader.named(name));
  if (!old) return;
  Macro macro = *old;
  macro.body = definer.name().ends_with("preto") ? more + macro.body : macro.body + more;
  reader.define(name, std::move(macro), definer.name().starts_with('g'));
}

}  // namespace

void add_definitions(Commands& commands) {
  commands.add(
      "def gdef edef xdef protected@edef protected@xdef @namedef csdef csgdef csedef csxdef",
      [](Reader& reader, const Token& definer) { read_def(reader, definer, false); }, Command::fixed);
  commands.add("WithSuffix", read_suffixed, Command::fixed);
  commands.add(
      "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd "
      "providerobustcmd "
      "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand "
      "NewExpandableDocumentCommand RenewExpandableDocumentCommand ProvideExpandableDocumentCommand "
      "DeclareExpandableDocumentCommand",
      read_newcommand, Command::fixed);
  commands.add(
      "newenvironment renewenvironment NewDocumentEnvironment RenewDocumentEnvironment "
      "ProvideDocumentEnvironment DeclareDocumentEnvironment NewEnviron RenewEnviron",
      read_newenvironment, Command::fixed);
  commands.add("newtheorem", read_newtheorem, Command::fixed);
  commands.rewrite("theorem@head", "m m", R"(\textbf{#1}\IfValueT{#2}{ (#2)}\textbf{.} )");
  commands.add("newtcolorbox renewtcolorbox NewTColorBox DeclareTColorBox", read_newbox);
  commands.add("let LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy", read_let,
               Command::fixed);
  commands.add("g@addto@macro appto gappto preto gpreto", read_append);
  commands.add("global", [](Reader& reader, const Token&) {
    const std::string_view next = reader.peek_expanded().name();
    reader.next_is_global = next.ends_with("def") || next == "let" || next == "long" || next == "set@switch";
  });
  commands.rewrite("long outer protected", "", "");
  commands.rewrite("DeclareTextFontCommand", "m m", R"(\def#1##1{{#2##1}})");
  commands.rewrite("DeclareSIUnit", "o m o m", R"(\def#2{#4})");
  commands.rewrite("newmdenv renewmdenv", "O{} m", R"(\newenvironment{#2}{\box@title{#1}}{})");
  commands.rewrite("sbox", "m m", R"(\def#1{{#2}})");
  commands.rewrite("savebox", "m o o m", R"(\def#1{{#4}})");
  commands.rewrite("newsavebox", "m", R"(\def#1{})");
  commands.rewrite("undef", "m", R"(\let#1\@undefined)");
}

}  // namespace argmine::formats::latex
