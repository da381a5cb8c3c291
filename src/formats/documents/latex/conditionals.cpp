// TeX's conditionals, which end in \fi. Only the branch that TeX would take is read.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

// Skips to the \else, \or or \fi of the present conditional, and returns its name.
std::string_view skip_branch(Reader& reader, const Token& from) {
  Tokens start;
  Token previous;
  for (int depth = 0; const Token token = reader.in.take(); previous = token) {
    if (start.size() < 40) start.push_back(token);
    if (!token.is_command() || reader.macro_of(token) || previous.is("newif")) continue;
    const Token meant = reader.resolve(token);
    if (meant.is("fi") ? depth-- == 0 : depth == 0 && (meant.is("else") || meant.is("or"))) {
      if (token.spaced) reader.page.part_words();
      reader.page.soften_space();
      return meant.name();
    }
    if (is_conditional(reader, meant, reader.in.peek())) ++depth;
  }
  refuse_unclosed("\\" + std::string(from.name()), start);
}

// Two tokens for \if and \ifcat.
std::pair<Token, Token> take_expanded_pair(Reader& reader) {
  const auto take = [&] {
    reader.peek_expanded();
    if (reader.in.peek().is("noexpand")) reader.in.take();
    return reader.resolve(reader.in.take());
  };
  return {take(), take()};
}

bool mean_the_same(const Reader& reader, const Token& left, const Token& right) {
  if (!reader.is_defined(left) || !reader.is_defined(right))
    return reader.is_defined(left) == reader.is_defined(right);
  const auto body = [&](const Token& token) -> std::optional<std::pair<std::size_t, Tokens>> {
    if (const auto macro = reader.macro_of(token)) return std::pair{macro->parameters.size(), macro->body};
    const Token meant = reader.resolve(token);
    return meant.is("empty") || meant.is("@empty") ? std::optional(std::pair{std::size_t{0}, Tokens{}})
                                                   : std::nullopt;
  };
  const auto first = body(left);
  const auto second = body(right);
  return first || second ? first == second : reader.resolve(left) == reader.resolve(right);
}

template <typename Take>
bool compare_next(Reader& reader, const Take& take) {
  const auto left = take(reader);
  const char32_t relation = take_relation(reader);
  const auto right = take(reader);
  return relation == U'<' ? left < right : relation == U'>' ? left > right : left == right;
}

bool holds(Reader& reader, std::string_view test) {
  if (test == "ifnum") return compare_next(reader, take_number);
  if (test == "ifdim") return compare_next(reader, take_length);
  if (test == "ifodd") return take_number(reader) % 2 != 0;
  if (test == "ifdefined") return reader.is_defined(reader.in.take());
  if (test == "ifmmode") return reader.in_formula;
  if (test == "ifvmode" || test == "ifhmode") return reader.page.at_line_start() == (test == "ifvmode");
  if (test == "ifcsname") {
    const Tokens name = reader.in.until({command("endcsname")}).value_or(Tokens{});
    return reader.is_defined(reader.named(spell_word(reader.expanded(name))));
  }
  if (test == "ifx") {
    const Token left = reader.in.take();
    const Token right = reader.in.take();
    for (const Token& token : {left, right}) {
      if (const auto macro = reader.macro_of(token)) reader.in.spend(macro->body.size());
    }
    return mean_the_same(reader, left, right);
  }
  if (test == "if" || test == "ifcat") {
    const auto [left, right] = take_expanded_pair(reader);
    if (left.is_command() || right.is_command()) return left.is_command() == right.is_command();
    if (test == "if") return left.code == right.code;
    return left.kind == right.kind && text::is_letter(left.code) == text::is_letter(right.code) &&
           left.is(U'$') == right.is(U'$');
  }
  if (test == "ifvoid" || test == "ifhbox" || test == "ifvbox" || test == "ifeof") take_number(reader);
  return test == "iftrue" || test == "ifpdf" || test == "ifpdftex" || test == "ifPDFTeX" || test == "ifeof";
}

void take_branch(Reader& reader, const Token& token, bool first) {
  for (std::string_view end; !first && end != "else";) {
    end = skip_branch(reader, token);
    if (end == "fi") return;
  }
  reader.branches.push_back(Branch::chosen);
}

void read_test(Reader& reader, const Token& token, bool negated) {
  const std::size_t place = reader.branches.size();
  reader.branches.push_back(Branch::testing);
  const bool cases = token.is("ifcase");
  long long skipped = cases ? take_number(reader) : holds(reader, token.name()) != negated ? 0 : -1;
  if (place < reader.branches.size())
    reader.branches.erase(reader.branches.begin() + static_cast<std::ptrdiff_t>(place));
  for (; skipped > 0; --skipped) {
    const std::string_view end = skip_branch(reader, token);
    if (end == "fi") return;
    if (end == "else") return reader.branches.push_back(Branch::chosen);
  }
  take_branch(reader, token, skipped == 0);
}

void read_branch_end(Reader& reader, const Token& token) {
  if (reader.branches.empty()) return;
  // As in "\ifnum1=2\else", where it has to end the number first.
  if (reader.branches.back() == Branch::testing) return reader.in.put_back({builtin("relax"), token});
  if (!token.is("fi")) {
    if (reader.branches.back() == Branch::every) return reader.page.part_words();
    while (skip_branch(reader, token) != "fi") {
    }
  }
  reader.branches.pop_back();
}

}  // namespace

bool is_conditional(const Reader& reader, const Token& token, const Token& next) {
  if (const Command* known = reader.command_of(token)) return known->is(Command::conditional);
  // One that a package made, unless it takes its branches as arguments.
  return token.name().starts_with("if") && !token.is("iff") && next != open_brace;
}

void read_unknown_conditional(Reader& reader, const Token& token) {
  if (token.packaged || token.name().find('@') != std::string::npos) return take_branch(reader, token, false);
  reader.branches.push_back(Branch::every);
  if (!reader.only_defining())
    reader.notify(
        fmt::format("no \\newif was found for \\{}, so all of its branches were read", token.name()));
}

void add_conditionals(Commands& commands) {
  constexpr unsigned test = Command::expands | Command::conditional;
  const auto plain = [](Reader& reader, const Token& token) { read_test(reader, token, false); };
  commands.add(
      "iftrue iffalse if ifx ifnum ifdim ifodd ifcase ifcat ifdefined ifcsname ifmmode ifvmode ifhmode",
      plain, test | Command::fixed);
  commands.add(
      "ifinner ifvoid ifhbox ifvbox ifeof ifpdf ifpdftex ifPDFTeX ifxetex ifXeTeX ifluatex ifLuaTeX iftutex",
      plain, test);
  commands.add("else or fi", read_branch_end, Command::expands | Command::fixed);
  commands.add(
      "unless",
      [](Reader& reader, const Token&) {
        const Command* next = reader.command_of(reader.in.peek());
        if (next != nullptr && next->is(Command::conditional))
          read_test(reader, reader.resolve(reader.in.take()), true);
      },
      Command::expands);
}

}  // namespace argmine::formats::latex
