#include "reviews/training/distillation.h"

#include <cmath>
#include <ranges>

#include "encoder/vectors.h"
#include "learning/torch/convex.h"
#include "metrics/counts.h"
#include "reviews/outline/terms.h"
#include "reviews/training/dialogue.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::reviews {
namespace {

struct StemStates {
  std::vector<float> sum;
  std::size_t documents = 0;
};
using StemTotals = std::map<std::uint64_t, StemStates>;

// Each stem's unit vector in one document.
StemTotals stems_in(const ArgumentPairs& document, const encoder::SpanEncoder& encoder) {
  const std::array outlines = {read_outline(document.review), read_outline(document.rebuttal)};
  const TokenStates tokens = encode_document(outlines[0], outlines[1], encoder, 0);
  StemTotals stems;
  auto start = tokens.starts.begin();
  for (const Outline& outline : outlines) {
    for (const Sentence& sentence : outline) {
      auto word = sentence.words.begin();
      for (std::int64_t t = start[0]; t < start[1]; ++t) {
        while (word != sentence.words.end() && word->span.end < tokens.ends[t]) ++word;
        if (word == sentence.words.end() || word->punctuation) continue;
        std::vector<float>& sum = stems[stem_hash(*word)].sum;
        sum.resize(tokens.width);
        std::transform(sum.begin(), sum.end(), &tokens.layers[0][t * tokens.width], sum.begin(), std::plus());
      }
      ++start;
    }
  }
  for (auto& [stem, states] : stems) states = {encoder::unit(std::move(states.sum)), 1};
  return stems;
}

}  // namespace

WordTable distil_words(const Records& records, const encoder::SpanEncoder& encoder,
                       const learning::Job& job) {
  constexpr std::size_t documents_at_once = 32;
  StemTotals totals;
  learning::KeyCounter counter;
  ProgressBar bar("distilling", records.size());
  for (std::size_t first = 0; first < records.size(); first += documents_at_once) {
    std::vector<StemTotals> found(std::min(documents_at_once, records.size() - first));
    parallel_for(found.size(), job.options.threads,
                 [&](std::size_t k) { found[k] = stems_in(records[first + k].document, encoder); });
    for (std::size_t k = 0; k < found.size(); ++k) {
      for (const auto& [stem, states] : found[k]) {
        StemStates& total = totals[stem];
        total.sum.resize(states.sum.size());
        std::ranges::transform(total.sum, states.sum, total.sum.begin(), std::plus());
        ++total.documents;
        counter.add(stem, first + k);
      }
    }
    bar.advance(found.size());
  }

  std::vector<float> vectors;
  WordTable table{
      counter.frequent(std::min<std::size_t>(job.recipe.integer("table.fewest_documents", 1), records.size()),
                       job.recipe.integer("table.most_stems", 1))};
  std::vector<float> means;
  for (const std::uint64_t stem : table.stems.keys()) encoder::append(means, encoder::unit(totals[stem].sum));
  const auto projection =
      learning::principal_components(means, encoder.width(), job.recipe.integer("table.width", 1, 1024), 0.5);
  table.width = projection.outputs();
  const std::vector<float> projected = projection.apply(means);
  const auto all = static_cast<float>(records.size() + 1);
  for (std::size_t row = 0; row < table.stems.size(); ++row) {
    const float rarity =
        std::log(all / static_cast<float>(totals[table.stems.keys()[row]].documents)) / std::log(all);
    for (const float value : encoder::unit(encoder::mean_of_rows(projected, table.width, {row, row + 1})))
      vectors.push_back(rarity * value);
  }
  table.vectors =
      learning::Weight::of(vectors, {std::ssize(table.stems.keys()), static_cast<std::int64_t>(table.width)});
  return table;
}

double match_accuracy(const Records& records,
                      const std::function<TokenStates(const Outline&, const Outline&)>& read, int threads) {
  std::vector<metrics::Counts> counts(records.size());
  parallel_for(records.size(), threads, [&](std::size_t d) {
    Dialogue dialogue(records[d]);
    for (Dialogue::Answer& answer : dialogue.answers) answer.lead.clear();
    const Example example = render(dialogue.script(), Layout::given);
    const TokenStates tokens =
        read(read_outline(example.passages[review_side]), read_outline(example.passages[rebuttal_side]));
    const auto vector_of = [&](std::size_t side, std::size_t span) {
      const Range range = example.spans[side][span].range;
      const auto starts = std::span(tokens.starts).subspan(side == review_side ? 0 : dialogue.review.size());
      return encoder::unit(encoder::mean_of_rows(
          tokens.layers.at(0), tokens.width,
          {static_cast<std::size_t>(starts[range.first]), static_cast<std::size_t>(starts[range.last + 1])}));
    };
    for (const auto& [point, reply] : example.links) {
      const std::vector<float> own = vector_of(rebuttal_side, reply);
      const std::size_t nearest =
          std::ranges::max(std::views::iota(std::size_t{0}, example.spans[review_side].size()), {},
                           [&](std::size_t p) { return encoder::dot(own, vector_of(review_side, p)); });
      counts[d] += {std::ranges::count(example.links, std::pair(nearest, reply)) > 0 ? 1U : 0U, 1, 1};
    }
  });
  metrics::Counts all;
  for (const metrics::Counts& own : counts) all += own;
  return metrics::rounded(all.recall());
}

}  // namespace argmine::reviews
