// LaTeX files as their reader would see them. The file's own macros, environments and counters are expanded,
// since response letters make their headings and labels with them. Formulas stay as they are written.
#include "formats/documents/documents.h"
#include "formats/documents/latex_source.h"
#include "formats/documents/styled_text.h"
#include "text/word_list.h"

namespace argmine::formats {
namespace {

using text::WordList;

const WordList definers("newcommand renewcommand providecommand DeclareRobustCommand");
const WordList headings("part chapter section subsection subsubsection paragraph subparagraph");
const WordList paragraph_ends("par bigskip medskip smallskip newpage clearpage hrule");
const WordList citations("cite citep citet citealp citeauthor parencite textcite autocite");
// Commands whose first argument, or first two, are not text.
const WordList hiding_one(
    "documentclass usepackage label vspace hspace includegraphics bibliography bibliographystyle pagestyle "
    "thispagestyle title author date thanks index cline pageref colorbox parbox setlist geometry "
    "hypersetup phantom todo addbibresource linespread bibitem address signature");
const WordList hiding_two("setlength addtolength rule fontsize multicolumn multirow resizebox newtheorem");
const WordList formulas("equation align gather multline eqnarray displaymath math alignat flalign");
const WordList verbatims("verbatim lstlisting minted");
const WordList with_layout_argument(
    "tabular tabularx longtable minipage thebibliography multicols adjustwidth");

const std::map<std::string, std::u32string> symbols = {{"ldots", U"…"},      {"dots", U"…"},
                                                       {"LaTeX", U"LaTeX"},  {"TeX", U"TeX"},
                                                       {"S", U"§"},          {"ss", U"ß"},
                                                       {"o", U"ø"},          {"O", U"Ø"},
                                                       {"l", U"ł"},          {"L", U"Ł"},
                                                       {"aa", U"å"},         {"ae", U"æ"},
                                                       {"i", U"i"},          {"quad", U" "},
                                                       {"qquad", U" "},      {",", U" "},
                                                       {";", U" "},          {" ", U" "},
                                                       {"\n", U" "},         {"hfill", U" "},
                                                       {"eg", U"e.g. "},     {"ie", U"i.e. "},
                                                       {"etal", U"et al. "}, {"%", U"%"},
                                                       {"&", U"&"},          {"#", U"#"},
                                                       {"$", U"$"},          {"_", U"_"},
                                                       {"{", U"{"},          {"}", U"}"},
                                                       {"textdegree", U"°"}, {"textendash", U"–"},
                                                       {"textemdash", U"—"}, {"textbackslash", U"\\"}};
const std::map<std::string, char32_t> accents = {{"`", 0x300}, {"'", 0x301}, {"^", 0x302}, {"~", 0x303},
                                                 {"=", 0x304}, {"u", 0x306}, {".", 0x307}, {"\"", 0x308},
                                                 {"r", 0x30a}, {"H", 0x30b}, {"v", 0x30c}, {"c", 0x327}};
// Each as the switch that it stands for.
const std::map<std::string, std::u32string> styling = {
    {"textit", U"\\it "}, {"emph", U"\\it "}, {"textsl", U"\\it "}, {"textbf", U"\\bf "}};
const std::map<std::string, std::string> switches = {{"it", "italics"}, {"itshape", "italics"},
                                                     {"em", "italics"}, {"slshape", "italics"},
                                                     {"bf", "bold"},    {"bfseries", "bold"}};

struct Macro {
  int arguments = 0;
  std::optional<std::u32string> first_default;
  std::u32string body;
  std::u32string ending;  // an environment's
};

// A group or an environment.
struct Scope {
  Styles styles;
  bool numbered = false;  // inside an enumeration, with so many items so far
  int items = 0;
  int depth = 0;
};

class Reader {
 public:
  explicit Reader(std::u32string_view source) : in_(source) {}

  Document read() {
    while (!in_.empty() && !ended_) step();
    Document document = out_.finish();
    if (document.text.empty() && !notices_.empty())
      throw bad_input("has no text of its own: {}", notices_[0]);
    document.notices = std::move(notices_);
    return document;
  }

 private:
  Styles& styles() { return scopes_.back().styles; }
  void write(std::u32string_view piece) { out_.add(piece, styles()); }
  std::string word() { return text::squeeze(in_.argument()); }

  void open() {
    if (scopes_.size() > limits::nesting)
      throw bad_input("its LaTeX groups are nested past the limit of {} levels", limits::nesting);
    scopes_.push_back(scopes_.back());
  }

  void close() {
    if (scopes_.size() > 1) scopes_.pop_back();
  }

  void formula(std::u32string_view closer, std::string_view opened) {
    write(U"$" + text::to_utf32(text::squeeze(in_.until(closer, opened))) + U"$");
  }

  void step() {
    for (const auto& [typed, shown] :
         {std::pair{U"---", U"—"}, {U"--", U"–"}, {U"``", U"“"}, {U"''", U"”"}}) {
      if (in_.take(typed)) return write(shown);
    }
    switch (const char32_t c = in_.take()) {
      case U'\\':
        return command(in_.name());
      case U'%':
        return in_.skip_comment();
      case U'{':
        return open();
      case U'}':
        return close();
      case U'$':
        return formula(in_.take(U"$") ? U"$$" : U"$", "a $");
      case U'\n':
        return in_.skip_spaces() > 0 ? out_.end_line(2) : write(U" ");
      case U'~':
      case U'&':
        return write(U" ");
      default:
        return write({&c, 1});
    }
  }

  void command(const std::string& name) {
    // The letter's own \comment or \reply sets its argument apart, whatever it expands to.
    if (const auto macro = macros_.find(name); macro != macros_.end()) {
      if (macro->second.arguments == 0) return in_.put_back(macro->second.body + U"{}");
      in_.put_back(expansion(macro->second) + U"}");
      open();
      styles().insert("the command \\" + name);
    } else if (symbols.contains(name)) {
      write(symbols.at(name));
    } else if (accents.contains(name)) {
      std::u32string letter = in_.argument();
      std::erase(letter, U'\\');
      write(letter.empty() ? text::to_utf32(name)
                           : text::to_utf32(text::compose(text::to_utf8(letter + accents.at(name)))));
    } else if (name == "(" || name == "[") {
      formula(name == "(" ? U"\\)" : U"\\]", "a formula");
    } else {
      in_.take(U"*");
      if (!define(name) && !count(name) && !set_style(name) && !lay_out(name)) other(name);
    }
  }

  std::u32string expansion(const Macro& macro) {
    std::vector<std::u32string> arguments;
    if (macro.first_default) arguments.push_back(in_.option().value_or(*macro.first_default));
    while (std::ssize(arguments) < macro.arguments) arguments.push_back(in_.argument());
    std::u32string body;
    for (std::size_t i = 0; i < macro.body.size() && body.size() <= limits::document_bytes; ++i) {
      const char32_t c = macro.body[i];
      const std::size_t slot = macro.body[i + 1] - U'1';
      if (c == U'#' && slot < arguments.size() && (i == 0 || macro.body[i - 1] != U'\\')) {
        body += arguments[slot];
        ++i;
      } else {
        body += c;
      }
    }
    return body;
  }

  bool define(const std::string& name) {
    const bool environment = name == "newenvironment" || name == "renewenvironment";
    if (!environment && !definers.contains(name) && name != "def") return false;
    const std::string defined = word();
    Macro macro;
    in_.skip_spaces();
    for (; in_.take(U"#"); in_.take()) ++macro.arguments;
    if (const auto count = in_.option(); count && !count->empty())
      macro.arguments = std::clamp(static_cast<int>((*count)[0] - U'0'), 0, 9);
    macro.first_default = in_.option();
    macro.body = in_.argument();
    if (environment) {
      macro.ending = in_.argument();
      environments_[defined] = std::move(macro);
    } else if (defined.size() > 1 && macro.body.find(U'@') == std::u32string::npos) {
      // One that uses LaTeX's internals, with their "@", is better left as we know it.
      macros_[defined.substr(1)] = std::move(macro);
    }
    return true;
  }

  bool count(const std::string& name) {
    static const std::map<std::string, char> numerals = {
        {"arabic", '1'}, {"alph", 'a'}, {"Alph", 'A'}, {"roman", 'i'}, {"Roman", 'I'}};
    if (name == "newcounter") {
      const std::string counter = word();
      counters_[counter] = 0;
      if (const auto outer = in_.option()) reset_by_[counter] = text::squeeze(*outer);
    } else if (name == "stepcounter" || name == "refstepcounter") {
      const std::string counter = word();
      ++counters_[counter];
      for (const auto& [inner, outer] : reset_by_) {
        if (outer == counter) counters_[inner] = 0;
      }
    } else if (name == "setcounter" || name == "addtocounter") {
      int& counter = counters_[word()];
      const auto amount = std::strtol(word().substr(0, 4).c_str(), nullptr, 10);
      counter = static_cast<int>(amount) + (name == "setcounter" ? 0 : counter % 1'000'000);
    } else if (numerals.contains(name)) {
      write(text::to_utf32(list_number(counters_[word()], numerals.at(name))));
    } else if (name.starts_with("the") && counters_.contains(name.substr(3))) {
      write(text::to_utf32(std::to_string(counters_[name.substr(3)])));
    } else {
      return false;
    }
    return true;
  }

  bool set_style(const std::string& name) {
    if (styling.contains(name)) {
      in_.put_back(U"{" + styling.at(name) + in_.argument() + U"}");
    } else if (switches.contains(name)) {
      styles().insert(switches.at(name));
      in_.take(U" ");
    } else if (name == "color" || name == "textcolor") {
      in_.option();
      const std::string colour = word();
      if (name == "textcolor") {
        in_.put_back(in_.argument() + U"}");
        open();
      }
      std::erase_if(styles(), [](const std::string& style) { return style.starts_with("colour "); });
      if (colour != "black") styles().insert("colour " + colour);
    } else {
      return false;
    }
    return true;
  }

  bool lay_out(const std::string& name) {
    if (headings.contains(name)) {
      in_.option();
      in_.put_back(in_.argument() + U"}\\par ");
      out_.end_line(2);
      open();
      styles().insert("heading");
    } else if (name == "begin") {
      begin(word());
    } else if (name == "end") {
      const std::string environment = word();
      const auto own = environments_.find(environment);
      ended_ = environment == "document";
      in_.put_back((own == environments_.end() ? U"" : own->second.ending) + U"}\\par ");
    } else if (name == "item") {
      item();
    } else if (name == "\\" || name == "newline") {
      in_.option();
      out_.end_line(1);
    } else if (paragraph_ends.contains(name)) {
      out_.end_line(2);
    } else {
      return false;
    }
    return true;
  }

  void begin(const std::string& environment) {
    const std::u32string end = U"\\end{" + text::to_utf32(environment) + U"}";
    const std::string opened = "\\begin{" + environment + "}";
    const std::string kind = environment.substr(0, environment.find('*'));
    const auto own = environments_.find(environment);
    if (environment == "document") {
      out_ = {};
      notices_.clear();
    } else if (own == environments_.end() && formulas.contains(kind)) {
      formula(end, opened);
    } else if (own == environments_.end() && (verbatims.contains(kind) || kind == "tikzpicture")) {
      const std::u32string body = in_.until(end, opened, true);
      if (kind != "tikzpicture") write(body);
    } else if (own == environments_.end() && kind == "comment" && hides_comments_) {
      in_.until(end, opened, true);
    } else {
      out_.end_line(2);
      open();
      styles().insert("the environment " + environment);
      if (own != environments_.end()) return in_.put_back(expansion(own->second) + U"{}");
      in_.option();
      if (with_layout_argument.contains(kind)) in_.argument();
      if (Scope& scope = scopes_.back(); kind == "enumerate" || kind == "itemize" || kind == "description")
        scope = {scope.styles, kind == "enumerate", 0, scope.depth + (kind == "enumerate" ? 1 : 0)};
    }
  }

  void item() {
    out_.end_line(1);
    Scope& list = scopes_.back();
    if (const auto label = in_.option()) return in_.put_back(U"{" + *label + U"} ");
    const std::string mark = !list.numbered   ? "-"
                             : list.depth > 1 ? "(" + list_number(++list.items, 'a') + ")"
                                              : list_number(++list.items, '1') + ".";
    out_.add_mark(text::to_utf32(mark), styles());
  }

  // Any command that is not named here vanishes, and its arguments stay as text.
  void other(const std::string& name) {
    if (name == "input" || name == "include" || name == "subfile") {
      notices_.push_back(
          fmt::format("\\{}{{{}}} was not read; join the files first, as latexpand does", name, word()));
    } else if (citations.contains(name)) {
      while (in_.option()) {
      }
      write(U"[" + in_.argument() + U"]");
    } else if (name == "url" || name == "verb") {
      const char32_t opener = in_.take();
      write(in_.until(opener == U'{' ? U"}" : std::u32string(1, opener), "\\" + name, true));
    } else if (name == "ref" || name == "eqref" || name == "autoref" || name == "cref" || name == "Cref") {
      write(in_.argument());
    } else if (name == "footnote") {
      in_.put_back(U" (" + in_.argument() + U")");
    } else if (name == "iffalse") {
      in_.until(U"\\fi", "\\iffalse", true);
    } else if (name == "href" && in_.take(U"{")) {
      in_.until(U"}", "\\href", true);
    } else if (hiding_one.contains(name) || hiding_two.contains(name)) {
      in_.option();
      const std::string hidden = word();
      if (hiding_two.contains(name)) in_.argument();
      if (name == "usepackage" &&
          (hidden.find("comment") != std::string::npos || hidden.find("verbatim") != std::string::npos))
        hides_comments_ = true;
    }
  }

  LatexSource in_;
  StyledText out_;
  std::vector<Scope> scopes_{1};
  std::map<std::string, Macro> macros_;
  std::map<std::string, Macro> environments_;
  std::map<std::string, int> counters_;
  std::map<std::string, std::string> reset_by_;
  std::vector<std::string> notices_;
  bool hides_comments_ = false;  // without these packages, "comment" is more likely a reviewer's
  bool ended_ = false;
};

}  // namespace

Document read_latex(std::string_view utf8) {
  std::u32string source = text::to_utf32(utf8);
  if (source.find(U'\n') != std::u32string::npos) std::erase(source, U'\r');
  std::ranges::replace(source, U'\r', U'\n');
  return Reader(source).read();
}

}  // namespace argmine::formats
