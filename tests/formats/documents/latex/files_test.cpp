// The files beside a letter.
#include "reading.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string reply_class = R"(\NeedsTeXFormat{LaTeX2e}[1995/12/01]
\ProvidesClass{reply}[2020/01/01 Replies]
\newif\if@notes
\DeclareOption{notes}{\@notestrue}
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass[11pt]{article}
\RequirePackage{xcolor,labels}
Stray words, a lone $ and a lone }.
\catcode`\%=14 \catcode`\{=1
\if@twocolumn \setlength\parindent{1em}\else \parindent 15\p@ \fi
\newcolumntype{C}{>{$}c<{$}}
\def\spin{\spin}\spin
\renewcommand\normalsize{\@setfontsize\normalsize\@xpt\@xiipt \abovedisplayskip 10\p@ \@plus2\p@}
\normalsize \color{gray}
\renewcommand\section{\@startsection{section}{1}{\z@}{-3ex \@plus -1ex}{2ex}{\bfseries}}
\def\@maketitle{\begin{center}\@title\end{center}}
\newcommand\journal[1]{\gdef\@journal{#1}}
\newcounter{point}
\long\def\RC#1\par{\par\vskip 6\p@ \@plus 2\p@\global\advance\c@point\@ne
  \@tempdima=\linewidth \advance\@tempdima by -2em \@afterheading
  \hb@xt@ 2em{\@pointname\ \@arabic\c@point:\hss}\@framed{2pt}{#1}\par}
\if@notes \newcommand\note[1]{(#1)}\else \let\note\@gobble \fi
\ExplSyntaxOn \cs_new:Npn \reply_x:n #1 { \if_meaning:w $ #1 } \ExplSyntaxOff
\AtBeginDocument{\def\us{the authors}Stray again.}
\endinput
\def\us{nobody})";

TEST(LatexFiles, AreIncludedInPlace) {
  const Document document = read_tex(
      R"(\documentclass{article}\input{macros}
\begin{document}
a \input{./parts/one} c \input two.txt \include{three}\subfile{four}g
\end{document})",
      {{"macros.tex", R"(\def\b{b}Not printed.)"},
       {"parts/one.tex", "\\b\n\\endinput\nNot this."},
       {"two.txt", "d"},
       {"three.tex", "e"},
       {"four.tex", R"(\documentclass[main]{subfiles}\title{No}\begin{document}f\end{document}No.)"}});
  EXPECT_EQ(document.text, "a b c d\n\ne\n\nf g");
  EXPECT_THAT(document.notices, IsEmpty());
}

TEST(LatexFiles, ThatAreMissingOrIncludeThemselvesGetANotice) {
  const Document document =
      read_tex(R"(\input{a} \input{gone} \iffalse\input{off}\fi)",
               {{"a.tex", R"(x \input{b})"}, {"b.tex", R"(y \input{a.tex})"}, {"off.tex", "z"}});
  EXPECT_EQ(document.text, "x y");
  EXPECT_THAT(document.notices, ElementsAre(AllOf(HasSubstr("\\input{a.tex}"), HasSubstr("includes itself")),
                                            AllOf(HasSubstr("\\input{gone}"), HasSubstr("no such file"))));
  EXPECT_THAT(tex_refusal(R"(\input{gone})"), HasSubstr("has no text of its own"));
}

TEST(LatexFiles, ShareOneLimitAndAreNamedInErrors) {
  const Folder folder = {{"big.tex", "%" + std::string(2'000'000, 'x') + "\nword"},
                         {"bad.tex", "It costs $5."}};
  EXPECT_EQ(read_tex(times(2, R"(\input{big})"), folder).text, "word word");
  EXPECT_THAT(tex_refusal(times(3, R"(\input{big})"), folder), HasSubstr("limit of 5 MB"));
  EXPECT_THAT(tex_refusal(R"(\input{bad})", folder), HasSubstr("bad.tex: not valid LaTeX"));
}

TEST(LatexFiles, AClassGivesDefinitionsAndNoText) {
  const Folder folder = {{"reply.cls", reply_class},
                         {"labels.sty", R"(\RequirePackage{labels}\def\@pointname{Comment})"}};
  const std::string rest = R"({reply}\journal{Orchards}
\begin{document}\maketitle\normalsize
\section{Reviewer 1}
\RC Why two?

Thanks from \us. \note{Ask Ann.}
\end{document})";
  const Document document = read_tex("\\documentclass" + rest, folder);
  EXPECT_EQ(document.text, "Reviewer 1\n\nComment 1: Why two?\n\nThanks from the authors.");
  EXPECT_THAT(document.notices, IsEmpty());
  EXPECT_THAT(set_in(document, "the command \\RC"), ElementsAre("Comment 1: Why two?"));
  EXPECT_THAT(set_in(document, "colour gray"), IsEmpty());
  EXPECT_THAT(read_tex("\\documentclass[notes]" + rest, folder).text, HasSubstr("(Ask Ann.)"));
}

TEST(LatexFiles, AClassThatCannotBeFollowedIsLeftOut) {
  const Document document =
      read_tex(R"(\usepackage{odd}\reply{Done.})", {{"odd.sty", R"(\def\reply#1{\reply{#1}})"}});
  EXPECT_EQ(document.text, "Done.");
  EXPECT_THAT(document.notices,
              ElementsAre(AllOf(HasSubstr("without the class"), HasSubstr("\\reply calls itself"))));
}

}  // namespace
}  // namespace argmine::tests
