// What macros are built from: groups, expansion control and the helpers of LaTeX's kernel.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

void read_expandafter(Reader& reader, const Token&) {
  const Token held = reader.in.take();
  if (const Token next = reader.in.take(); next && !reader.expand(next)) reader.in.put_back({next});
  if (held) reader.in.put_back({held});
}

void read_futurelet(Reader& reader, const Token&) {
  const Token name = reader.in.take();
  const Token next = reader.in.peek(1);
  if (name.is_command() && next)
    reader.in.put_back(
        {builtin("let"), name, character(U'='), next.kind == Kind::space ? builtin(" ") : next});
}

void read_csname(Reader& reader, const Token& token) {
  const Tokens name = reader.in.until({command("endcsname")}).value_or(Tokens{});
  Token made = reader.named(spell_word(reader.expanded(name)));
  made.depth = token.depth;
  made.packaged = token.packaged;
  // As in TeX, a name that had no meaning now has that of \relax. A switch must stay unknown, though.
  if (!reader.is_defined(made) && !made.name().starts_with("if") && !made.name().starts_with("c@")) {
    const bool global = std::exchange(reader.next_is_global, false);
    reader.define(made.name(), {.alias = builtin("relax")});
    reader.next_is_global = global;
  }
  reader.in.put_back({made});
}

// "\setbox0=\vbox{...}" prints nothing until the box is used.
void read_setbox(Reader& reader, const Token& token) {
  const std::string name = "box " + spell_word(reader.in.argument());
  reader.in.take_if(character(U'='));
  reader.in.skip_spaces();
  const Token box = reader.in.peek();
  if (!box.is("hbox") && !box.is("vbox") && !box.is("vtop")) return;
  reader.perform(*Commands::find(box.name()), reader.in.take());
  if (reader.in.peek_past_spaces() == open_brace)
    return reader.define(name, {.body = braced(reader.in.argument())}, true);
  // A class gathers text like this to frame it, and a letter to hide it.
  if (token.packaged || !reader.in.take_if(command("bgroup"))) return;
  reader.open();
  reader.scopes.back().styles = nullptr;
}

// "\@for\item:=a,b\do{...}"
void read_for(Reader& reader, const Token& token) {
  const Tokens variable = reader.in.argument();
  reader.in.take_if(character(U':'));
  reader.in.take_if(character(U'='));
  const Tokens list = reader.expanded(reader.in.until({command("do")}).value_or(Tokens{}));
  const Tokens body = reader.in.argument();
  if (list.empty()) return;
  Tokens all;
  for (const Tokens& item : split(list, U',')) {
    reader.in.spend_on_keeping(body.size() + variable.size());
    all = std::move(all) + Tokens{builtin("def")} + variable + braced(item) + body;
  }
  reader.in.trace(token.depth, "");
  reader.in.put_back(substitute(reader.in, all, {}, token));
}

}  // namespace

void add_primitives(Commands& commands) {
  commands.add("bgroup begingroup", [](Reader& reader, const Token&) { reader.open(); }, Command::fixed);
  commands.add("egroup endgroup", [](Reader& reader, const Token&) { reader.close(); }, Command::fixed);
  commands.add("expandafter", read_expandafter, Command::expands | Command::fixed);
  commands.add("csname", read_csname, Command::expands | Command::fixed);
  commands.add(
      "string detokenize",
      [](Reader& reader, const Token& token) {
        Tokens shown = characters(text::to_utf8(
            spell(token.is("string") && reader.in.peek() ? Tokens{reader.in.take()} : reader.in.argument())));
        for (Token& c : shown) c.kind = c.kind == Kind::space ? c.kind : Kind::literal;
        reader.in.put_back(shown);
      },
      Command::expands);
  commands.add("ignorespaces", [](Reader& reader, const Token&) {
    if (reader.in.peek().kind == Kind::space) reader.page.part_words();
    reader.in.skip_spaces();
  });
  commands.add("setbox", read_setbox);
  commands.add("box copy unhbox unvbox unhcopy unvcopy", [](Reader& reader, const Token& token) {
    Token box = reader.named("box " + spell_word(reader.in.argument()));
    box.depth = token.depth;
    if (reader.is_defined(box)) reader.in.put_back({box});
  });
  commands.add("@for", read_for);
  commands.add("catcode lccode uccode sfcode mathcode chardef", [](Reader& reader, const Token& token) {
    if (token.is("chardef")) {
      reader.in.take();
    } else {
      take_number(reader);
    }
    reader.in.take_if(character(U'='));
    take_number(reader);
  });
  commands.add("penalty", [](Reader& reader, const Token&) { take_number(reader); });
  // The code of LaTeX3 has other rules, and the commands that it defines keep their words as unknown ones do.
  commands.add("ExplSyntaxOn", [](Reader& reader, const Token&) {
    while (reader.in.peek() && !reader.in.peek().is("begin") && !reader.in.peek().is("ExplSyntaxOff")) {
      reader.in.argument();
      reader.in.take_if(close_brace);
      reader.in.skip_spaces();
    }
  });

  const auto define = [&](std::string_view names, std::string_view signature, std::string_view body) {
    commands.rewrite(names, signature, body, Command::expands);
  };
  define("empty @empty", "", "");
  define("space", "", R"(\@firstofone{ })");
  define("@gobble", "m", "");
  define("@gobbletwo", "m m", "");
  define("@firstofone @iden expandonce", "m", "#1");
  define("@firstoftwo", "m m", "#1");
  define("@secondoftwo", "m m", "#2");
  define("@nameuse csuse", "m", R"(\csname#1\endcsname)");
  commands.rewrite("unexpanded usebox", "m", "#1");
  commands.rewrite("hb@xt@", "", R"(\hbox to)");
  commands.rewrite("@dblarg", "m o m", R"(\IfValueTF{#2}{#1[{#2}]}{#1[{#3}]}{#3})");
  commands.rewrite("@testopt", "m m O{}", R"(\ifblank{#3}{#1[{#2}]}{#1[{#3}]})");
  commands.rewrite("secdef", "m m", R"(\@ifstar{#2}{\@dblarg{#1}})");
  commands.rewrite("write", "m m", "");
  commands.add("futurelet", read_futurelet);
  commands.rewrite("relax protect noexpand", "", "", Command::fixed);
  commands.rewrite(
      "immediate endcsname makeatletter makeatother ExplSyntaxOff unskip ignorespacesafterend @ loop repeat",
      "", "");
}

}  // namespace argmine::formats::latex
