#include "formats/trees/brat.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "support/errors.h"

namespace argmine::formats {
namespace {

using Meaning = BratLabels::Meaning;

// Empty parts are left out.
std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string key_of(std::string_view label) { return text::fold(text::to_utf32(text::plain_line(label))); }

struct Entity {
  std::string id;
  Span span;
  Meaning meaning = Meaning::unknown;
  std::string quoted;  // empty where it cannot be checked
  std::size_t line = 0;
};

// A relation, or with no target an attribute.
struct Link {
  std::string label;
  std::string source;
  std::string target;
};

struct Annotations {
  std::vector<Entity> entities;
  std::vector<Link> relations;
  std::vector<Link> attributes;
};

std::size_t offset_from(std::string_view field) {
  std::size_t offset = 0;
  const auto [end, error] = std::from_chars(field.begin(), field.end(), offset);
  if (error != std::errc() || end != field.end()) throw bad_input("'{}' is not an offset", field);
  return offset;
}

Entity read_entity(std::string_view line, const BratLabels& labels) {
  const std::size_t first_tab = line.find('\t');
  const std::size_t second_tab =
      first_tab == std::string_view::npos ? first_tab : line.find('\t', first_tab + 1);
  const auto fields = split(line.substr(0, second_tab), "\t ;");
  if (first_tab == std::string_view::npos || fields.size() < 4) {
    throw bad_input("an entity needs an id, a tab, and then its label, start and end");
  }
  // An entity in several fragments becomes one unit from its first offset to its last.
  Entity entity{
      std::string(fields[0]), {offset_from(fields[2]), offset_from(fields.back())}, labels.of(fields[1])};
  if (fields.size() == 4 && second_tab != std::string_view::npos)
    entity.quoted = text::plain_line(line.substr(second_tab));
  return entity;
}

void read_line(std::string_view line, std::size_t number, const BratLabels& labels, Annotations& out,
               Misfits& misfits) {
  const auto fields = split(line, "\t \r");
  if (fields.empty()) return;
  const auto argument = [&](std::size_t i) { return std::string(fields[i].substr(fields[i].find(':') + 1)); };
  const char kind = fields[0][0];
  if (kind == 'T') {
    out.entities.push_back(read_entity(line, labels));
    out.entities.back().line = number;
  } else if (kind == 'R' || kind == '*') {
    if (fields.size() < 4) throw bad_input("a relation needs an id, a label and two arguments");
    const bool backwards = kind == '*' || key_of(fields[2]).starts_with("arg2:");
    out.relations.push_back(
        {std::string(fields[1]), argument(backwards ? 3 : 2), argument(backwards ? 2 : 3)});
  } else if (kind == 'A' || kind == 'M') {
    if (fields.size() < 3) throw bad_input("an attribute needs an id, a name and an entity");
    out.attributes.push_back({std::string(fields[fields.size() > 3 ? 3 : 1]), std::string(fields[2])});
  } else if (kind == 'E') {
    ++misfits["events"];
  } else if (kind != '#' && kind != 'N') {
    throw bad_input("a brat line starts with T, R, A, E, M, N, * or #");
  }
}

const Entity* first_misplaced(const std::vector<Entity>& entities, std::u32string_view text) {
  const auto found = std::ranges::find_if(entities, [&](const Entity& entity) {
    return entity.span.end < entity.span.start || entity.span.end > text.size() ||
           (!entity.quoted.empty() && entity.quoted != text::plain_line(text::slice(text, entity.span)));
  });
  return found == entities.end() ? nullptr : &*found;
}

std::u32string with_line_ends(const std::u32string& text, std::u32string_view line_end) {
  std::u32string other;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != U'\r' && text[i] != U'\n') {
      other += text[i];
    } else if (text[i] == U'\n' || text[i + 1] != U'\n') {
      other += line_end;
    }
  }
  return other;
}

// brat's own editor counts an emoji as two, since it counts UTF-16 units.
std::vector<Entity> from_utf16_offsets(std::vector<Entity> entities, std::u32string_view text) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < text.size(); ++i) places.insert(places.end(), text[i] > 0xFFFF ? 2 : 1, i);
  places.push_back(text.size());
  const auto moved = [&](std::size_t offset) { return offset < places.size() ? places[offset] : offset; };
  for (Entity& entity : entities) entity.span = {moved(entity.span.start), moved(entity.span.end)};
  return entities;
}

// Returns the text that the offsets count in, and makes them count its code points. Windows and git change
// line ends after the labelling, either way, and brat counts a byte-order mark, which decoding has taken
// away.
std::u32string matching_text(const std::string& utf8, std::vector<Entity>& entities) {
  const std::u32string text = text::to_utf32(utf8);
  for (std::u32string variant :
       {text, with_line_ends(text, U"\n"), with_line_ends(text, U"\r\n"), U' ' + text}) {
    for (std::vector<Entity> counted : {entities, from_utf16_offsets(entities, variant)}) {
      if (first_misplaced(counted, variant) != nullptr) continue;
      entities = std::move(counted);
      return variant;
    }
  }
  const Entity* misplaced = first_misplaced(entities, text);
  throw bad_input("line {}: {} is not what stands at {} to {} in the .txt file", misplaced->line,
                  misplaced->id, misplaced->span.start, misplaced->span.end);
}

class TreeBuilder {
 public:
  TreeBuilder(std::vector<Entity> entities, Misfits& misfits) : misfits_(misfits) {
    std::ranges::stable_sort(entities, {}, [](const Entity& entity) { return entity.span.start; });
    for (const Entity& entity : entities) {
      if (entity.meaning == Meaning::ignore) continue;
      if (!units_.empty() && entity.span.start < units_.back().span.end) {
        ++misfits_["units that overlap another"];
        continue;
      }
      if (!by_id_.emplace(entity.id, units_.size()).second)
        throw bad_input("line {}: the id {} is used twice", entity.line, entity.id);
      if (entity.meaning == Meaning::claim) claims_.push_back(units_.size());
      above_.push_back(units_.size());
      units_.push_back({entity.span});
    }
    if (units_.empty()) throw bad_input("the file marks no units");
  }

  std::vector<ArgumentUnit> build(const Annotations& annotations, const BratLabels& labels) {
    for (const Link& relation : annotations.relations) relate(relation, labels.of(relation.label));
    const std::size_t root = claims_.empty() ? largest_root() : claims_.front();
    for (const std::size_t claim : claims_) {
      if (claim != root && !units_[claim].head) attach(claim, root, Meaning::restatement);
    }
    for (const Link& attribute : annotations.attributes) {
      const auto unit = by_id_.find(attribute.source);
      const Meaning meaning = labels.of(attribute.label);
      if (unit == by_id_.end() || unit->second == root || units_[unit->second].head) continue;
      if (meaning == Meaning::support || meaning == Meaning::attack) attach(unit->second, root, meaning);
    }
    return units_under(root);
  }

 private:
  // Shortens the way as it goes, or a long chain would take quadratic time.
  std::size_t top_of(std::size_t unit) {
    while (above_[unit] != unit) unit = above_[unit] = above_[above_[unit]];
    return unit;
  }

  void attach(std::size_t unit, std::size_t head, Meaning meaning) {
    units_[unit].head = above_[unit] = head;
    units_[unit].function = meaning == Meaning::attack ? Function::attack : Function::support;
    units_[unit].restatement = meaning == Meaning::restatement;
  }

  void relate(const Link& relation, Meaning meaning) {
    if (meaning == Meaning::ignore) return;
    const auto source = by_id_.find(relation.source);
    const auto target = by_id_.find(relation.target);
    if (meaning == Meaning::unknown || meaning == Meaning::claim) {
      ++misfits_[fmt::format("relations with the unmapped label '{}'", text::plain_line(relation.label))];
    } else if (source == by_id_.end() || target == by_id_.end()) {
      ++misfits_["relations to or from something that is not a unit"];
    } else if (!claims_.empty() && source->second == claims_.front()) {
      ++misfits_["relations from the central claim"];
    } else if (units_[source->second].head) {
      ++misfits_["second relations from one unit"];
    } else if (top_of(target->second) == source->second) {
      ++misfits_["relations that close a circle"];
    } else {
      attach(source->second, target->second, meaning);
    }
  }

  std::size_t largest_root() {
    std::vector<std::size_t> sizes(units_.size());
    for (std::size_t i = 0; i < units_.size(); ++i) ++sizes[top_of(i)];
    return std::ranges::max_element(sizes) - sizes.begin();
  }

  std::vector<ArgumentUnit> units_under(std::size_t root) {
    std::vector<ArgumentUnit> kept;
    std::vector<std::size_t> places(units_.size());
    for (std::size_t i = 0; i < units_.size(); ++i) {
      places[i] = kept.size();
      if (top_of(i) == root) {
        kept.push_back(units_[i]);
      } else {
        ++misfits_["units not connected to the central claim"];
      }
    }
    for (ArgumentUnit& unit : kept) {
      if (unit.head) unit.head = places[*unit.head];
    }
    return kept;
  }

  Misfits& misfits_;
  std::vector<ArgumentUnit> units_;
  std::vector<std::size_t> above_;  // some ancestor of each unit, or a top unit itself
  std::map<std::string, std::size_t> by_id_;
  std::vector<std::size_t> claims_;
};

// brat cannot hold a line break inside an entity, so a unit is written as one fragment for each of its lines.
std::string entity_fields(std::u32string_view text, Span span) {
  std::vector<std::string> offsets;
  std::vector<std::string> fragments;
  for (std::size_t start = span.start, end = start; start <= span.end; start = ++end) {
    while (end < span.end && !text::is_line_break(text[end]) && text[end] != U'\t') ++end;
    if (start == end && span.size() > 0) continue;
    offsets.push_back(fmt::format("{} {}", start, end));
    fragments.push_back(text::to_utf8(text::slice(text, {start, end})));
  }
  if (offsets.empty()) return fmt::format("{0} {0}\t", span.start);
  return fmt::format("{}\t{}", fmt::join(offsets, ";"), fmt::join(fragments, " "));
}

}  // namespace

BratLabels::BratLabels(std::string_view more) {
  const std::map<std::string_view, std::pair<Meaning, std::string_view>> known = {
      {"claim",
       {Meaning::claim, "majorclaim major_claim major-claim mainclaim centralclaim central_claim thesis"}},
      {"support", {Meaning::support, "support supports sup exa example evidence reason for pro"}},
      {"attack",
       {Meaning::attack,
        "attack attacks reb rebuts rebuttal und undercut undercuts contradicts against con"}},
      {"restatement", {Meaning::restatement, "restatement restates semantically_same"}},
      {"ignore", {Meaning::ignore, ""}}};
  for (const auto& [name, entry] : known) {
    for (const std::string_view label : split(entry.second, " ")) meanings_[std::string(label)] = entry.first;
  }
  for (const std::string_view pair : split(more, ",")) {
    const auto sides = split(pair, "=");
    const auto meaning = sides.size() == 2 ? known.find(key_of(sides[1])) : known.end();
    if (meaning == known.end()) {
      throw bad_input("the label map's item '{}' must be LABEL=MEANING, with one of: {}", pair,
                      fmt::join(std::views::keys(known), ", "));
    }
    meanings_[key_of(sides[0])] = meaning->second.first;
  }
}

Meaning BratLabels::of(std::string_view label) const {
  const auto found = meanings_.find(key_of(label));
  return found == meanings_.end() ? Meaning::unknown : found->second;
}

ArgumentTree parse_brat(std::string_view annotations, const std::string& text, const BratLabels& labels,
                        Misfits& misfits) {
  Annotations parsed;
  std::size_t number = 0;
  const char line_end = annotations.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (const auto line : std::views::split(annotations, line_end)) {
    at_place(fmt::format("line {}", ++number),
             [&] { read_line({line.begin(), line.end()}, number, labels, parsed, misfits); });
  }
  const std::u32string matched = matching_text(text, parsed.entities);
  ArgumentTree tree{.language = language_code(matched), .text = text::to_utf8(matched)};
  tree.units = TreeBuilder(parsed.entities, misfits).build(parsed, labels);
  decoding::complete(tree);
  return tree;
}

std::string to_brat(const ArgumentTree& tree) {
  const std::u32string text = text::to_utf32(tree.text);
  std::string entities;
  std::string links;
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    const ArgumentUnit& unit = tree.units[i];
    const bool under_root = unit.head && !tree.units[*unit.head].head;
    const bool major = !unit.head || (under_root && unit.restatement && *unit.head < i);
    const bool claim = under_root && !unit.restatement;
    const bool attack = unit.function == Function::attack;
    entities += fmt::format("T{}\t{} {}\n", i + 1,
                            major   ? "MajorClaim"
                            : claim ? "Claim"
                                    : "Premise",
                            entity_fields(text, unit.span));
    if (claim) {
      links += fmt::format("A{0}\tStance T{0} {1}\n", i + 1, attack ? "Against" : "For");
    } else if (!major) {
      links += fmt::format("R{0}\t{1} Arg1:T{0} Arg2:T{2}\n", i + 1,
                           unit.restatement ? "restates"
                           : attack         ? "attacks"
                                            : "supports",
                           *unit.head + 1);
    }
  }
  return entities + links;
}

}  // namespace argmine::formats
