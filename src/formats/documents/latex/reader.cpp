#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

constexpr std::size_t most_group_styles = 16;
constexpr std::size_t most_latex_notices = 20;

// Runs `undo` on every way out, since reading goes on after an error in a package.
template <typename Undo>
struct Finally {
  Undo undo;
  ~Finally() { undo(); }
};
template <typename Undo>
Finally(Undo) -> Finally<Undo>;

}  // namespace

void Reader::run() {
  while (!ended && in.peek()) {
    if (in.settle()) page.set_macro_styles(in.styles());
    step();
  }
  if (in.settle()) page.set_macro_styles(in.styles());
}

void Reader::run(const Tokens& tokens) {
  const Input::Aside aside(in, tokens);
  run();
}

std::u32string Reader::text_of(const Tokens& tokens) {
  const std::size_t count = scopes.size();
  open();
  scopes.back().styles = std::make_shared<const Styles>();
  Page outer = std::exchange(page, {});
  const Finally restore{[&] {
    page = std::move(outer);
    close_to(count);
  }};
  in.spend(100);
  run(tokens);
  return text::to_utf32(text::squeeze(text::to_utf32(page.finish().text)));
}

Tokens Reader::expanded(const Tokens& tokens) {
  const Input::Aside aside(in, tokens);
  Tokens result;
  while (const Token token = in.take()) {
    if (token.is("unexpanded") || token.is("noexpand") || token.is("protect")) {
      result = std::move(result) + in.argument();
    } else if (!expand(token)) {
      result.push_back(token);
    }
    in.check_room(result.size());
  }
  return result;
}

std::string Reader::name_argument() {
  const Tokens name = expanded(in.argument());
  in.spend(8 * name.size() + 50);
  return spell_word(name);
}

void Reader::step() {
  const Token typed = in.take();
  const Token token = resolve(typed);
  if (!token.is_command()) return read_character(token);
  if (const auto macro = macro_of(token)) {
    // TeX would swallow the space in "\method is", but no writer means it to.
    if (token.spaced && macro->parameters.empty() && !macro->body.empty() &&
        !is_tight_sign(macro->body.back()))
      in.put_back({soft_space});
    if (token.spaced && macro->parameters.empty() && macro->body.empty()) page.part_words();
    if (!expand(token)) read_unknown(*this, token);
  } else if (read_register(*this, typed)) {
    return;
  } else if (const Command* known = command_of(token)) {
    if (token.spaced && (token.is("fi") || token.is("else"))) page.part_words();
    perform(*known, token);
  } else if (!expand(token)) {
    read_unknown(*this, token);
  }
}

void Reader::read_character(const Token& token) {
  if (token.kind == Kind::open) return open();
  if (token.kind == Kind::close) return close();
  if (token == soft_space) return page.soft_space();
  const auto again = [&] { return in.peek() == token && in.take(); };
  switch (token.kind == Kind::character ? token.code : U'\0') {
    case U'-':
      return write(!again() ? U"-" : again() ? U"—" : U"–");
    case U'`':
      return write(again() ? U"“" : U"`");
    case U'\'':
      return write(again() ? U"”" : U"'");
    case U'~':
    case U'&':
      return write(U" ");
    case U'$':
      if (only_defining()) return;
      return read_formula(*this, again() ? Tokens{token, token} : Tokens{token}, "a $");
    default:
      return write({&token.code, 1});
  }
}

bool Reader::expand(const Token& token) {
  const Token meant = resolve(token);
  if (!meant.is_command()) return false;
  if (auto macro = macro_of(meant)) {
    if (in.peek().is(U'*')) {
      if (const auto starred = meanings.find(std::string(meant.name()) + '*'); starred && in.take())
        macro = starred;
    }
    return call(*macro, meant);
  }
  if (const Command* known = command_of(meant)) {
    if (known->is(Command::expands)) perform(*known, meant);
    return known->is(Command::expands);
  }
  if (!is_conditional(*this, meant, in.peek())) return false;
  read_unknown_conditional(*this, meant);
  return true;
}

Token Reader::peek_expanded() {
  while (in.peek().is_command()) {
    const Token token = in.take();
    if (expand(token)) continue;
    in.put_back({token});
    break;
  }
  return resolve(in.peek());
}

bool Reader::call(const Macro& macro, const Token& token) {
  const auto arguments = take_arguments(in, macro);
  if (!arguments) return false;
  in.trace(token.depth, macro.label);
  const Tokens body = substitute(in, macro.body, *arguments, token);
  // The letter's own \comment or \reply sets its argument apart, whatever it expands to.
  if (!arguments->empty() && !macro.label.empty() && macro.label.find('@') == std::string::npos) {
    in.put_back_styled(body, macro.label);
  } else {
    in.put_back(body);
  }
  return true;
}

void Reader::perform(const Command& command, const Token& token) {
  const Finally restore{[&] { --recursion_; }};
  if (++recursion_ > limits::nesting)
    throw bad_input("its LaTeX commands are nested past the limit of {} levels", limits::nesting);
  in.spend(4);
  if (command.handler != nullptr) return command.handler(*this, token);
  // A command that prints nothing still stands between two words.
  if (token.spaced && command.rewrite->body.empty()) page.part_words();
  call(*command.rewrite, token);
}

Token Reader::resolve(const Token& token) const {
  const auto meaning = token.kind == Kind::command ? meanings.find(token.name()) : nullptr;
  if (!meaning || !meaning->alias) return token;
  Token meant = meaning->alias;
  meant.depth = token.depth;
  meant.spaced = token.spaced;
  return meant;
}

Meanings::Meaning Reader::macro_of(const Token& token) const {
  auto meaning = token.kind == Kind::command ? meanings.find(token.name()) : nullptr;
  return meaning && !meaning->alias ? meaning : nullptr;
}

const Command* Reader::command_of(const Token& token) const {
  const Token meant = resolve(token);
  return meant.is_command() && !macro_of(meant) ? Commands::find(meant.name()) : nullptr;
}

bool Reader::is_defined(const Token& token) const {
  return !resolve(token).is_command() || macro_of(token) || command_of(token) != nullptr;
}

Token Reader::named(std::string_view name) {
  in.spend_on_keeping(name.size() / 8);
  return command(in.names.keep(name));
}

void Reader::define(std::string_view name, Macro macro, bool global) {
  std::size_t size = macro.body.size() + macro.ending.size() + 10;
  for (const Parameter& parameter : macro.parameters) size += parameter.tokens.size() + 3;
  in.spend_on_keeping(size);
  meanings.set(in.names.keep(name), std::make_shared<const Macro>(std::move(macro)),
               std::exchange(next_is_global, false) || global);
}

void Reader::open() {
  if (scopes.size() > limits::nesting)
    throw bad_input("its LaTeX groups are nested past the limit of {} levels", limits::nesting);
  scopes.push_back({scopes.back().styles, scopes.back().list});
  meanings.open_group();
}

void Reader::close() {
  if (scopes.back().environment.empty()) close_to(scopes.size() - 1);
}

void Reader::close_to(std::size_t count) {
  for (; scopes.size() > std::max<std::size_t>(count, 1); scopes.pop_back()) meanings.close_group();
}

void Reader::restyle(const std::string& style, std::string_view replaced) {
  if (!scopes.back().styles) return;
  Styles styles = *scopes.back().styles;
  in.spend(4 * styles.size());
  if (!replaced.empty())
    std::erase_if(styles, [&](const std::string& old) { return old.starts_with(replaced); });
  if (!style.empty() && styles.size() < most_group_styles) styles.emplace(in.names.keep(style));
  scopes.back().styles = std::make_shared<const Styles>(std::move(styles));
}

void Reader::end_line(std::size_t breaks) {
  if (scopes.back().styles) page.end_line(breaks);
}

void Reader::notify(std::string notice) {
  if (part != Part::package && notices.size() < most_latex_notices &&
      std::ranges::count(notices, notice) == 0)
    notices.push_back(std::move(notice));
}

}  // namespace argmine::formats::latex
