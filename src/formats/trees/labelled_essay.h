#pragma once

#include <optional>
#include <string>
#include <vector>

#include "argmine/argument_tree.h"
#include "support/json.h"

// Essays in the PERSUADE corpus's form: spans with their kinds, and no links.
namespace argmine::formats {

struct LabelledSpan {
  Span span;
  UnitKind kind = UnitKind::none;
  std::optional<bool> ineffective;  // where it was rated
};

struct LabelledEssay {
  std::string id;
  std::string topic;  // may be empty
  std::string text;
  std::vector<LabelledSpan> spans;  // in order; none in a text that does not argue
};

// By our name or PERSUADE's, in any letter case. Any other is bad input.
UnitKind kind_named(std::string_view name);

// {"id", "topic", "text", "spans": [{"start", "end", "kind", "effectiveness"}]}
LabelledEssay essay_from(const Json& record);

// Neighbouring evidence of one paragraph makes one span, as in the corpus.
LabelledEssay essay_of(const ArgumentTree& tree);

}  // namespace argmine::formats
