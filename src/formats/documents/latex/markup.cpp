// Commands that mark words up: fonts, colours, powers, references and notes.
#include "formats/documents/latex/reader.h"
#include "formats/documents/scripts.h"

namespace argmine::formats::latex {
namespace {

void read_font_switch(Reader& reader, const Token& token) {
  const std::string_view name = token.name();
  if (token.spaced) reader.page.part_words();
  if (name == "bf" || name == "bfseries") return reader.restyle("bold");
  if (name == "mdseries" || name == "normalfont") reader.restyle("", "bold");
  if (name == "upshape" || name == "normalfont") reader.restyle("", "italics");
  if (name.starts_with("it") || name.starts_with("sl") || name == "em") reader.restyle("italics");
}

void read_colour(Reader& reader, const Token&) {
  reader.in.option();
  const std::string colour = reader.name_argument();
  reader.restyle(colour == "black" ? "" : "colour " + colour, "colour ");
}

void read_script(Reader& reader, const Token& token) {
  std::u32string words = reader.text_of(reader.in.argument());
  if (words.empty()) return;
  // A raised minus is often typed as a formula.
  if (words.find(U'\\') == std::u32string::npos) std::erase(words, U'$');
  reader.write(token.is("textsubscript") ? lowered(words) : raised(words));
}

// "3\nicefrac{1}{2}" must not read as "31/2", nor "\frac{a+b}{2}" as "a+b/2".
void read_fraction(Reader& reader, const Token&) {
  reader.in.option();
  const auto take_part = [&] {
    const std::u32string part = reader.text_of(reader.in.argument());
    return part.find_first_of(U" +-−/") == std::u32string::npos ? part : U"(" + part + U")";
  };
  const std::u32string above = take_part();
  const std::u32string below = take_part();
  reader.page.part_words();
  reader.write(above + U"/" + below);
  reader.page.part_words();
}

// A key or an address, in which "~", "_" and "--" are no markup.
std::u32string take_key(Reader& reader) {
  Tokens key = reader.expanded(reader.in.argument());
  for (Token& token : key) {
    if (token.name().size() == 1 && std::string_view("%#&_").find(token.name()) != std::string::npos)
      token = character(static_cast<char32_t>(token.name()[0]));
  }
  return spell(key);
}

void read_citation(Reader& reader, const Token&) {
  reader.in.take_if(character(U'*'));
  while (reader.in.option()) {
  }
  reader.write(U"[" + take_key(reader) + U"]");
}

}  // namespace

void add_markup(Commands& commands) {
  commands.add("it itshape em sl slshape bf bfseries upshape mdseries normalfont", read_font_switch);
  commands.rewrite(
      "rm sf tt sc rmfamily sffamily ttfamily scshape tiny scriptsize footnotesize small normalsize large "
      "Large "
      "LARGE huge Huge smaller larger",
      "", "");
  commands.rewrite("textit emph textsl mathit", "m", R"({\it#1})");
  commands.rewrite("textbf mathbf", "m", R"({\bf#1})");
  commands.rewrite("textup", "m", R"({\upshape#1})");
  commands.rewrite("textnormal", "m", R"({\normalfont#1})");
  commands.rewrite(
      "textrm textsf texttt textsc textmd text mathrm underline uline uuline uwave dashuline dotuline ul hl "
      "so "
      "caps mbox fbox smash llap rlap MakeUppercase MakeLowercase uppercase lowercase",
      "m", "{#1}");
  commands.add("color", read_colour);
  commands.rewrite("normalcolor", "", R"(\color{black})");
  commands.rewrite("textcolor", "o m m", R"({\color{#2}#3})");

  commands.add("textsuperscript textsubscript", read_script);
  commands.add("nicefrac sfrac frac tfrac dfrac textfrac", read_fraction);
  commands.rewrite("enquote textquote say blockquote", "s o m", "“{#3}”");
  commands.rewrite("texorpdfstring", "m m", "#1");

  commands.add(
      "cite citep citet citealp citealt citeauthor citeyear citenum parencite textcite autocite footcite",
      read_citation);
  commands.add("ref eqref autoref cref Cref pageref nameref vref url path nolinkurl",
               [](Reader& reader, const Token&) {
                 reader.in.take_if(character(U'*'));
                 reader.write(take_key(reader));
               });
  commands.rewrite("href", "o m m", "{#3}");
  commands.rewrite("hyperref", "o m", "{#2}");
  commands.rewrite("footnote footnotetext marginpar", "o m", R"(\ ({#2})\part@words)");
}

}  // namespace argmine::formats::latex
