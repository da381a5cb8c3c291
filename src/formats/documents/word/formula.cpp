#include "formats/documents/word/formula.h"

#include <algorithm>
#include <vector>

#include "formats/documents/scripts.h"
#include "text/unicode.h"

namespace argmine::formats::word {
namespace {

using Text = std::u32string;

bool is_plain_number(std::u32string_view words) {
  return words.find_first_not_of(U"0123456789.") == std::u32string_view::npos;
}

bool is_bracketed(std::u32string_view words) {
  int depth = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    depth += words[i] == U'(' || words[i] == U'[' ? 1 : words[i] == U')' || words[i] == U']' ? -1 : 0;
    if (depth <= 0) return i > 0 && i + 1 == words.size();
  }
  return false;
}

Text bracketed(const Text& words) { return is_bracketed(words) ? words : U"(" + words + U")"; }

// One side of a fraction: bare only as one number or letter, with its scripts.
Text as_term(const Text& words) {
  std::u32string_view base = words;
  while (base.size() > 1 && (scripts::above.small.find(base.back()) != Text::npos ||
                             scripts::below.small.find(base.back()) != Text::npos))
    base.remove_suffix(1);
  return base.size() == 1 || is_plain_number(base) || is_bracketed(base) ? words : bracketed(words);
}

bool is_math_sign(char32_t c) { return std::u32string_view(U" +-−±=<>≤≥≈≠∼→,;:").find(c) != Text::npos; }

class FormulaSpeller {
 public:
  explicit FormulaSpeller(const std::function<Text(Node)>& words_of) : words_of_(words_of) {}

  Text sequence(Node parent) const {
    std::vector<std::pair<Text, bool>> parts;  // and whether each is a fraction
    for (const Node child : parent.children()) {
      if (Text words = element(child); !words.empty())
        parts.emplace_back(std::move(words), std::string_view(child.name()) == "m:f");
    }
    Text line;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto& [words, fraction] = parts[i];
      const char32_t before = line.empty() ? U' ' : line.back();
      const char32_t after = i + 1 < parts.size() ? parts[i + 1].first.front() : U' ';
      const bool alone =
          (is_math_sign(before) || before == U'(') && (is_math_sign(after) || after == U')' || after == U'.');
      if (!fraction || alone) {
        line += words;
      } else if (text::is_digit(before) && is_math_sign(after) &&
                 words.find_first_not_of(U"0123456789/") == Text::npos) {
        line += U" " + words;  // three and a half
      } else {
        line += bracketed(words);
      }
    }
    return line;
  }

 private:
  static Text setting(Node node, const char* name, const char32_t* otherwise) {
    const Node value = node.child((std::string(node.name()) + "Pr").c_str()).child(name);
    return value.empty() ? otherwise : text::to_utf32(value.attribute("m:val").as_string("")).substr(0, 8);
  }

  Text part(Node node, const char* name) const { return sequence(node.child(name)); }

  Text scripts_of(Node node) const { return lowered(part(node, "m:sub")) + raised(part(node, "m:sup")); }

  // What a script stands on. Without brackets, (x²)³ would be x²³.
  Text base(Node node) const {
    const Text words = part(node, "m:e");
    const Node inner = node.child("m:e");
    const bool compound =
        inner.child("m:f") || inner.child("m:sSup") || inner.child("m:sSubSup") ||
        (words.size() > 1 && !inner.child("m:d") && words.find_first_of(U"+-−±×⋅/") != Text::npos);
    return compound && !words.empty() ? bracketed(words) : words;
  }

  Text joined(Node node, const char* name, const Text& between) const {
    Text line;
    for (const Node child : node.children(name)) line += (line.empty() ? U"" : between) + element(child);
    return line;
  }

  Text element(Node node) const {
    const std::string_view name = node.name();
    if (name == "m:r" || name == "w:r") return words_of_(node);
    if (name == "w:del" || name == "w:moveFrom" || name == "mc:Fallback" || name.ends_with("Pr")) return U"";
    // A structure that was deleted leaves only what was kept inside it.
    if (node.child((std::string(name) + "Pr").c_str()).child("m:ctrlPr").child("w:del"))
      return sequence(node);
    if (name == "m:f") {
      const Text over = part(node, "m:num");
      const Text under = part(node, "m:den");
      if (over.empty() && under.empty()) return U"";
      return as_term(over) + (setting(node, "m:type", U"") == U"noBar" ? U" over " : U"/") + as_term(under);
    }
    if (name == "m:sSup" || name == "m:sSub" || name == "m:sSubSup") return base(node) + scripts_of(node);
    if (name == "m:sPre") return U" " + scripts_of(node) + part(node, "m:e");
    if (name == "m:limLow") return part(node, "m:e") + lowered(part(node, "m:lim"));
    if (name == "m:limUpp") return part(node, "m:e") + raised(part(node, "m:lim"));
    if (name == "m:nary") return setting(node, "m:chr", U"∫") + scripts_of(node) + U" " + part(node, "m:e");
    if (name == "m:rad") {
      const Text degree = part(node, "m:deg");
      const Text root = U"√" + bracketed(part(node, "m:e"));
      return degree.empty() ? root : U"(" + raised(degree) + root + U")";
    }
    if (name == "m:d") {
      return setting(node, "m:begChr", U"(") + joined(node, "m:e", setting(node, "m:sepChr", U"|")) +
             setting(node, "m:endChr", U")");
    }
    if (name == "m:func") {
      const Text argument = part(node, "m:e");
      return part(node, "m:fName") + (is_bracketed(argument) ? U"" : U" ") + argument;
    }
    if (name == "m:acc") return part(node, "m:e") + setting(node, "m:chr", U"\u0302");
    if (name == "m:bar")
      return part(node, "m:e") + (setting(node, "m:pos", U"") == U"top" ? U"\u0305" : U"\u0332");
    if (name == "m:m") return joined(node, "m:mr", U"; ");
    if (name == "m:mr") return joined(node, "m:e", U", ");
    if (name == "m:eqArr") {
      Text lines = joined(node, "m:e", U"; ");
      std::erase(lines, U'&');  // where the lines align
      return lines;
    }
    if (name == "m:phant") {
      const Text shown = setting(node, "m:show", U"1");
      if (shown == U"0" || shown == U"off" || shown == U"false") return U"";
    }
    return sequence(node);
  }

  const std::function<Text(Node)>& words_of_;
};

}  // namespace

std::u32string spell_formula(Node formula, const std::function<std::u32string(Node)>& words_of) {
  return FormulaSpeller(words_of).sequence(formula);
}

}  // namespace argmine::formats::word
