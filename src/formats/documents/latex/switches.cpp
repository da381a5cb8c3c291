// Switches, and the tests of LaTeX and its packages that take their two branches as arguments.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

// Nothing where the file does not say.
using Verdict = std::optional<bool>;

void choose(Reader& reader, Verdict verdict) {
  const Tokens yes = reader.in.argument();
  const Tokens no = reader.in.argument();
  if (verdict && (*verdict ? yes : no).empty()) reader.page.soften_space();
  reader.in.put_back(!verdict ? yes + Tokens{soft_space} + no : *verdict ? yes : no);
}

Verdict negation(Verdict verdict) { return verdict ? Verdict(!*verdict) : verdict; }

// `prefix` is "if" for a boolean and "toggle " for a toggle, which have separate names.
Verdict take_switch(Reader& reader, const std::string& prefix, const Token& test) {
  const std::string name = reader.name_argument();
  const Token state = reader.resolve(reader.named(prefix + name));
  if (state.is("iftrue") || state.is("iffalse")) return state.is("iftrue");
  if (test.packaged) return false;
  reader.notify(
      fmt::format("the switch \"{}\" is not set anywhere, so both of its branches were read", name));
  return std::nullopt;
}

void new_boolean(Reader& reader, const std::string& name) {
  set_switch(reader, "if" + name, false, true);
  for (const std::string state : {"true", "false"}) {
    reader.define(
        name + state,
        {.body = Tokens{builtin("set@switch")} + braced(characters("if" + name)) + braced(characters(state))},
        true);
  }
}

bool take_equal_texts(Reader& reader) {
  const Tokens left = reader.expanded(reader.in.argument());
  return left == reader.expanded(reader.in.argument());
}

bool related(long long left, char32_t relation, long long right) {
  return relation == U'<' ? left < right : relation == U'>' ? left > right : left == right;
}

// One test of \ifthenelse.
Verdict take_simple_test(Reader& reader) {
  Input& in = reader.in;
  const Token test = in.peek();
  if (in.take_if(command("boolean"))) return take_switch(reader, "if", test);
  if (in.take_if(command("equal"))) return take_equal_texts(reader);
  if (in.take_if(command("isempty"))) return in.argument().empty();
  if (in.take_if(command("isodd"))) return evaluate(reader, in.argument()) % 2 != 0;
  if (in.take_if(command("isundefined"))) {
    const Tokens name = bare(in.argument());
    return name.empty() || !reader.is_defined(name[0]);
  }
  if (in.take_if(command("lengthtest"))) return in.argument().empty();
  const long long left = take_number(reader);
  const char32_t relation = take_relation(reader);
  return related(left, relation, take_number(reader));
}

// As in the package, \and and \or bind from left to right.
Verdict take_condition(Reader& reader, int depth) {
  const auto take = [&](std::string_view lower, std::string_view upper) {
    return reader.in.take_if(command(lower)) || reader.in.take_if(command(upper));
  };
  Verdict verdict = true;
  for (bool both = true;;) {
    bool negated = false;
    while (take("not", "NOT")) negated = !negated;
    reader.in.skip_spaces();
    const bool nested = depth < 20 && reader.in.take_if(command("("));
    Verdict next = nested ? take_condition(reader, depth + 1) : take_simple_test(reader);
    if (nested) reader.in.take_if(command(")"));
    if (negated) next = negation(next);
    if (verdict == both || next == !both) verdict = next;
    both = take("and", "AND");
    if (!both && !take("or", "OR")) return verdict;
  }
}

Verdict take_verdict(Reader& reader, const Token& token) {
  Input& in = reader.in;
  const std::string_view test = token.name();
  if (test == "ifthenelse") {
    const Input::Aside condition(in, in.argument());
    return take_condition(reader, 0);
  }
  if (test == "ifbool") return take_switch(reader, "if", token);
  if (test == "iftoggle") return take_switch(reader, "toggle ", token);
  if (test == "ifstrequal") return take_equal_texts(reader);
  if (test == "@ifpackageloaded") return reader.files.packages.contains(reader.name_argument());
  if (test == "ifcsdef") {
    const Token name = reader.named(reader.name_argument());
    return reader.is_defined(name) && !reader.resolve(name).is("relax");
  }
  if (test == "ifnumcomp") {
    const long long left = evaluate(reader, in.argument());
    const Tokens relation = bare(in.argument());
    return related(left, relation.empty() ? U'=' : relation[0].code, evaluate(reader, in.argument()));
  }
  const Tokens given = in.argument();
  if (test == "ifstrempty") return given.empty();
  const Tokens trimmed = bare(given);
  if (test == "ifblank") return trimmed.empty();
  if (test == "ifdef") return !trimmed.empty() && reader.is_defined(trimmed[0]);
  if (test == "ifdefempty") return bare(reader.expanded(given)).empty();
  return trimmed == Tokens{test == "IfNoValueTF" ? no_value : builtin("BooleanTrue")};
}

void read_ifnextchar(Reader& reader, const Token&) {
  const Tokens wanted = reader.in.argument();
  const Tokens yes = reader.in.argument();
  const Tokens no = reader.in.argument();
  const Token next = reader.in.peek_past_spaces();
  const bool found = !wanted.empty() && (next == wanted[0] || (wanted[0].is("bgroup") && next == open_brace));
  if (found) reader.in.skip_spaces();
  reader.in.put_back(found ? yes : no);
}

}  // namespace

void set_switch(Reader& reader, const std::string& name, bool on, bool global) {
  if (const Command* known = Commands::find(name); known == nullptr || !known->is(Command::fixed))
    reader.define(name, {.alias = builtin(on ? "iftrue" : "iffalse")}, global);
}

void add_switches(Commands& commands) {
  commands.add(
      "newif",
      [](Reader& reader, const Token&) {
        const Tokens name = reader.in.argument();
        if (!name.empty() && name[0].name().starts_with("if"))
          new_boolean(reader, std::string(name[0].name().substr(2)));
      },
      Command::fixed);
  commands.add("newboolean provideboolean newbool providebool", [](Reader& reader, const Token& token) {
    const std::string name = reader.name_argument();
    if (token.name().starts_with("new") || !reader.meanings.find("if" + name)) new_boolean(reader, name);
  });
  commands.add("newtoggle providetoggle", [](Reader& reader, const Token& token) {
    const std::string name = "toggle " + reader.name_argument();
    if (token.is("newtoggle") || !reader.meanings.find(name)) set_switch(reader, name, false, true);
  });
  commands.add("set@switch setboolean setbool settoggle", [](Reader& reader, const Token& token) {
    const std::string prefix = token.is("settoggle") ? "toggle " : token.is("set@switch") ? "" : "if";
    const std::string name = prefix + reader.name_argument();
    const std::string state = reader.name_argument();
    set_switch(reader, name, state.starts_with('t') || state.starts_with('T'), false);
  });
  commands.rewrite("booltrue", "m", R"(\setbool{#1}{true})", Command::expands);
  commands.rewrite("boolfalse", "m", R"(\setbool{#1}{false})", Command::expands);
  commands.rewrite("toggletrue", "m", R"(\settoggle{#1}{true})");
  commands.rewrite("togglefalse", "m", R"(\settoggle{#1}{false})");

  commands.add(
      "ifthenelse ifbool iftoggle ifstrequal ifstrempty ifblank ifdef ifcsdef ifdefempty ifnumcomp "
      "IfNoValueTF "
      "IfBooleanTF @ifpackageloaded",
      [](Reader& reader, const Token& token) { choose(reader, take_verdict(reader, token)); },
      Command::expands);
  commands.add("@ifnextchar kernel@ifnextchar", read_ifnextchar);
  const auto define = [&](std::string_view names, std::string_view signature, std::string_view body) {
    commands.rewrite(names, signature, body, Command::expands);
  };
  commands.rewrite("@ifstar", "m m", R"(\@ifnextchar*{\@firstoftwo{#1}}{#2})");
  define("notbool", "m m m", R"(\ifbool{#1}{#3}{#2})");
  define("nottoggle", "m m m", R"(\iftoggle{#1}{#3}{#2})");
  define("notblank", "m m m", R"(\ifblank{#1}{#3}{#2})");
  define("ifundef", "m m m", R"(\ifdef{#1}{#3}{#2})");
  define("ifcsundef @ifundefined", "m m m", R"(\ifcsdef{#1}{#3}{#2})");
  define("ifdefvoid", "", R"(\ifdefempty)");
  define("ifdefstring ifdefequal IfStrEq IfEq", "s", R"(\ifstrequal)");
  define("IfBlankTF @ifmtarg", "", R"(\ifblank)");
  define("IfBlankT", "m m", R"(\ifblank{#1}{#2}{})");
  define("IfBlankF @ifnotmtarg", "m m", R"(\ifblank{#1}{}{#2})");
  define("ifnumequal", "m", R"(\ifnumcomp{#1}=)");
  define("ifnumgreater", "m", R"(\ifnumcomp{#1}>)");
  define("ifnumless", "m", R"(\ifnumcomp{#1}<)");
  define("IfValueTF", "m m m", R"(\IfNoValueTF{#1}{#3}{#2})");
  define("IfValueT IfNoValueF", "m m", R"(\IfNoValueTF{#1}{}{#2})");
  define("IfValueF IfNoValueT", "m m", R"(\IfNoValueTF{#1}{#2}{})");
  define("IfBooleanT", "m m", R"(\IfBooleanTF{#1}{#2}{})");
  define("IfBooleanF", "m m", R"(\IfBooleanTF{#1}{}{#2})");
  define("@ifclassloaded", "", R"(\@ifpackageloaded)");
  commands.rewrite("NoValue BooleanTrue BooleanFalse", "", "");
}

}  // namespace argmine::formats::latex
