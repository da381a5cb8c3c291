#include "formats/documents/latex/commands.h"

#include "text/unicode.h"

namespace argmine::formats::latex {

Commands::Commands() {
  // Units come last, since some have the names of other commands.
  for (const auto add_some :
       {add_conditionals, add_counters, add_definitions, add_files, add_formulas, add_layout, add_lists,
        add_markup, add_primitives, add_revisions, add_signs, add_switches, add_environments, add_units})
    add_some(*this);
}

const Command* Commands::find(std::string_view name) {
  static const Commands known;
  const auto found = known.commands_.find(name);
  return found == known.commands_.end() ? nullptr : &found->second;
}

void Commands::insert(std::string_view names, const Command& command) {
  if (names == " ") commands_.emplace(names, command);
  for_each_word(names, [&](std::string_view name) { commands_.emplace(name, command); });
}

void Commands::add(std::string_view names, Command::Handler handler, unsigned traits) {
  insert(names, {handler, nullptr, traits});
}

void Commands::rewrite(std::string_view names, std::string_view signature, std::string_view body,
                       unsigned traits) {
  Macro macro{.parameters = parse_signature(in_, lex(signature)), .body = lex(body)};
  insert(names, {nullptr, std::make_shared<const Macro>(std::move(macro)), traits});
}

Tokens Commands::lex(std::string_view source) {
  Lexer lexer(source, in_.names, false);
  Tokens tokens;
  while (const Token token = lexer.next())
    tokens.push_back(token.is_command() ? builtin(token.name()) : token);
  return tokens;
}

Spellings spellings(std::string_view list) {
  Spellings table;
  for_each_word(list, [&](std::string_view entry) {
    const std::size_t equals = entry.find('=', 1);
    table.emplace(entry.substr(0, equals), text::to_utf32(entry.substr(equals + 1)));
  });
  return table;
}

}  // namespace argmine::formats::latex
