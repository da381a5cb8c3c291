// In a generated letter, every visible word reaches the text, in order, and no hidden one does.
#include <fmt/format.h>
#include <rapidcheck.h>

#include "reading.h"

namespace argmine::tests {
namespace {

const std::string definitions = R"(\usepackage{comment}
\newif\ifdraft \newif\iffinal \finaltrue
\newtoggle{long} \newboolean{short} \setboolean{short}{true}
\newcommand{\reply}[1]{\textcolor{blue}{#1}}
\newcommand{\aside}[1]{}
\newcommand{\second}[2][]{#2}
\long\def\upto#1\stop{\emph{#1}}
\NewDocumentCommand{\both}{s m o}{#2 \IfValueT{#3}{#3}}
\NewDocumentEnvironment{point}{O{}}{#1 \itshape}{\par}
\NewEnviron{private}{}
\let\cut\sout
)";

// "V" is a place for visible text, and "H" for hidden text.
const std::vector<std::string> forms = {
    R"(\textbf{V})",
    R"({\color{red}V})",
    R"(\section{V})",
    R"(\footnote{V})",
    "V\n\nV",
    R"(V\\{V})",
    R"(\begin{itemize}\item{V}\item{V}\end{itemize})",
    R"(\begin{tabular}{ll}V&V\end{tabular})",
    R"(\reply{V})",
    R"(\aside{H})",
    R"(\second[{H}]{V})",
    R"(\upto{V}\stop{})",
    R"(\both*{V}[{V}])",
    R"(\begin{point}[{V}]V\end{point})",
    R"(\begin{private}H\end{private})",
    R"(\begin{odd}{V}V\end{odd})",
    R"(V\odd{V}{V}V)",
    R"(V\odd V)",
    R"(\odd[{V}]{V})",
    R"(V\hspace{1em}V)",
    R"(\added{V})",
    R"(\deleted{H})",
    R"(\replaced{V}{H})",
    R"(\cut{H})",
    R"(\st{H})",
    R"(\phantom{H})",
    R"(\DIFdelbegin \DIFdel{H}\DIFdelend \DIFaddbegin \DIFadd{V}\DIFaddend{})",
    R"(\iffalse H\fi{})",
    R"(\ifdraft H\else V\fi{})",
    R"(\iffinal V\else H\fi{})",
    R"(\ifnum1<2 V\else H\fi{})",
    R"(\iftoggle{long}{H}{V})",
    R"(\ifthenelse{\boolean{short}}{V}{H})",
    "% hidden\n",
    "\\begin{comment}\nhidden\n\\end{comment}\n",
    R"(\input{F})"};

int pick_below(std::size_t count) {
  return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(count)));
}

struct GeneratedLetter {
  Folder folder;
  std::vector<std::string> visible;

  std::string passage(int depth, bool shown) {
    std::string source;
    for (int parts = 1 + pick_below(3); parts > 0; --parts) {
      source += source.empty() ? "" : " ";
      source += depth > 0 && pick_below(3) > 0 ? fill(forms[pick_below(forms.size())], depth - 1, shown)
                                               : word(shown);
    }
    return source;
  }

  std::string word(bool shown) {
    return shown ? visible.emplace_back(fmt::format("word{}", visible.size())) : "hidden";
  }

  std::string fill(const std::string& form, int depth, bool shown) {
    std::string source;
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (form[i] == 'V' || form[i] == 'H') {
        source += passage(depth, shown && form[i] == 'V');
      } else if (form[i] == 'F' && form[i - 1] == '{') {
        std::string included = passage(depth, shown);
        const std::string name = fmt::format("part{}", folder.size());
        folder[name + ".tex"] = std::move(included);
        source += name;
      } else {
        source += form[i];
      }
    }
    return source;
  }
};

// The runs of letters and digits.
std::vector<std::string> words_in(const std::string& text) {
  std::vector<std::string> words(1);
  for (const char c : text + " ") {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  words.pop_back();
  return words;
}

TEST(LatexProperty, EveryVisibleWordIsReadInOrderAndNoHiddenOne) {
  EXPECT_TRUE(rc::check([] {
    GeneratedLetter letter;
    const std::string first = letter.word(true);
    const std::string body = letter.passage(4, true);
    const bool in_class = pick_below(2) == 0;
    letter.folder["reply.cls"] = in_class ? definitions + "hidden" : "";
    const std::string source = "\\documentclass{reply}\n" + (in_class ? "" : definitions) +
                               "\\begin{document}\n" + first + " " + body + "\n\\end{document} hidden";
    RC_LOG() << source;
    RC_ASSERT(words_in(read_tex(source, letter.folder).text) == letter.visible);
  }));
}

}  // namespace
}  // namespace argmine::tests
