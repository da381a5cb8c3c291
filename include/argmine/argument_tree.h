#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "argmine/passage.h"

namespace argmine {

// What a unit does to its head. The central claim has no head.
enum class Function { claim, support, attack };

// Whose side a unit is on. The central claim is `pro`, and each attack changes sides.
enum class Role { pro, opp };

// A unit's part in an essay. Only a tree that is being put together has `unknown`.
enum class UnitKind { unknown, none, lead, thesis, reason, evidence, counter_argument, rebuttal, conclusion };

struct ArgumentUnit {
  Span span;
  std::optional<std::size_t> head;
  Function function = Function::claim;
  Role role = Role::pro;
  double probability = 1;    // that the head is right
  bool restatement = false;  // says its head again in other words; its function is `support`
  UnitKind kind = UnitKind::unknown;
  bool needs_work = false;  // raters would likely call it ineffective
  bool corrected = false;   // the user set its place or kind, so `probability` means nothing
  std::string user_note;

  bool operator==(const ArgumentUnit&) const = default;
};

// A stretch of the text that lies in no unit.
struct LeftOut {
  Span span;
  // "title", "byline", "heading", "reference", "no words", "lead", "no argument", or "no unit" for any other
  std::string reason;

  bool operator==(const LeftOut&) const = default;
};

// A text's central claim, and what supports and attacks it.
struct ArgumentTree {
  std::string id;
  std::string model;     // empty where the tree was read from a file that names none
  std::string language;  // "en", "ru" or "other"
  std::string text;      // UTF-8; the units point into it, in order, and need not cover it
  std::vector<ArgumentUnit> units;
  // False where no unit reads as a claim. The tree still has a root: the best of a weak field.
  bool clear_claim = true;
  // In order. With the units, they cover all of the text but its spaces.
  std::vector<LeftOut> left_out;
  std::string user_note;  // on the whole text
  std::string fields;     // the input's

  bool operator==(const ArgumentTree&) const = default;
};

// What a teacher may want to look at. It is an aid to reading, and no grade.
struct Finding {
  enum class Kind {
    no_thesis,
    reason_without_evidence,
    no_counter_argument,
    unanswered_objection,
    needs_work
  };

  Kind kind = Kind::no_thesis;
  std::optional<std::size_t> unit;  // none where it concerns the whole text

  bool operator==(const Finding&) const = default;
};

// They follow from the tree, so they hold for a corrected one too.
std::vector<Finding> findings_of(const ArgumentTree& tree);

}  // namespace argmine
