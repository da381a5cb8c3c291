// Commands that arrange the page: breaks, spaces, headings and boxes.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

void read_heading(Reader& reader, const Token& token) {
  if (!reader.in.take_if(character(U'*'))) {
    step_counter(reader, std::string(token.name()));
    reader.counters["sub" + std::string(token.name())] = 0;
  }
  reader.in.option();
  reader.in.put_back(reader.in.argument() + Tokens{close_brace, builtin("par")});
  reader.end_line(2);
  reader.open();
  reader.restyle("heading");
}

void read_line_break(Reader& reader, const Token&) {
  if (reader.in.peek().is(U'*')) reader.in.take();
  // Only a length is its option: "\\ [1] Smith" starts a reference.
  if (const auto option = reader.in.option()) {
    const Tokens length = bare(*option);
    const bool measures = std::ranges::any_of(length, &Token::is_command) ||
                          (length.size() > 2 && length.size() < 12 && !text::is_letter(length[0].code) &&
                           text::is_lower(length.back().code));
    if (!measures) reader.in.put_back(characters("[") + *option + characters("]"));
  }
  reader.end_line(1);
}

}  // namespace

void add_layout(Commands& commands) {
  commands.add("par endgraf @@par", [](Reader& reader, const Token&) { reader.end_line(2); }, Command::fixed);
  commands.rewrite(
      "bigskip medskip smallskip bigbreak medbreak smallbreak newpage clearpage cleardoublepage vfill "
      "tcblower",
      "", R"(\par)");
  commands.add("\\ tabularnewline", read_line_break, Command::fixed);
  commands.add("newline cr", [](Reader& reader, const Token&) { reader.end_line(1); });
  commands.add("part chapter section subsection subsubsection paragraph subparagraph addsec minisec",
               read_heading);
  commands.rewrite("@startsection", "m m m m m m s o m", R"(\IfBooleanF{#7}{\stepcounter{#1}}\section*{#9})");

  commands.add("part@words", [](Reader& reader, const Token&) { reader.page.part_words(); });
  commands.add("xspace", [](Reader& reader, const Token&) {
    if (!reader.in.peek().is(U'-')) reader.page.soft_space();
  });
  const auto space = [](Reader& reader, const Token&) { reader.write(U" "); };
  commands.add(" ", space);
  commands.add(
      ", ; : > quad qquad enspace enskip thinspace medspace thickspace nobreakspace hfill hfil hss dotfill "
      "hrulefill break and",
      space);
  commands.rewrite("linebreak pagebreak", "o", R"(\ )");
  commands.rewrite("hspace vspace addvspace", "s m", R"(\part@words)");
  commands.rewrite("rule", "o m m", R"(\part@words)");
  commands.rewrite("includegraphics includepdf lstinputlisting", "s o m", R"(\part@words)");
  commands.add("vskip hskip kern raise lower", [](Reader& reader, const Token& token) {
    take_length(reader);
    if (token.is("vskip")) reader.end_line(2);
    if (token.is("hskip")) reader.page.part_words();
  });

  commands.rewrite("makebox framebox", "o o m", R"(\part@words{#3}\part@words)");
  commands.rewrite("parbox", "o o o m m", R"(\part@words{#5}\part@words)");
  commands.rewrite("raisebox", "m o o m", "{#4}");
  commands.rewrite("colorbox rotatebox foreignlanguage hyperlink hypertarget adjustbox", "o m m", "{#3}");
  commands.rewrite("scalebox", "m o m", "{#3}");
  commands.rewrite("fcolorbox resizebox multicolumn", "s o m m m", "{#5}");
  commands.rewrite("multirow", "o m o m o m", "{#6}");
  commands.rewrite("makecell shortstack thead tcbox", "o m", "{#2}");
  commands.rewrite("centerline leftline rightline opening closing", "m", R"(\par{#1}\par)");
  commands.rewrite("caption", "s o m", R"(\par{#3}\par)");
  commands.rewrite("captionof", "s m o m", R"(\par{#4}\par)");
  commands.rewrite("bibitem", "o m", R"(\newline)");

  // Those that print nothing of their arguments.
  commands.rewrite(
      "noindent indent centering raggedright raggedleft RaggedRight justifying sloppy fussy maketitle "
      "tableofcontents listoffigures listoftables listoftodos listofchanges appendix hline selectfont strut "
      "null "
      "leavevmode nobreak allowbreak goodbreak singlespacing onehalfspacing doublespacing linenumbers "
      "nolinenumbers frenchspacing raggedbottom flushbottom onecolumn phantomsection FloatBarrier newblock "
      "endhead endfirsthead endfoot endlastfoot boldmath unboldmath normalem qed qedhere today - / ! verb "
      "Verb lstinline",
      "", "");
  commands.rewrite(
      "toprule midrule bottomrule addlinespace nopagebreak nolinebreak printbibliography footnotemark", "o",
      "");
  commands.rewrite(
      "label index bibliography bibliographystyle addbibresource nocite pagestyle thispagestyle "
      "pagenumbering "
      "title author date thanks address signature affil affiliation geometry newgeometry hypersetup sisetup "
      "captionsetup lstset tcbset tikzset linespread setstretch fontfamily fontseries fontshape fontencoding "
      "selectlanguage cline rowcolor cellcolor arrayrulecolor pagecolor sethlcolor setstcolor needspace "
      "enlargethispage graphicspath hyphenation urlstyle theoremstyle typeout message fancyhf fancyhead "
      "fancyfoot lhead chead rhead lfoot cfoot rfoot markright externaldocument AtEndDocument noalign "
      "everypar "
      "usecounter definechangesauthor",
      "s o m", "");
  commands.rewrite("cmidrule", "o d() m", "");
  commands.rewrite(
      "setlength addtolength settowidth settoheight settodepth fontsize markboth addtocontents colorlet "
      "DeclareMathOperator pdfbookmark PackageWarning ClassWarning PackageInfo ClassInfo",
      "s o m m", "");
  commands.rewrite("definecolor providecolor addcontentsline @setfontsize PackageError ClassError", "o m m m",
                   "");
  commands.rewrite("newcolumntype", "m o m", "");
  commands.rewrite("titlespacing", "s m m m m o", "");
}

}  // namespace argmine::formats::latex
