#include "metrics/counts.h"
#include "reviews/letters/split.h"
#include "reviews/training/letter_layouts.h"
#include "reviews/training/letters.h"
#include "support/parallel.h"

namespace argmine::letters {
namespace {

bool share_half(Span a, Span b) {
  if (a.size() == 0 || b.size() == 0) return a.size() == b.size();
  const std::size_t all = std::max(a.end, b.end) - std::min(a.start, b.start);
  return 2 * (a.size() + b.size()) >= 3 * all;
}

struct LetterCounts {
  metrics::Counts all;
  metrics::Counts sure;

  LetterCounts& operator+=(const LetterCounts& other) {
    all += other.all;
    sure += other.sure;
    return *this;
  }
};

LetterCounts score_letter(const Model& model, const Rendered& rendered) {
  std::vector<threads::AddressedSection> sections = threads::split_at_headings(rendered.document);
  const Split split(model, rendered.document, sections, "");
  std::vector<LetterItem> gold = rendered.items();
  LetterCounts counts{{0, 0, gold.size()}};
  for (const auto& part : sections) {
    for (const LetterItem& item : part.section.items) {
      const std::size_t right =
          std::erase_if(gold,
                        [&](const LetterItem& own) {
                          return share_half(own.comment, item.comment) && share_half(own.reply, item.reply);
                        }) > 0
              ? 1
              : 0;
      counts.all += {right, 1, 0};
      if (item.probability >= sure_reading) counts.sure += {right, 1, 0};
    }
  }
  return counts;
}

}  // namespace

Json evaluate(const Model& model, const reviews::Records& gold, const Options& options) {
  const std::vector<reviews::Dialogue> dialogues = reviews::dialogues_of(gold, options.threads);
  const std::vector<std::pair<std::string, std::optional<Layout>>> forms = {
      {"plain", Layout()},
      {"italic_comments", Layout{.styles = {{{}, {"italics"}}}}},
      {"quoted_replies", Layout{.styles = {{{}, {}, {">"}, {">"}}}}},
      {"labelled_replies", Layout{.reply_label = "reply label"}},
      {"varied", std::nullopt}};
  Json scores = {{"letters", gold.size()}};
  for (const auto& [name, form] : forms) {
    std::vector<LetterCounts> counts(dialogues.size());
    parallel_for(dialogues.size(), options.threads, [&](std::size_t d) {
      Random random({d});
      Layout layout = form ? *form : Layout::draw(random);
      layout.seed = d;
      const Content content =
          form ? plain_content(dialogues[d]) : varied_content(dialogues[d], dialogues, random);
      counts[d] = score_letter(model, render(content, layout, random));
    });
    LetterCounts sum;
    for (const LetterCounts& own : counts) sum += own;
    scores[name + "_f1"] = metrics::rounded(sum.all.f1());
    if (form && name != "plain") continue;
    scores[name + "_sure_precision"] = metrics::rounded(sum.sure.precision());
    scores[name + "_unsure_share"] =
        metrics::rounded(100 - metrics::percent(sum.sure.predicted, sum.all.predicted));
  }
  return scores;
}

}  // namespace argmine::letters
