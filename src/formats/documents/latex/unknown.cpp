// Commands with no definition in reach. Their words are kept, and kept apart.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

constexpr std::size_t most_named_commands = 8;

bool is_setting_key(const std::string& key) {
  return key.size() > 1 && key.find_first_not_of("abcdefghijklmnopqrstuvwxyz /.-_") == std::string::npos;
}

// Such as "2em" or "0.5\linewidth".
bool is_length(const Tokens& tokens) {
  const std::string typed = spell_word(tokens);
  const std::size_t unit = typed.find_first_not_of("-+.0123456789");
  static const std::set<std::string> units = {"pt", "em", "ex",          "mm",
                                              "cm", "in", "\\linewidth", "\\textwidth"};
  return unit != std::string::npos && unit > 0 && units.contains(typed.substr(unit));
}

// An argument that a class wrote for one of TeX's internals, with none of the letter's words in it.
bool is_machinery(const Token& command, const Tokens& argument) {
  return command.packaged &&
         std::ranges::all_of(argument, [](const Token& token) { return bool{token.packaged}; }) &&
         (command.name().find('@') != std::string::npos || is_length(argument) ||
          std::ranges::count(argument, character(U'=')) > 0);
}

void note_missing(Reader& reader, const Token& token) {
  std::vector<std::string>& names = reader.unknown_commands;
  const std::string name = '\\' + std::string(token.name());
  if (names.size() < most_named_commands && std::ranges::count(names, name) == 0) names.push_back(name);
}

}  // namespace

Tokens words_of_option(const Tokens& option) {
  const auto settings = settings_in(option);
  const bool keyed =
      std::ranges::count(option, character(U'=')) > 0 &&
      std::ranges::all_of(settings, [](const auto& setting) { return is_setting_key(setting.first); });
  Tokens title;
  bool titled = false;
  for (const auto& [key, value] : settings) {
    if (key != "title" && key != "adjusted title" && key != "frametitle" && key != "caption") continue;
    title = value;
    titled = true;
  }
  if (keyed || titled || (!settings.empty() && settings[0].first == "style")) return title;
  const std::string typed = spell_word(option);
  const bool places = typed.size() <= 5 && typed.find_first_not_of("htbpH!") == std::string::npos;
  return places || is_length(option) || typed == "breakable" || typed == "enhanced" ? Tokens{} : option;
}

void read_unknown(Reader& reader, const Token& token) {
  Input& in = reader.in;
  const Token apart = builtin("part@words");
  const bool internal = token.packaged || token.name().find('@') != std::string::npos;
  if (in.peek().is(U'*') && !token.spaced) in.take();
  Tokens words;
  bool has_arguments = false;
  for (;; has_arguments = true) {
    // In a preamble, arguments are settings, and may stand on lines of their own.
    if (reader.only_defining()) in.skip_spaces();
    if (in.peek() == open_brace) {
      const Tokens argument = in.argument();
      if (!argument.empty() && !is_machinery(token, argument))
        words = std::move(words) + braced(argument) + Tokens{apart};
      continue;
    }
    if (!in.peek().is(U'[') || (token.spaced && !has_arguments)) break;
    const auto option = in.option();
    if (!option) break;
    if (const Tokens kept = words_of_option(*option); !kept.empty() && !is_machinery(token, kept))
      words = std::move(words) + characters("[") + kept + characters("]") + Tokens{apart};
  }
  if (reader.only_defining()) return;
  reader.page.part_words();
  if (internal) {
    if (!has_arguments && in.take_if(character(U'='))) take_length(reader);
    return in.put_back(words);
  }
  const std::string_view style = reader.named("the command \\" + std::string(token.name())).name();
  if (!words.empty()) return in.put_back_styled(words, style);
  // It is a sign, by its name, and a sign that is missing changes the sense.
  if (token.name().starts_with("text") && token.name().size() > 4) {
    reader.write(U'\\' + text::to_utf32(token.name()));
    return token.spaced ? reader.page.soft_space() : reader.page.part_words();
  }
  note_missing(reader, token);
  if (token.spaced) reader.page.soft_space();
  // At the head of a paragraph it is likely a label, such as \RC, and sets that paragraph apart.
  if (reader.page.at_line_start() && token.depth == 0 && in.styles().empty())
    in.put_back_styled(in.rest_of_paragraph(), style);
}

}  // namespace argmine::formats::latex
