// Formulas stay as they are typed, except for what is deleted or switched off in them.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

bool take_closer(Input& in, const Tokens& closer) {
  for (std::size_t i = 0; i < closer.size(); ++i) {
    if (in.peek(i) != closer[i]) return false;
  }
  for (std::size_t i = 0; i < closer.size(); ++i) in.take();
  return true;
}

// Whether the macro may close the formula, as \ee does for \be, or hide part of it.
bool acts_on_formula(Reader& reader, const Macro& macro, const Token& closer) {
  reader.in.spend(3 * macro.body.size());
  if (macro.body.empty()) return !macro.parameters.empty();
  const auto count = [&](const Token& token) { return std::ranges::count(macro.body, token); };
  if (closer.is("end") ? count(closer) > count(command("begin")) : count(closer) % 2 == 1) return true;
  return std::ranges::any_of(macro.body, [&](const Token& token) {
    const Command* known = reader.command_of(token);
    return known != nullptr && known->is(Command::revision) && !token.name().ends_with("phantom");
  });
}

// Returns whether the command was dealt with, and so is no part of the formula.
bool run_in_formula(Reader& reader, const Token& token, const Token& closer) {
  if (const auto macro = reader.macro_of(token)) {
    if (!acts_on_formula(reader, *macro, closer)) return false;
    if (token.spaced && macro->parameters.empty()) reader.in.put_back({soft_space});
    return reader.expand(token);
  }
  if (token.is("part@words")) return true;
  if (token.is("st") && reader.in.peek() != open_brace) return false;  // "subject to"
  const Command* known = reader.command_of(token);
  if (known == nullptr) return false;
  if (token.is("end") && closer.is("end")) {
    // The \end of the letter's own environment, whose ending closes the formula.
    const Scope& scope = reader.scopes.back();
    if (scope.ending.empty() || !take_closer(reader.in, braced(characters(scope.environment)))) return false;
    reader.in.put_back(std::exchange(reader.scopes.back().ending, {}) + Tokens{builtin("close@environment")});
    return true;
  }
  const bool acts = known->is(Command::revision) || known->is(Command::conditional) || token.is("else") ||
                    token.is("fi") || token.is("iftoggle") || token.is("ifbool") || token.is("ifthenelse");
  if (acts) reader.perform(*known, reader.resolve(token));
  return acts;
}

void write_formula(Reader& reader, const Tokens& formula) {
  if (const std::string typed = spell_word(formula); !typed.empty())
    reader.write(U"$" + text::to_utf32(typed) + U"$");
}

}  // namespace

void read_formula(Reader& reader, const Tokens& closer, const std::string& opened) {
  reader.in_formula = true;
  Tokens formula;
  for (int depth = 0; depth > 0 || !take_closer(reader.in, closer);) {
    const Token token = reader.in.take();
    if (!token) refuse_unclosed(opened, formula);
    if (token.is_command() && run_in_formula(reader, token, closer[0])) continue;
    depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
    reader.in.spend(8 + 4 * token.name().size());
    reader.in.check_room(formula.size());
    formula.push_back(token);
  }
  reader.in_formula = false;
  write_formula(reader, formula);
}

void add_formulas(Commands& commands) {
  commands.add(
      "( [",
      [](Reader& reader, const Token& token) {
        if (!reader.only_defining()) read_formula(reader, {command(token.is("(") ? ")" : "]")}, "a formula");
      },
      Command::fixed);
  commands.add("ensuremath",
               [](Reader& reader, const Token&) { write_formula(reader, reader.in.argument()); });
  // Chemistry is a formula too.
  commands.add("ce ch", [](Reader& reader, const Token&) { reader.write(spell(reader.in.argument())); });
}

}  // namespace argmine::formats::latex
