#include "formats/tree_json.h"

#include <cmath>

#include "decoding/argument_structure.h"
#include "decoding/discourse_structure.h"
#include "formats/json_lines.h"
#include "formats/unit_text.h"
#include "support/errors.h"

namespace argmine::formats {
namespace {

constexpr int format_version = 1;

template <typename Tree>
Json common_json(const Tree& tree) {
  const std::u32string text = text::to_utf32(tree.text);
  Json units = Json::array();
  for (const auto& unit : tree.units) {
    units.push_back({{"start", unit.span.start},
                     {"end", unit.span.end},
                     {"text", text::to_utf8(text::slice(text, unit.span))},
                     {"head", unit.head ? Json(*unit.head) : Json()}});
  }
  return {{"format", format_version},  {"id", tree.id},     {"model", tree.model},
          {"language", tree.language}, {"text", tree.text}, {"units", std::move(units)}};
}

std::optional<std::string> optional_text(const Json& object, std::string_view key) {
  const Json* value = find_member(object, key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) throw bad_input("\"{}\" must be a string", key);
  return value->get<std::string>();
}

std::string required_text(const Json& object, std::string_view key) {
  if (auto value = optional_text(object, key)) return *value;
  throw bad_input("\"{}\" is missing", key);
}

std::size_t required_index(const Json& object, std::string_view key) {
  const Json* value = find_member(object, key);
  if (value == nullptr) throw bad_input("\"{}\" is missing", key);
  if (!value->is_number_integer() || *value < 0)
    throw bad_input("\"{}\" must be a whole number, 0 or more", key);
  return value->get<std::size_t>();
}

bool is_true(const Json& object, std::string_view key, bool otherwise) {
  const Json* value = find_member(object, key);
  return value != nullptr && value->is_boolean() ? value->get<bool>() : otherwise;
}

// Calls `read` on each item of a list, and names the item in its errors.
template <typename Read>
void for_each_item(const Json& record, std::string_view key, std::string_view noun, const Read& read) {
  const Json* list = find_member(record, key);
  if (list == nullptr || !list->is_array()) throw bad_input("\"{}\" must be a list", key);
  for (std::size_t i = 0; i < list->size(); ++i)
    at_place(fmt::format("{} {}", noun, i), [&] { read((*list)[i], i); });
}

Span read_span(const Json& unit, std::u32string_view text, std::size_t previous_end) {
  const Span span{required_index(unit, "start"), required_index(unit, "end")};
  if (span.end < span.start || span.end > text.size()) {
    throw bad_input("{} to {} is not a stretch of the text, which has {} characters", span.start, span.end,
                    text.size());
  }
  if (span.start < previous_end) throw bad_input("it starts before the unit ahead of it ends");
  const auto quoted = optional_text(unit, "text");
  if (quoted && text::plain_line(*quoted) != text::plain_line(text::slice(text, span))) {
    throw bad_input("its \"text\" is not what stands at {} to {}; correct the offsets or remove the \"text\"",
                    span.start, span.end);
  }
  return span;
}

TextInput read_units(const Json& record, const Json& units) {
  const auto whole = optional_text(record, "text");
  if (whole && units.is_array() && units.front().is_object() &&
      find_member(units.front(), "start") != nullptr) {
    const std::u32string text = text::to_utf32(*whole);
    TextInput input{.text = *whole};
    for_each_item(record, "units", "unit", [&](const Json& unit, std::size_t i) {
      input.units.push_back(read_span(unit, text, i == 0 ? 0 : input.units.back().end));
    });
    return input;
  }
  std::vector<std::string> texts;
  for_each_item(record, "units", "unit", [&](const Json& unit, std::size_t) {
    if (!unit.is_string() && !unit.is_object()) throw bad_input("it must be a string");
    texts.push_back(unit.is_string() ? unit.get<std::string>() : required_text(unit, "text"));
  });
  return TextInput::from_units(texts);
}

template <typename Tree>
Tree common_tree(const Json& record) {
  TextInput input = text_input_from(record);
  if (input.units.empty()) throw bad_input("the record has no \"units\", so it is not a tree");
  Tree tree{input.id, optional_text(record, "model").value_or(""), input.language, std::move(input.text)};
  if (tree.language.empty()) tree.language = language_code(text::to_utf32(tree.text));
  for (const Span span : input.units) tree.units.push_back({span});
  return tree;
}

Function function_named(const std::string& name) {
  for (const Function function : {Function::claim, Function::support, Function::attack}) {
    if (name == decoding::name_of(function)) return function;
  }
  throw bad_input("the function '{}' is not claim, support or attack", name);
}

}  // namespace

Json to_json(const ArgumentTree& tree) {
  Json record = common_json(tree);
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    const ArgumentUnit& unit = tree.units[i];
    record["units"][i].update({{"function", decoding::name_of(unit.function)},
                               {"role", decoding::name_of(unit.role)},
                               {"probability", std::round(unit.probability * 1e4) / 1e4},
                               {"restatement", unit.restatement}});
  }
  record["clear_claim"] = tree.clear_claim;
  return record;
}

Json to_json(const DiscourseTree& tree) {
  Json record = common_json(tree);
  for (std::size_t i = 0; i < tree.units.size(); ++i) record["units"][i]["relation"] = tree.units[i].relation;
  Json& nodes = record["nodes"] = Json::array();
  for (const DiscourseNode& node : tree.nodes) {
    nodes.push_back({{"first", node.first},
                     {"last", node.last},
                     {"nuclearity", decoding::name_of(node.nuclearity)},
                     {"relation", node.relation}});
  }
  return record;
}

ArgumentTree argument_tree_from(const Json& record) {
  auto tree = common_tree<ArgumentTree>(record);
  tree.clear_claim = is_true(record, "clear_claim", true);
  for_each_item(record, "units", "unit", [&](const Json& item, std::size_t i) {
    if (!item.is_object())
      throw bad_input("it has no \"head\" and no \"function\", so the record is not a tree");
    ArgumentUnit& unit = tree.units[i];
    if (find_member(item, "head") != nullptr) {
      unit.head = required_index(item, "head");
      unit.function = function_named(required_text(item, "function"));
      unit.restatement = is_true(item, "restatement", false) && unit.function == Function::support;
    }
    const Json* probability = find_member(item, "probability");
    if (probability != nullptr && probability->is_number()) unit.probability = probability->get<double>();
  });
  decoding::complete(tree);
  return tree;
}

DiscourseTree discourse_tree_from(const Json& record) {
  auto tree = common_tree<DiscourseTree>(record);
  for_each_item(record, "nodes", "node", [&](const Json& node, std::size_t) {
    tree.nodes.push_back({.first = required_index(node, "first"),
                          .last = required_index(node, "last"),
                          .nuclearity = decoding::nuclearity_named(required_text(node, "nuclearity")),
                          .relation = required_text(node, "relation")});
  });
  decoding::complete(tree);
  return tree;
}

TextInput text_input_from(const Json& record) {
  if (!record.is_object()) throw bad_input("a record must be an object with \"text\" or \"units\"");
  if (const Json* format = find_member(record, "format");
      format != nullptr && format->is_number() && *format > format_version) {
    throw bad_input("the record has format {}, and this version reads format {}", format->dump(),
                    format_version);
  }
  TextInput input;
  if (const Json* units = find_member(record, "units"); units != nullptr && !units->empty()) {
    input = read_units(record, *units);
  } else if (const auto text = optional_text(record, "text")) {
    input.text = *text;
  } else {
    throw bad_input("the record has neither \"text\" nor \"units\"");
  }
  input.id = record_id(record, "");
  // Any other value is left to detection, which gives the notice.
  const std::string language = optional_text(record, "language").value_or("");
  if (language == "en" || language == "ru") input.language = language;
  return input;
}

}  // namespace argmine::formats
