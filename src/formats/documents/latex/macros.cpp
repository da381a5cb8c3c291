#include "formats/documents/latex/macros.h"

#include <algorithm>
#include <array>

namespace argmine::formats::latex {
namespace {

using Form = Parameter::Form;

std::optional<Tokens> take_delimited(Input& in, const Tokens& delimiter) {
  if (delimiter == Tokens{command("par")}) {
    // The last paragraph of a letter often has no blank line after it.
    Tokens paragraph = in.rest_of_paragraph();
    in.take_if(command("par"));
    return paragraph;
  }
  auto body = in.until(delimiter);
  if (!body) return std::nullopt;
  if (delimiter.back() == open_brace) in.put_back({open_brace});
  const bool grouped = !body->empty() && body->front() == open_brace && body->back() == close_brace;
  return grouped ? bare(*body) : *body;
}

std::optional<Tokens> take_argument(Input& in, const Parameter& parameter, const std::string& environment) {
  switch (parameter.form) {
    case Form::plain:
      return in.argument();
    case Form::delimited:
      return take_delimited(in, parameter.tokens);
    case Form::prefix:
      for (const Token& token : parameter.tokens) {
        if (token.kind != Kind::space && !in.take_if(token)) return std::nullopt;
      }
      return Tokens{};
    case Form::optional:
      return in.option(parameter.opener, parameter.closer).value_or(parameter.tokens);
    case Form::flag:
      return Tokens{builtin(in.take_if(character(parameter.opener)) ? "BooleanTrue" : "BooleanFalse")};
    case Form::group:
      return in.peek_past_spaces() == open_brace ? in.argument() : parameter.tokens;
    case Form::marked:
      return in.take_if(character(parameter.opener)) ? in.argument() : parameter.tokens;
    case Form::body:
      return environment.empty() ? Tokens{} : in.environment_body(environment);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Parameter> parse_signature(Input& in, const Tokens& signature) {
  const Input::Aside aside(in, signature);
  const auto mark = [&] {
    const Tokens given = in.argument();
    return given.empty() ? U'\0' : given[0].code;
  };
  std::vector<Parameter> parameters;
  while (in.peek() && parameters.size() < 9) {
    const Token token = in.take();
    const char32_t type = token.kind == Kind::character ? token.code : U' ';
    const auto among = [&](std::u32string_view types) { return types.find(type) != std::u32string::npos; };
    Parameter parameter{.tokens = {no_value}};
    if (among(U"oOdDrR")) {
      parameter.form = Form::optional;
      if (!among(U"oO")) parameter.opener = mark();
      if (!among(U"oO")) parameter.closer = mark();
    } else if (among(U"st")) {
      parameter = {.form = Form::flag, .opener = type == U's' ? U'*' : mark()};
    } else if (among(U"gG")) {
      parameter.form = Form::group;
    } else if (among(U"ul")) {
      parameter = {Form::delimited, type == U'u' ? in.argument() : Tokens{open_brace}};
      if (parameter.tokens.empty()) parameter.form = Form::plain;
    } else if (among(U"eE")) {
      for (const Token& opener : in.argument()) {
        if (parameters.size() < 9) parameters.push_back({Form::marked, {no_value}, opener.code});
      }
      if (type == U'E') in.argument();
      continue;
    } else if (among(U"bc")) {
      parameter.form = Form::body;
    } else if (!among(U"mv")) {
      if (among(U">=")) in.argument();
      continue;
    }
    if (among(U"ODRG")) parameter.tokens = in.argument();
    parameters.push_back(std::move(parameter));
  }
  return parameters;
}

std::optional<std::vector<Tokens>> take_arguments(Input& in, const Macro& macro,
                                                  const std::string& environment) {
  std::vector<Tokens> arguments;
  for (const Parameter& parameter : macro.parameters) {
    in.spend(parameter.tokens.size() + 2);
    auto argument = take_argument(in, parameter, environment);
    if (!argument) {
      for (; !arguments.empty(); arguments.pop_back()) in.put_back(braced(arguments.back()));
      return std::nullopt;
    }
    if (parameter.form != Form::prefix) arguments.push_back(std::move(*argument));
  }
  return arguments;
}

Tokens substitute(Input& in, const Tokens& body, const std::vector<Tokens>& arguments, const Token& caller) {
  const auto depth = static_cast<std::uint16_t>(caller.depth + 1);
  std::array<bool, 9> used{};
  Tokens result;
  result.reserve(body.size());
  for (std::size_t i = 0; i < body.size(); ++i) {
    const Token next = body[i].is(U'#') && i + 1 < body.size() ? body[i + 1] : Token{};
    const std::size_t slot = next.is_digit() ? next.code - U'1' : used.size();
    if (slot >= std::min(arguments.size(), used.size())) {
      result.push_back(body[i]);
      result.back().depth = depth;
      if (next.is(U'#')) ++i;
      continue;
    }
    // An argument is the caller's own text, and no deeper for being passed on. A second copy is new, though:
    // \def\a#1{#1#1}\a\a loops.
    const bool copy = std::exchange(used[slot], true);
    in.check_room(result.size() + arguments[slot].size());
    for (Token token : arguments[slot]) {
      if (copy) token.depth = std::max(token.depth, depth);
      result.push_back(token);
    }
    ++i;
  }
  in.spend(body.size() > result.size() ? body.size() - result.size() : 0);
  return result;
}

Meanings::Meaning Meanings::find(std::string_view name) const {
  const auto entry = entries_.find(name);
  return entry == entries_.end() ? nullptr : entry->second.meaning;
}

void Meanings::set(std::string_view name, Meaning meaning, bool global) {
  Entry& entry = entries_[name];
  const std::size_t level = global ? 0 : groups_.size();
  if (level > 0 && entry.level != level) shadowed_.emplace_back(name, entry);
  entry = {std::move(meaning), level};
}

void Meanings::close_group() {
  for (; shadowed_.size() > groups_.back(); shadowed_.pop_back()) {
    Entry& entry = entries_[shadowed_.back().first];
    if (entry.level > 0) entry = std::move(shadowed_.back().second);
  }
  groups_.pop_back();
}

}  // namespace argmine::formats::latex
