#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/documents/latex/commands.h"
#include "formats/documents/latex/latex.h"
#include "formats/documents/latex/page.h"

namespace argmine::formats::latex {

struct List {
  std::string counter;  // of its items, or empty where they have no numbers
  Tokens label;
  int depth = 0;  // among numbered lists
};

// A group or an environment.
struct Scope {
  Page::SharedStyles styles;  // null where nothing shows
  std::shared_ptr<const List> list;
  std::string environment;
  Tokens ending;
};

// A conditional whose \fi has not come yet.
enum class Branch { testing, chosen, every };

// What is known of the other files.
struct Files {
  LatexFiles load;
  bool with_packages = true;
  bool used_packages = false;
  std::map<std::string, std::optional<std::string>> texts;
  std::size_t bytes = 0;  // read so far, with the letter's own
  std::vector<std::string> open;
  std::set<std::string> packages;  // all that were asked for
  std::optional<std::set<std::string>> include_only;
  std::set<std::string> class_options;
  std::set<std::string> options;  // of the package being read
  std::vector<std::pair<std::string, Tokens>> declared_options;
  int subdocuments = 0;  // included files with a \begin{document} of their own that are open
};

// A small TeX: it expands macros, and runs the commands that it knows. Their handlers share its state.
class Reader {
 public:
  enum class Part { fragment, preamble, package, document };

  Input in;
  Meanings meanings;
  Page page;
  Files files;
  std::vector<Scope> scopes{{.styles = std::make_shared<const Styles>()}};
  std::vector<Branch> branches;
  std::map<std::string, long long> counters;
  std::map<std::string, std::set<std::string>> resets;  // the counters that each one's step resets
  std::vector<std::string> notices;
  std::vector<std::string> unknown_commands;
  Part part = Part::fragment;
  bool has_document = false;  // the letter's file has a \begin{document}
  bool in_formula = false;
  bool next_is_global = false;
  bool ended = false;

  // Reads to the end of the input.
  void run();
  void run(const Tokens& tokens);
  // The text that the tokens make, on one line. It does not reach the page.
  std::u32string text_of(const Tokens& tokens);
  // With all macros expanded, as by \edef.
  Tokens expanded(const Tokens& tokens);
  // The next argument, expanded, as the name of something.
  std::string name_argument();

  // Expands `token` once, if it can be, and puts the result back.
  bool expand(const Token& token);
  // Expands until the next token is one that cannot be, and leaves it there.
  Token peek_expanded();
  void perform(const Command& command, const Token& token);

  // What \let made of the token, or else the token itself.
  Token resolve(const Token& token) const;
  Meanings::Meaning macro_of(const Token& token) const;
  // Null for one that the file defined.
  const Command* command_of(const Token& token) const;
  bool is_defined(const Token& token) const;
  Token named(std::string_view name);
  void define(std::string_view name, Macro macro, bool global = false);

  void open();
  void close();
  void close_to(std::size_t count);
  // Adds `style`, in place of those that start with `replaced`. Either may be empty.
  void restyle(const std::string& style, std::string_view replaced = "");
  void write(std::u32string_view piece) { page.write(piece, scopes.back().styles); }
  void end_line(std::size_t breaks);
  void notify(std::string notice);
  // In a preamble or a package, which print nothing.
  bool only_defining() const { return part == Part::preamble || part == Part::package; }

 private:
  void step();
  void read_character(const Token& token);
  bool call(const Macro& macro, const Token& token);

  int recursion_ = 0;
};

// What the handlers of one file need from another.
void read_unknown(Reader& reader, const Token& token);
// The words of an option: all of them, or the title alone if it holds settings.
Tokens words_of_option(const Tokens& option);
// `closer` is "$", "$$", "\)", "\]" or an \end.
void read_formula(Reader& reader, const Tokens& closer, const std::string& opened);
bool is_conditional(const Reader& reader, const Token& token, const Token& next);
void read_unknown_conditional(Reader& reader, const Token& token);
void set_switch(Reader& reader, const std::string& name, bool on, bool global);
bool is_tight_sign(const Token& token);
bool is_known_environment(std::string_view name);
void begin_list(Reader& reader, const std::string& kind);
// An assignment to a register of TeX, if the token is one.
bool read_register(Reader& reader, const Token& typed);
long long take_number(Reader& reader);
// In points. The lengths that TeX would measure count as 0.
double take_length(Reader& reader);
long long evaluate(Reader& reader, const Tokens& expression);
// Takes "<", "=" or ">".
char32_t take_relation(Reader& reader);
void new_counter(Reader& reader, const std::string& name, const std::string& outer);
void step_counter(Reader& reader, const std::string& name);

}  // namespace argmine::formats::latex
