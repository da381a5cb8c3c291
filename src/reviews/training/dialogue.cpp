#include "reviews/training/dialogue.h"

#include "reviews/outline/quotations.h"
#include "support/parallel.h"
#include "support/random.h"

namespace argmine::reviews {

Dialogue::Dialogue(const formats::PairRecord& record)
    : labelling(record.labelling),
      submission(record.submission.empty() ? std::to_string(stable_hash(record.document.review.text))
                                           : record.submission) {
  const Script whole(record);
  const Outline outline = read_outline(record.document.rebuttal);
  const std::vector<float> quoted = quoted_shares(outline, read_outline(record.document.review));
  const Rows& rows = whole.rows[rebuttal_side];
  const auto rows_in = [&](std::size_t first, std::size_t end) {
    return Rows(rows.begin() + static_cast<std::ptrdiff_t>(first),
                rows.begin() + static_cast<std::ptrdiff_t>(end));
  };
  review = whole.rows[review_side];
  std::size_t done = 0;
  for (const Argument& reply : record.document.rebuttal.arguments) {
    if (answers.empty()) {
      while (done < reply.first && quoted[done] < 0.6F && !outline[done].mark.present()) ++done;
      while (done > 0 && done < reply.first && rows[done].breaks == 0) --done;
      opening = rows_in(0, done);
    }
    // RR counts some quotations to the reply.
    std::size_t first = reply.first;
    while (labelling != formats::Labelling::quotations && first < reply.last && quoted[first] > 0.7F) ++first;
    Answer answer{rows_in(done, first), rows_in(first, reply.last + 1)};
    for (const auto& [point, linked] : whole.links) {
      if (std::cmp_equal(linked, answers.size())) answer.points.push_back(point);
    }
    answers.push_back(std::move(answer));
    done = reply.last + 1;
  }
  closing = rows_in(done, rows.size());
}

Dialogue::Rows Dialogue::point(int argument) const {
  Rows rows;
  std::ranges::copy_if(review, std::back_inserter(rows),
                       [&](const Script::Row& row) { return row.argument == argument; });
  return rows;
}

Script Dialogue::script() const {
  Script script;
  script.labelling = labelling;
  script.rows = {review, opening};
  Rows& rows = script.rows[rebuttal_side];
  for (int a = 0; a < std::ssize(answers); ++a) {
    const std::size_t first = rows.size();
    for (const Script::Row& row : answers[a].lead)
      rows.push_back({row.text, row.breaks, row.argument == Script::outside ? Script::outside : a, row.kind});
    for (const Script::Row& row : answers[a].body) rows.push_back({row.text, row.breaks, a, row.kind});
    if (first < rows.size()) rows[first].breaks = std::max(rows[first].breaks, 1);
    for (const int point : answers[a].points) script.links.emplace_back(point, a);
  }
  rows.insert(rows.end(), closing.begin(), closing.end());
  return script;
}

std::vector<Dialogue> dialogues_of(std::span<const formats::PairRecord> records, int threads) {
  std::vector<Dialogue> dialogues(records.size());
  parallel_for(records.size(), threads, [&](std::size_t d) { dialogues[d] = Dialogue(records[d]); });
  return dialogues;
}

std::u32string mark_of(const Script::Row& row) {
  const text::ListMark mark = text::read_list_mark(row.text);
  return mark.present() && !mark.emphasis && mark.length < row.text.size() ? row.text.substr(0, mark.length)
                                                                           : U"";
}

}  // namespace argmine::reviews
