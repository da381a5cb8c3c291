#include "formats/trees/tree_json.h"

#include <cmath>

#include "decoding/argument_structure.h"
#include "decoding/discourse_structure.h"
#include "formats/json_fields.h"
#include "formats/trees/labelled_essay.h"
#include "formats/trees/unit_text.h"
#include "support/errors.h"

namespace argmine::formats {
namespace {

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
  return {{"format", result_format},   {"id", tree.id},     {"model", tree.model},
          {"language", tree.language}, {"text", tree.text}, {"units", std::move(units)}};
}

// As for_each_item, for a list that must be there. People know its items as "unit 3".
template <typename Read>
void for_each_numbered(const Json& record, std::string_view key, std::string_view noun, const Read& read) {
  const Json* list = optional_list(record, key);
  if (list == nullptr) throw bad_input("\"{}\" must be a list", key);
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
  if (whole && units.front().is_object() && find_member(units.front(), "start") != nullptr) {
    const std::u32string text = text::to_utf32(*whole);
    TextInput input{.text = *whole};
    for_each_numbered(record, "units", "unit", [&](const Json& unit, std::size_t i) {
      input.units.push_back(read_span(unit, text, i == 0 ? 0 : input.units.back().end));
    });
    return input;
  }
  std::vector<std::string> texts;
  for_each_numbered(record, "units", "unit", [&](const Json& unit, std::size_t) {
    if (!unit.is_string() && !unit.is_object()) throw bad_input("it must be a string");
    texts.push_back(unit.is_string() ? unit.get<std::string>() : required_text(unit, "text"));
  });
  return TextInput::from_units(texts);
}

template <typename Tree>
Tree common_tree(const Json& record) {
  TextInput input = text_input_from(record);
  if (input.units.empty() && find_member(record, "spans") != nullptr)
    throw bad_input(
        "the record has \"spans\" and no tree; the recipes essay-lite and essay-base learn from such");
  if (input.units.empty()) throw bad_input("the record has no \"units\", so it is not a tree");
  Tree tree{input.id, optional_text(record, "model").value_or(""), input.language, std::move(input.text)};
  if (tree.language.empty()) tree.language = language_code(text::to_utf32(tree.text));
  tree.fields = std::move(input.fields);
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
                               {"restatement", unit.restatement},
                               {"kind", decoding::name_of(unit.kind)}});
    if (unit.needs_work) record["units"][i]["needs_work"] = true;
    if (!unit.user_note.empty()) record["units"][i]["user_note"] = unit.user_note;
    if (unit.corrected) {
      record["units"][i]["corrected"] = true;
      record["units"][i].erase("probability");
    }
  }
  record["clear_claim"] = tree.clear_claim;
  Json& left_out = record["left_out"] = Json::array();
  const std::u32string text = text::to_utf32(tree.text);
  for (const auto& [span, reason] : tree.left_out) {
    left_out.push_back({{"start", span.start},
                        {"end", span.end},
                        {"text", text::to_utf8(text::slice(text, span))},
                        {"reason", reason}});
  }
  Json& findings = record["findings"] = Json::array();
  for (const auto& [kind, unit] : findings_of(tree))
    findings.push_back({{"kind", decoding::name_of(kind)}, {"unit", unit ? Json(*unit) : Json()}});
  if (!tree.user_note.empty()) record["user_note"] = tree.user_note;
  add_user_fields(record, tree.fields);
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
  add_user_fields(record, tree.fields);
  return record;
}

ArgumentTree argument_tree_from(const Json& record) {
  auto tree = common_tree<ArgumentTree>(record);
  tree.clear_claim = optional_flag(record, "clear_claim").value_or(true);
  tree.user_note = optional_text(record, "user_note").value_or("");
  for_each_numbered(record, "units", "unit", [&](const Json& item, std::size_t i) {
    if (!item.is_object())
      throw bad_input("it has no \"head\" and no \"function\", so the record is not a tree");
    ArgumentUnit& unit = tree.units[i];
    const bool restatement = optional_flag(item, "restatement").value_or(false);
    const std::string role = optional_text(item, "role").value_or("pro");
    if (role != "pro" && role != "opp") throw bad_input("\"role\" must be pro or opp, not '{:.40}'", role);
    if (const auto function = optional_text(item, "function")) function_named(*function);
    if (find_member(item, "head") != nullptr) {
      unit.head = required_index(item, "head");
      unit.function = function_named(required_text(item, "function"));
      unit.restatement = restatement && unit.function == Function::support;
    }
    unit.probability = optional_probability(item, "probability").value_or(1);
    if (const auto kind = optional_text(item, "kind")) unit.kind = kind_named(*kind);
    unit.needs_work = optional_flag(item, "needs_work").value_or(false);
    unit.corrected = optional_flag(item, "corrected").value_or(false);
    unit.user_note = optional_text(item, "user_note").value_or("");
  });
  const std::u32string text = text::to_utf32(tree.text);
  for_each_item(record, "left_out", [&](const Json& item) {
    const std::size_t previous_end = tree.left_out.empty() ? 0 : tree.left_out.back().span.end;
    tree.left_out.push_back({read_span(item, text, previous_end), required_text(item, "reason")});
  });
  decoding::complete(tree);
  return tree;
}

DiscourseTree discourse_tree_from(const Json& record) {
  auto tree = common_tree<DiscourseTree>(record);
  for_each_numbered(record, "nodes", "node", [&](const Json& node, std::size_t) {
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
  check_result_format(record);
  TextInput input;
  if (const Json* units = optional_list(record, "units"); units != nullptr && !units->empty()) {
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
  std::vector<std::string_view> known = {"id", "text", "units", "spans", "nodes"};
  if (language == input.language) known.emplace_back("language");
  input.fields = user_fields(record, known);
  return input;
}

}  // namespace argmine::formats
