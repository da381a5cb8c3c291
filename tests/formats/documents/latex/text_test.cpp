// What a LaTeX file shows, and what it hides.
#include "reading.h"

namespace argmine::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(LatexText, IsReadAsItIsShown) {
  const Document document = read_tex(R"(\documentclass{article}
\newcommand{\ours}{Quiet\-Leaf}
\begin{document}
\section*{Results} % not this
\ours{} gains 5\% on $x_{i} < 2$, as G\"odel
said~\cite[p.~2]{g31}.\label{here}
\begin{enumerate} \item ``One'' \item \textbf{Two} \end{enumerate}
\input{more}
\end{document} Nor this.)");
  EXPECT_EQ(document.text,
            "Results\n\nQuietLeaf gains 5% on $x_{i} < 2$, as Gödel said [g31].\n\n1. “One”\n2. Two");
  EXPECT_THAT(document.notices, ElementsAre(HasSubstr("\\input{more} was not read; join the files")));
  EXPECT_THAT(set_in(document, "heading"), ElementsAre("Results"));
  EXPECT_THAT(set_in(document, "bold"), ElementsAre("Two"));
}

TEST(LatexText, KeepsItsStyles) {
  const Document document = read_tex(
      R"(\emph{a \textup{b}} {\color{blue} c \textcolor{black}{d}} \begin{bf}e\end{bf} f \begin{reply}g\end{reply})");
  EXPECT_EQ(document.text, "a b c d e f\n\ng");
  EXPECT_THAT(set_in(document, "italics"), ElementsAre("a"));
  EXPECT_THAT(set_in(document, "colour blue"), ElementsAre("c"));
  EXPECT_THAT(set_in(document, "bold"), ElementsAre("e"));
  EXPECT_THAT(set_in(document, "the environment reply"), ElementsAre("g"));
}

TEST(LatexText, KeepsUnits) {
  expect_texts({
      {R"(\SI{5}{\micro\gram} or 5 \micro\gram of it)", "5 μg or 5 μg of it"},
      {R"(\qty[mode=text]{2.5}{\milli\gram\per\kilo\gram\per\day})", "2.5 mg/kg/d"},
      {R"(\SI{9.8}{\metre\per\second\squared}, \si{\per\cubic\centi\metre})", "9.8 m/s², cm⁻³"},
      {R"(\unit{\joule\per\mole\kelvin\tothe{4}})", "J mol⁻¹ K⁴"},
      {R"(\SI{3}{kg.m^2.s^{-1}}, \SI{4}{mg/\mL}, \qty{5}{\uM}, \SI{6}{$\mu$m})",
       "3 kg m² s⁻¹, 4 mg/mL, 5 μM, 6 μm"},
      {R"(\SIrange{3}{7}{\percent}; \qtyrange{-4}{37}{\degreeCelsius})", "3 % to 7 %; -4 °C to 37 °C"},
      {R"(\qtylist{1;2;3}{\nm}, \numrange{1}{5}, \qtyproduct{2x3}{\m})",
       "1 nm, 2 nm and 3 nm, 1 to 5, 2 m × 3 m"},
      {R"(\num{1.5e-3}, \num{e6}, \num{2+-0.1}, \num{3 \pm 1})", "1.5 × 10⁻³, 10⁶, 2±0.1, 3 ± 1"},
      {R"(\ang{45} and \ang{1;2;3}, 37\degree C, \SI{90}{\degree})", "45° and 1°2′3″, 37°C, 90°"},
      {R"(\DeclareSIUnit\rev{rpm}\SI{80}{\rev}, \SI{2}{\kilo\parsec}, \unit[5]{mg})",
       "80 rpm, 2 kparsec, 5 mg"},
      {R"(\SI{5}{\micro m}, \SI{10}[\$]{\per\hour}, \SI{5}{\%})", "5 μm, $10 h⁻¹, 5 %"},
  });
}

TEST(LatexText, KeepsSignsAndScripts) {
  expect_texts({
      {R"(8\,\textmu g, p \textless{} 0.05, p \textgreater 1, 3\texttimes 4)", "8 μg, p < 0.05, p > 1, 3×4"},
      {R"(5\textpm2 \textdegree C, TNF-\textalpha is \textonehalf)", "5±2 °C, TNF-α is ½"},
      {R"(10\textsuperscript{6} cells, CO\textsubscript{2}, s\textsuperscript{$-$1})", "10⁶ cells, CO₂, s⁻¹"},
      {R"(2\textsuperscript{0.5}, 3\nicefrac{1}{2}, \sfrac{a+b}{2})", "2^{0.5}, 3 1/2, (a+b)/2"},
      {R"(Stra\ss e, \L\'od\'z, \v{S}\c{c}\k{a}, na\"{\i}ve, \~{}5)", "Straße, Łódź, Šçą, naïve, ~5"},
      {R"(``a'' \textrightarrow{} b --- 1--2 \ldots and \ding{51}\char"41)", "“a” → b — 1–2 … and ✓A"},
      {R"(a \textnewsign{} b)", R"(a \textnewsign b)"},
      {R"(\url{http://a.b/~c%20d_e--f} \verb|50% \x{| \href{http://a/%7E}{g})",
       R"(http://a.b/~c%20d_e--f 50% \x{ g)"},
  });
}

TEST(LatexText, LeavesFormulasAsTyped) {
  expect_texts({
      {R"(\def\R{\mathbb{R}}$\alpha x \in \R^{2}$, \(a\le b\), \[ \SI{5}{\gram} \])",
       R"($\alpha x \in \R^{2}$, $a\le b$, $\SI{5}{\gram}$)"},
      {R"($a \text{ if $b$}$ and 5 \ensuremath{\mu}g)", R"($a \text{ if $b$}$ and 5 $\mu$g)"},
      {R"(\def\be{\begin{equation}}\def\ee{\end{equation}}So \be x=1 \ee holds)", "So $x=1$ holds"},
      {R"(\newenvironment{eq}{\begin{align*}}{\end{align*}}\begin{eq}x\end{eq}y)", "$x$\n\ny"},
      {R"($a\DIFdelbegin \DIFdel{+b}\DIFdelend \DIFaddbegin \DIFadd{-c}\DIFaddend \iffalse d\fi$)", "$a-c$"},
  });
}

TEST(LatexText, NumbersListsAsThePageDoes) {
  expect_texts({
      {R"(\begin{enumerate}[label=\textbf{Q\arabic*:}, start=3]\item a \item b\end{enumerate})",
       "Q3: a\nQ4: b"},
      {R"(\begin{enumerate}[(i)]\item a \item[*] b \item c\end{enumerate})", "(i) a\n* b\n(ii) c"},
      {R"(\begin{enumerate}\item a\end{enumerate}\begin{enumerate}[resume]\item b\end{enumerate})",
       "1. a\n\n2. b"},
      {R"(\begin{enumerate}\item a\begin{enumerate}\item b\end{enumerate}\item c\end{enumerate})",
       "1. a\n\n(a) b\n\n2. c"},
      {R"(\begin{itemize}[noitemsep]\item a\end{itemize})", "- a"},
  });
}

TEST(LatexHidden, DeletedTextIsNotRead) {
  expect_texts({
      {R"(We have \deleted[id=A]{not }\added{now }a \replaced[id=B]{small}{large} one \sout{too}.)",
       "We have now a small one."},
      {R"(a \st{b} \xout{c} \phantom{d} e \todo[inline]{f})", "a e"},
      {R"(\providecommand{\DIFdel}[1]{{\tiny #1}}\providecommand{\DIFadd}[1]{{\color{blue}\uwave{#1}}}
          a \DIFdelbegin \section{\DIFdel{b}}\DIFdelend \DIFaddbegin \DIFadd{c}\DIFaddend{} \DIFdel{d} e)",
       "a c e"},
      {R"(\newcommand\cut{\bgroup\markoverwith{\color{red}\rule[.5ex]{2pt}{1pt}}\ULon}a \cut{b} c)", "a c"},
      {R"(\newcommand{\old}[1]{\textcolor{red}{\sout{#1}}}\newcommand{\note}[1]{}a \old{b} \note{c} $d\note{e}$)",
       "a $d$"},
      {R"(\newcommand{\st}{such that}a \st b)", "a such that b"},
      {R"(\usepackage{changes}a \comment[id=A]{b} c)", "a c"},
  });
}

TEST(LatexHidden, OnlyTheBranchThatHoldsIsRead) {
  expect_texts({
      {R"(a \iffalse b \ifx\c\d e \else f \fi \figure g \else h \fi i)", "a h i"},
      {"a \\iffalse b % \\fi\n c { \\fi d", "a d"},
      {R"(\newif\ifdraft \ifdraft a\else b\fi \drafttrue \ifdraft c\else d\fi \unless\ifdraft e\fi)", "b c"},
      {R"(\newif\ifx@ {\x@true}\ifx@ a\fi {\global\x@true}\ifx@ b\fi)", "b"},
      {R"(\if0 a \fi \if11 b\fi \ifnum 2>10 c\else d\fi \ifcase 1 e\or f\or g\else h\fi)", "b d f"},
      {R"(\def\v{1}\ifnum\v=1 a\fi \ifnum 0\ifxetex 1\fi=0 b\fi \ifnum1=2\else c\fi \ifdim 1cm>2mm d\fi)",
       "a b c d"},
      {R"(\def\a{}\ifdefined\a a\fi \ifdefined\draft b\fi \ifx\draft\undefined c\fi \ifx\a\empty d\fi)",
       "a c d"},
      {R"(\newtoggle{t}\iftoggle{t}{a}{b} \toggletrue{t}\iftoggle{t}{c}{d} \nottoggle{t}{e}{})", "b c"},
      {R"(\newboolean{s}\setboolean{s}{true}\ifthenelse{\boolean{s} \and \not\(\equal{x}{y} \or 1>2\)}{a}{b})",
       "a"},
      {R"(\usepackage{ifdraft}\ifdraft{a}{b})", "b"},
      {R"(\newbool{s}\ifbool{s}{a}{b} \booltrue{s}\ifs c\fi)", "b c"},
      {R"(\let\ifnotes\iffalse \ifnotes a\fi b \iffalse $x \iff y$ \ifthenelse{1=1}{}{} \fi c)", "b c"},
      {R"(\newif\ifn \ifn\newcommand{\n}[1]{#1}\else\newcommand{\n}[1]{}\fi a \n{b})", "a"},
  });
}

TEST(LatexHidden, AnUnknownSwitchHidesNothingAndGetsANotice) {
  const Document document = read_tex(R"(\ifdraft a\else b\fi{} \iftoggle{long}{c}{d})");
  EXPECT_EQ(document.text, "a b c d");
  EXPECT_THAT(document.notices, ElementsAre(HasSubstr("\\ifdraft"), HasSubstr("\"long\"")));
}

TEST(LatexHidden, CommentEnvironmentsAndTheRestOfAFileAreNotRead) {
  expect_texts({
      {R"(\usepackage{comment}a \begin{comment} b { $ 5% \end{comment} c)", "a c"},
      {R"(\begin{comment}The reviewer's.\end{comment})", "The reviewer's."},
      {R"(\excludecomment{x}\includecomment{y}\begin{x}a\end{x}\begin{y}b\end{y})", "b"},
      {R"(\usepackage{verbatim}\newenvironment{x}{\comment}{\endcomment}\begin{x} a\end{x}b)", "b"},
      {R"(\NewEnviron{x}{}\NewEnviron{y}[1]{#1: \BODY}\begin{x}a\end{x}\begin{y}{b}c\end{y})", "b: c"},
      {R"(\newenvironment{x}{\setbox0\vbox\bgroup}{\egroup}\begin{x}a\end{x}b)", "b"},
      {"a\n\\endinput\nb", "a"},
  });
}

TEST(LatexUnknown, CommandsNeitherJoinNorDropWords) {
  expect_texts({
      {R"(\pair{first}{second}third\mark fourth\mark{}fifth\tag{sixth}.)",
       "first second third fourth fifth sixth."},
      {R"((\gls{cat}) \note[Ann says]{no} \fig[width=3cm]{a} \ask [1])", "(cat) [Ann says] no a [1]"},
      {R"(\begin{point}[On power]{Ann}{p. 2}Why?\end{point})", "On power Ann p. 2 Why?"},
      {R"(\begin{tcolorbox}[colback=red!5, title={Comment 1}]Why?\end{tcolorbox})", "Comment 1 Why?"},
      {R"(a\hspace{1em}b\vspace*{2pt}c\hskip 1em plus 1fil d\parskip=3pt{} un\textbf{like}ly)",
       "a b c d unlikely"},
      {"a\\\\[2pt]b\\\\\n[1] c", "a\nb\n[1] c"},
  });
}

TEST(LatexUnknown, CommandsStillSetTheirWordsApart) {
  const Document document = read_tex("\\RC Why so?\n\n\\AR Because.\n\n\\reply{Done.} Next");
  EXPECT_THAT(set_in(document, "the command \\RC"), ElementsAre("Why so?"));
  EXPECT_THAT(set_in(document, "the command \\AR"), ElementsAre("Because."));
  EXPECT_THAT(set_in(document, "the command \\reply"), ElementsAre("Done."));
  EXPECT_THAT(document.notices, ElementsAre(HasSubstr("no definition was found for \\RC, \\AR,")));
  EXPECT_THAT(read_tex(R"(\noindent\small a \reply{b})").notices, IsEmpty());
}

}  // namespace
}  // namespace argmine::tests
