// A letter's own definitions, and those that never end.
#include "reading.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(LatexMacros, AreExpanded) {
  expect_texts({
      {R"(\newcommand*\x[2][a]{#1-#2}\x{b} \x[c]{d} \providecommand{\x}{no}\x e)", "a-b c-d a-e"},
      {R"(\def\ours{Leaf}\def\um{\textmu}\ours is 5 \um m, as is \ours .)", "Leaf is 5 μm, as is Leaf."},
      {R"(\def\a#1{\def\b##1{#1 ##1}}\a{x}\b{y} {\def\b#1{z}}\b{w})", "x y x w"},
      {R"(\def\a#1{\b{#1}}\def\b#1#2{#2 #1}\a{x}{y})", "y x"},
      {R"(\def\a{x}\let\b=\a \edef\a{\a y}\b{} \a{} \expandafter\def\csname c\b\endcsname{z}\cx)", "x xy z"},
      {R"(\def\a{etc\futurelet\n\b}\def\b{\ifx\n.\else.\fi}\a, \a.)", "etc., etc."},
      {R"(\let\old\section \renewcommand{\section}[1]{\old{On #1}}\section{x}y)", "On x\n\ny"},
      {R"(\def\a{\@ifstar{s}{\@ifnextchar[\b{n}}}\def\b[#1]{#1}\a* \a[o] \a.)", "s o n."},
      {R"(\renewcommand\section{\@startsection{section}{1}{\z@}{1ex}{1ex}{\bf}}\section{x}y)", "x\n\ny"},
  });
}

TEST(LatexMacros, MayBeDocumentCommands) {
  expect_texts({
      {R"(\NewDocumentCommand{\x}{s o m}{\IfBooleanT{#1}{! }\IfValueTF{#2}{#2: }{}#3}\x{a} \x*[b]{c})",
       "a ! b: c"},
      {R"(\DeclareDocumentCommand\x{O{a} +m d() D<>{z}}{#1#2\IfNoValueF{#3}{#3}#4}\x{b} \x[c]{d}(e)<f>)",
       "abz cdef"},
      {R"(\NewDocumentCommand\x{t+ r|| g e{^}}{\IfBooleanTF#1{p}{m}#2#3#4}\x+|a|{b}^c \x|d|)", "pabc md"},
      {R"(\NewDocumentEnvironment{x}{O{Ann} m}{#2: }{ (#1)}\begin{x}{Q}Why?\end{x})", "Q: Why? (Ann)"},
      {R"(\NewDocumentEnvironment{x}{+b}{}{}a\begin{x}b\begin{x}c\end{x}d\end{x}e)", "a\n\ne"},
  });
}

TEST(LatexMacros, MayBeDelimited) {
  const Document document = read_tex(R"(
\long\def\RC#1\par{\makebox[0pt][r]{\bf RC:\hspace{4mm}}\textit{#1}\par}
\WithSuffix\long\def\RC*#1\par{\textit{#1}\par}
\long\def\AR#1\par{AR: #1\par}
\def\pair(#1,#2){#2 and #1}
\begin{document}
\RC Why \pair(a,{b, c})?
Say so.

\RC* And more.

Between.

\AR Done.
\end{document} Not this.)");
  EXPECT_EQ(document.text, "RC: Why b, c and a? Say so.\n\nAnd more.\n\nBetween.\n\nAR: Done.");
  EXPECT_THAT(set_in(document, "the command \\RC"), ElementsAre("RC: Why b, c and a? Say so.\n\nAnd more."));
  EXPECT_THAT(set_in(document, "the command \\AR"), ElementsAre("AR: Done."));
  expect_texts({{R"(\def\x#1\stop{}\x no stop comes)", "no stop comes"}});
}

TEST(LatexMacros, CountReviewersAndPoints) {
  const Document document = read_tex(R"(
\newcounter{reviewer}\newcounter{point}[reviewer]
\renewcommand{\thepoint}{\thereviewer.\alph{point}}
\newcommand{\reviewersection}{\stepcounter{reviewer}\section*{Reviewer \thereviewer}}
\newenvironment{point}{\refstepcounter{point}\textbf{Point \thepoint:}}{\par}
\newtheorem{ask}{Question}
\newtcolorbox[auto counter]{remark}[1][]{colback=white, title=Remark~\thetcbcounter, #1}
\newcount\n \n=4 \advance\n by 2
\begin{document}
\reviewersection \begin{point} a \end{point} \begin{point} b \end{point}
\reviewersection \begin{point} c \end{point} \begin{ask}[size] d \end{ask} \begin{remark} e \end{remark}
\the\n, \the\numexpr\value{reviewer}*(\n+1)\relax
\end{document})");
  EXPECT_EQ(
      document.text,
      "Reviewer 1\n\nPoint 1.a: a\n\nPoint 1.b: b\n\nReviewer 2\n\nPoint 2.a: c\n\nQuestion 1 (size). d\n\n"
      "Remark 1 e\n\n6, 14");
  EXPECT_THAT(set_in(document, "the environment point"),
              ElementsAre("Point 1.a: a\n\nPoint 1.b: b", "Point 2.a: c"));
}

TEST(LatexLoops, AreNamed) {
  for (const char* source :
       {R"(\def\a{\a}\a)", R"(\def\a{\a\a}\a)", R"(\def\a{word \a}\a)", R"(\def\a{{\a}}\a)",
        R"(\def\a#1{\a{#1#1}}\a x)", R"(\def\a#1{#1#1}\a\a)", R"(\def\a{\b}\def\b{\a}\a)",
        R"(\def\a{\textsuperscript{\a}}\a)", R"(\def\a{x\a}\edef\b{\a})", R"(\def\a{\ifnum\a}\a)",
        R"(\def\a{\csname a\endcsname}\a)", R"(\def\ok{fine}\newcommand{\a}[1]{#1\textbf{\a{#1}}}\a{\ok})"}) {
    EXPECT_THAT(tex_refusal(source), HasSubstr("the command \\a calls itself in a loop")) << source;
  }
  EXPECT_THAT(tex_refusal(R"(\newenvironment{a}{\begin{a}}{}\begin{a})"),
              HasSubstr("the environment a calls itself"));
}

TEST(LatexLoops, AreNotSeenInMacrosThatEnd) {
  const std::string heavy = "\\def\\x{" + times(100, "\\relax") + " a }";
  EXPECT_EQ(read_tex(heavy + times(40'000, "\\x")).text.size(), 79'999U);
  EXPECT_EQ(read_tex(R"(\newcount\n \def\x{\advance\n1 \ifnum\n<500 \expandafter\x\fi}\x\the\n)").text,
            "500");

  // Each macro uses the one before ten times.
  const auto tower = [](char top) {
    std::string source = R"(\def\a{})";
    for (char name = 'b'; name <= top; ++name)
      source += std::string(R"(\def\)") + name + "{" + times(10, {'\\', static_cast<char>(name - 1)}) + "}";
    return source + '\\' + top + " Done.";
  };
  EXPECT_EQ(read_tex(tower('f')).text, "Done.");
  EXPECT_THAT(tex_refusal(tower('m')), AllOf(HasSubstr("expand to far more"), Not(HasSubstr("loop"))));
}

TEST(LatexErrors, NameWhatIsNeverClosed) {
  EXPECT_THAT(tex_refusal("It costs $5."), HasSubstr("a $ is never closed, before \"5.\""));
  EXPECT_THAT(tex_refusal(R"(\textbf{Why)"), HasSubstr("a { is never closed"));
  EXPECT_THAT(tex_refusal(R"(\iffalse Why)"), HasSubstr("\\iffalse is never closed"));
  EXPECT_THAT(tex_refusal(R"(\begin{verbatim} Why)"), HasSubstr("\\begin{verbatim} is never closed"));
  EXPECT_THAT(tex_refusal(times(300, "{")), HasSubstr("nested past the limit"));
}

}  // namespace
}  // namespace argmine::tests
