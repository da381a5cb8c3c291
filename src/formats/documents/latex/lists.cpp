// The marks of list items. Replies cite them, so they must be those that the page shows.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

// The short form of a label, as in \begin{enumerate}[(a)]. Empty if it counts nothing.
Tokens label_from_example(const Tokens& example) {
  static const std::map<char32_t, std::string_view> numerals = {
      {U'1', "arabic"}, {U'a', "alph"}, {U'A', "Alph"}, {U'i', "roman"}, {U'I', "Roman"}};
  const auto is_letter = [&](std::size_t i) {
    return i < example.size() && example[i].kind == Kind::character && text::is_letter(example[i].code);
  };
  for (std::size_t i = example.size(); i-- > 0;) {
    const auto numeral = example[i].kind == Kind::character ? numerals.find(example[i].code) : numerals.end();
    if (numeral == numerals.end() || (is_letter(i) && (is_letter(i - 1) || is_letter(i + 1)))) continue;
    const auto place = example.begin() + static_cast<std::ptrdiff_t>(i);
    return Tokens(example.begin(), place) + Tokens{builtin(numeral->second), character(U'*')} +
           Tokens(place + 1, example.end());
  }
  return {};
}

void read_item(Reader& reader, const Token& token) {
  reader.end_line(1);
  if (const auto label = reader.in.option()) return reader.in.put_back(braced(*label) + Tokens{plain_space});
  const auto list = reader.scopes.back().list;
  std::u32string mark = U"-";
  if (list && !list->counter.empty()) {
    step_counter(reader, list->counter);
    reader.in.trace(token.depth, "");
    mark = reader.text_of(substitute(reader.in, list->label, {}, token));
  }
  reader.page.write_mark(mark, reader.scopes.back().styles);
}

}  // namespace

void begin_list(Reader& reader, const std::string& kind) {
  const Scope& scope = reader.scopes.back();
  List list{.depth = scope.list ? scope.list->depth : 0};
  const auto preset = reader.meanings.find("list " + scope.environment);
  const Tokens option = reader.in.option().value_or(Tokens{});
  if (kind.find("enum") != std::string::npos) {
    list.counter = "enum" + list_number(++list.depth, 'i');
    list.label = label_from_example(characters(list.depth > 1 ? "(a)" : "1."));
    if (const Token own = reader.named("label" + list.counter); reader.macro_of(own)) list.label = {own};
    long long start = 0;
    const Tokens all = (preset ? preset->body : Tokens{}) + Tokens{character(U',')} + option;
    reader.in.spend_on_keeping(all.size());
    for (const Tokens& part : split(all, U',')) {
      for (const auto& [key, value] : settings_in(part)) {
        if (key == "label") list.label = value;
        if (key == "start") start = evaluate(reader, value) - 1;
        if (key.starts_with("resume")) start = reader.counters[list.counter];
        if (Tokens label = label_from_example(part); value.empty() && !label.empty())
          list.label = std::move(label);
      }
    }
    reader.counters[list.counter] = start;
  }
  reader.scopes.back().list = std::make_shared<const List>(std::move(list));
}

void add_lists(Commands& commands) {
  commands.add("item", read_item);
  commands.add("setlist", [](Reader& reader, const Token&) {
    reader.in.take_if(character(U'*'));
    const auto names = settings_in(reader.in.option().value_or(Tokens{}));
    Tokens settings = reader.in.argument();
    if (names.size() == 1 || (names.size() == 2 && names[1].first == "1" && names[0].first != "enumerate"))
      reader.define("list " + names[0].first, {.body = std::move(settings)});
  });
}

}  // namespace argmine::formats::latex
