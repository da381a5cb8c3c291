// The marks of revision, read as if every change were accepted, and other text that nobody is meant to read.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

void drop_argument(Reader& reader, const Token&) {
  reader.in.option();
  if (reader.in.peek_past_spaces().kind != Kind::character) reader.in.argument();
  reader.page.soften_space();
}

// latexdiff leaves the headings and items of deleted text between these marks, to keep the layout.
void drop_deleted_block(Reader& reader, const Token& token) {
  reader.in.until({command(token.is("DIFdelbegin") ? "DIFdelend" : "DIFdelendFL")});
  reader.page.soften_space();
}

// "\bgroup\markoverwith{\rule[.5ex]{2pt}{.4pt}}\ULon" is how letters make a coloured \sout.
void read_markoverwith(Reader& reader, const Token&) {
  const std::string mark = spell_word(reader.in.argument());
  const bool strikes =
      mark.find("\\rule[") != std::string::npos && mark.find("\\rule[-") == std::string::npos;
  if (!reader.in.take_if(command("ULon"))) return;
  const Tokens words = reader.in.argument();
  reader.in.put_back((strikes ? Tokens{} : words) + Tokens{close_brace});
}

}  // namespace

void add_revisions(Commands& commands) {
  // These mean the same whatever look a file gives them.
  constexpr unsigned by_name = Command::revision | Command::fixed;
  commands.add("deleted DIFdel DIFdelFL", drop_argument, by_name);
  commands.add("DIFdelbegin DIFdelbeginFL", drop_deleted_block, by_name);
  commands.add(
      "DIFaddbegin DIFaddend DIFdelend DIFaddbeginFL DIFaddendFL DIFdelendFL DIFmodbegin DIFmodend",
      [](Reader&, const Token&) {}, by_name);
  commands.add("sout st textst xout chdeleted vphantom", drop_argument, Command::revision);
  commands.add(
      "phantom hphantom",
      [](Reader& reader, const Token&) {
        reader.in.argument();
        reader.page.part_words();
      },
      Command::revision);
  commands.rewrite("added chadded highlight DIFadd DIFaddFL", "o m", "#2", Command::revision);
  commands.rewrite("replaced chreplaced", "o m m", "#2", Command::revision);
  // In a formula, these are a step of the calculation.
  commands.add("cancel bcancel xcancel", drop_argument);
  commands.add("markoverwith", read_markoverwith);
  commands.add("todo missingfigure pdfcomment pdfmargincomment fxnote fxwarning chcomment", drop_argument);
}

}  // namespace argmine::formats::latex
