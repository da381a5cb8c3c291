#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/documents/latex/input.h"

namespace argmine::formats::latex {

// What an absent argument of \NewDocumentCommand is.
constexpr Token no_value = builtin("NoValue");

struct Parameter {
  enum class Form {
    plain,
    delimited,  // up to `tokens`
    prefix,     // `tokens` themselves, which give no argument
    optional,   // between `opener` and `closer`, or else `tokens`
    flag,       // whether `opener` comes next
    group,      // a group if one comes next, or else `tokens`
    marked,     // an argument after `opener`, or else `tokens`
    body,       // of the environment
  };

  Form form = Form::plain;
  Tokens tokens;
  char32_t opener = U'[';
  char32_t closer = U']';
};

struct Macro {
  std::string_view label;  // "the command \reply": its style, and its name in errors
  std::vector<Parameter> parameters;
  Tokens body;
  Tokens ending;  // an environment's
  Token alias;    // what \let made it, where that was no macro
};

// The parameters in the notation of \NewDocumentCommand, such as "s O{default} m".
std::vector<Parameter> parse_signature(Input& in, const Tokens& signature);
// Takes nothing of the text if a delimiter is missing.
std::optional<std::vector<Tokens>> take_arguments(Input& in, const Macro& macro,
                                                  const std::string& environment = "");
// `body` with the arguments in their places, as `caller` called it.
Tokens substitute(Input& in, const Tokens& body, const std::vector<Tokens>& arguments, const Token& caller);

// What the file has defined. A definition ends with its group, unless it is global.
class Meanings {
 public:
  using Meaning = std::shared_ptr<const Macro>;

  Meaning find(std::string_view name) const;
  // `name` must be one that Names keeps.
  void set(std::string_view name, Meaning meaning, bool global);
  void open_group() { groups_.push_back(shadowed_.size()); }
  void close_group();

 private:
  struct Entry {
    Meaning meaning;
    std::size_t level = 0;
  };

  std::unordered_map<std::string_view, Entry> entries_;
  std::vector<std::pair<std::string_view, Entry>> shadowed_;
  std::vector<std::size_t> groups_;
};

}  // namespace argmine::formats::latex
