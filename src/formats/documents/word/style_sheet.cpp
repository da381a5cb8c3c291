#include "formats/documents/word/style_sheet.h"

#include <algorithm>
#include <cctype>

#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::formats::word {
namespace {

std::optional<bool> read_switch(Node property) {
  if (property.empty()) return std::nullopt;
  const std::string_view value = property.attribute("w:val").value();
  return value != "0" && value != "false" && value != "off" && value != "none";
}

std::optional<SymbolFont> read_font(Node fonts, const char* name, const char* theme) {
  if (!fonts.attribute(theme).empty()) return SymbolFont::none;
  if (fonts.attribute(name).empty()) return std::nullopt;
  return symbol_font(fonts.attribute(name).value());
}

// Names are copied for each paragraph, so they must not be long. Word allows 255 characters.
std::string short_name(std::string_view name) { return text::to_utf8(text::to_utf32(name).substr(0, 255)); }

template <typename Value>
void prefer(std::optional<Value>& value, const std::optional<Value>& nearer) {
  if (nearer) value = nearer;
}

bool is_shading(Node shading) {
  const std::string_view fill = shading.attribute("w:fill").as_string("auto");
  return fill != "auto" && fill != "FFFFFF" && fill != "ffffff";
}

}  // namespace

RunFormat RunFormat::from(Node properties) {
  RunFormat format;
  for (const Node property : properties.children()) {
    const std::string_view name = property.name();
    const std::string_view value = property.attribute("w:val").value();
    if (name == "w:b") format.bold = read_switch(property);
    if (name == "w:i") format.italics = read_switch(property);
    if (name == "w:highlight") format.highlighted = read_switch(property);
    if (name == "w:shd" && is_shading(property)) format.highlighted = true;
    if (name == "w:strike") format.struck = read_switch(property);
    if (name == "w:dstrike") format.struck_twice = read_switch(property);
    if (name == "w:vanish") format.hidden = read_switch(property);
    if (name == "w:color") {
      const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0; };
      format.colour =
          value.size() == 6 && value != "000000" && std::ranges::all_of(value, is_hex) ? value : "";
      for (char& c : *format.colour) c = static_cast<char>(std::toupper(c));
    } else if (name == "w:vertAlign") {
      format.script = value == "superscript" ? Script::raised
                      : value == "subscript" ? Script::lowered
                                             : Script::none;
    } else if (name == "w:position") {
      const int half_points = property.attribute("w:val").as_int();
      format.nudge = half_points >= 5    ? Script::nudged_up
                     : half_points <= -4 ? Script::nudged_down
                                         : Script::none;
    } else if (name == "w:rFonts") {
      format.ascii_font = read_font(property, "w:ascii", "w:asciiTheme");
      format.other_font = read_font(property, "w:hAnsi", "w:hAnsiTheme");
    }
  }
  return format;
}

void RunFormat::override_with(const RunFormat& nearer) {
  for (const auto flag : {&RunFormat::bold, &RunFormat::italics, &RunFormat::highlighted, &RunFormat::struck,
                          &RunFormat::struck_twice, &RunFormat::hidden})
    prefer(this->*flag, nearer.*flag);
  prefer(colour, nearer.colour);
  prefer(script, nearer.script);
  prefer(nudge, nearer.nudge);
  prefer(ascii_font, nearer.ascii_font);
  prefer(other_font, nearer.other_font);
}

void RunFormat::add_styles(Styles& styles) const {
  if (bold == true) styles.insert("bold");
  if (italics == true) styles.insert("italics");
  if (highlighted == true) styles.insert("highlighting");
  if (colour && !colour->empty()) styles.insert("colour " + *colour);
}

void check_definition_count(std::size_t count) {
  constexpr std::size_t most = 30'000;
  if (count > most) throw bad_input("it defines more than the limit of {} styles or lists", most);
}

void StyleSheet::Style::read_paragraph(Node properties) {
  const auto read = [](Node property, std::optional<int>& value) {
    if (!property.empty()) value = property.attribute("w:val").as_int();
  };
  read(properties.child("w:numPr").child("w:numId"), list);
  read(properties.child("w:numPr").child("w:ilvl"), level);
  read(properties.child("w:outlineLvl"), outline);
  if (const Node shading = properties.child("w:shd")) shaded = is_shading(shading);
  if (const Node border = properties.child("w:pBdr")) boxed = !border.first_child().empty();
  if (const Node indent = properties.child("w:ind"))
    indented = indent.attribute("w:left").as_int(indent.attribute("w:start").as_int()) >
               indent.attribute("w:hanging").as_int();
}

PartReader::Take StyleSheet::open(std::string_view name) {
  return name == "w:style" || name == "w:docDefaults" ? Take::whole : Take::skip;
}

void StyleSheet::take(Node element) {
  if (std::string_view(element.name()) == "w:docDefaults") {
    defaults_ = RunFormat::from(element.child("w:rPrDefault").child("w:rPr"));
    return;
  }
  const std::string id = short_name(element.attribute("w:styleId").value());
  if (id.empty()) return;
  Style style{short_name(value_of(element, "w:name")), short_name(value_of(element, "w:basedOn")),
              RunFormat::from(element.child("w:rPr"))};
  style.read_paragraph(element.child("w:pPr"));
  const std::string_view type = element.attribute("w:type").as_string("paragraph");
  if (type == "paragraph" && element.attribute("w:default").as_bool()) default_id_ = id;
  styles_[id] = std::move(style);
  check_definition_count(styles_.size());
}

StyleSheet::Style StyleSheet::resolve(std::string_view id) const {
  // The limit ends a loop of styles that are based on each other.
  std::vector<const Style*> lineage;
  for (auto found = styles_.find(id); found != styles_.end() && lineage.size() < 16;
       found = styles_.find(found->second.based_on))
    lineage.push_back(&found->second);
  Style style;
  if (!lineage.empty()) style.name = lineage.front()->name;
  for (; !lineage.empty(); lineage.pop_back()) {
    style.runs.override_with(lineage.back()->runs);
    prefer(style.list, lineage.back()->list);
    prefer(style.level, lineage.back()->level);
    prefer(style.outline, lineage.back()->outline);
    for (const auto flag : {&Style::shaded, &Style::boxed, &Style::indented})
      prefer(style.*flag, lineage.back()->*flag);
  }
  return style;
}

ParagraphFormat StyleSheet::paragraph(Node properties) const {
  const std::string_view id = value_of(properties, "w:pStyle");
  ParagraphFormat format{styles_.contains(id) ? std::string(id) : default_id_};
  Style style = resolve(format.style_id);
  style.read_paragraph(properties);
  if (format.style_id != default_id_) format.styles.insert("style " + style.name);
  if (style.outline.value_or(9) < 9) format.styles.insert("heading");
  if (style.shaded == true) format.styles.insert("shading");
  if (style.boxed == true) format.styles.insert("a border");
  if (style.indented == true) format.styles.insert("indentation");
  format.runs = style.runs;
  format.list = style.list;
  format.level = style.level;
  const Node mark = properties.child("w:rPr");
  format.hidden_mark = run(mark, format).hidden == true;
  format.joins_next = format.hidden_mark || !mark.child("w:del").empty() || !mark.child("w:moveFrom").empty();
  return format;
}

RunFormat StyleSheet::run(Node properties, const ParagraphFormat& paragraph) const {
  RunFormat styled = resolve(value_of(properties, "w:rStyle")).runs;
  // Between styles these toggle: emphasis in an italic quotation is upright.
  for (const auto flag : {&RunFormat::bold, &RunFormat::italics, &RunFormat::struck, &RunFormat::hidden}) {
    if (styled.*flag && paragraph.runs.*flag == true) styled.*flag = !*(styled.*flag);
  }
  RunFormat format = defaults_;
  format.override_with(paragraph.runs);
  format.override_with(styled);
  format.override_with(RunFormat::from(properties));
  return format;
}

}  // namespace argmine::formats::word
