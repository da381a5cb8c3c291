#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "formats/documents/latex/macros.h"

namespace argmine::formats::latex {

class Reader;

// A command that the reader knows without a definition.
struct Command {
  using Handler = void (*)(Reader&, const Token&);
  enum Trait : unsigned {
    expands = 1,      // it only puts tokens back, so it works inside a number, a name or an \edef too
    conditional = 2,  // a \fi closes it
    revision = 4,     // it deletes or adds text, in a formula too
    fixed = 8,        // a file's definition of it is ignored
  };

  Handler handler = nullptr;
  std::shared_ptr<const Macro> rewrite;  // in place of a handler
  unsigned traits = 0;

  bool is(Trait trait) const { return (traits & trait) != 0; }
};

// `names` is a literal, with spaces between the names. The first to claim a name keeps it.
class Commands {
 public:
  static const Command* find(std::string_view name);

  void add(std::string_view names, Command::Handler handler, unsigned traits = 0);
  // A command that stands for others. `signature` is as for \NewDocumentCommand.
  void rewrite(std::string_view names, std::string_view signature, std::string_view body,
               unsigned traits = 0);

 private:
  Commands();
  void insert(std::string_view names, const Command& command);
  Tokens lex(std::string_view source);

  Input in_;
  std::unordered_map<std::string_view, Command> commands_;
};

// Each is in the file of its name.
void add_conditionals(Commands& commands);
void add_counters(Commands& commands);
void add_definitions(Commands& commands);
void add_environments(Commands& commands);
void add_files(Commands& commands);
void add_formulas(Commands& commands);
void add_layout(Commands& commands);
void add_lists(Commands& commands);
void add_markup(Commands& commands);
void add_primitives(Commands& commands);
void add_revisions(Commands& commands);
void add_signs(Commands& commands);
void add_switches(Commands& commands);
void add_units(Commands& commands);

// Calls `use` with each word of a list that has spaces between them.
template <typename Use>
void for_each_word(std::string_view list, const Use& use) {
  while (!list.empty()) {
    const std::string_view word = list.substr(0, list.find(' '));
    if (!word.empty()) use(word);
    list.remove_prefix(std::min(word.size() + 1, list.size()));
  }
}

// A table that is written as "name=text name=text".
using Spellings = std::unordered_map<std::string_view, std::u32string>;
Spellings spellings(std::string_view list);

}  // namespace argmine::formats::latex
