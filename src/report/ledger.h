#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/point_rows.h"

// The chair's ledger, as every format words it.
namespace argmine::report {

constexpr std::string_view ledger_title = "Where the concerns stand";
// The rest are folded away, or come later.
constexpr std::size_t first_ledger_rows = 10;

struct LedgerLine {
  Standing standing = Standing::open;
  std::vector<const PointRow*> points;  // the least settled first
  std::string state;                    // the first one's gap or outcome
  std::string words;                    // the authors', from the sentence that tells most
  std::vector<std::string> later;       // "Reviewer 2, later: ..."

  const Argument& first() const { return *points.front()->point; }
  // "R1.2, R3.1"
  std::string numbers() const;
};

// A forum has one, once the authors have replied. It takes the place of "Needs attention".
bool has_ledger(const Thread& thread);
// Empty for any other thread.
std::vector<LedgerLine> ledger_lines(const Thread& thread, const PointRows& rows);

std::string_view standing_wording(Standing standing);
// "3 open, 1 promised, 8 done or explained"
std::string ledger_tally(const std::vector<LedgerLine>& lines);

}  // namespace argmine::report
