#include "reviews/span_grid/channels.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learning/key_index.h"
#include "reviews/outline/numbering.h"
#include "reviews/outline/quotations.h"
#include "reviews/span_grid/alignment.h"
#include "support/interrupt.h"
#include "text/word_list.h"

namespace argmine::reviews {
namespace {

// Every dot product, through an inverted index: most cells share next to nothing.
Table dots(const std::vector<Terms>& rows, const std::vector<Terms>& columns) {
  std::vector<std::uint64_t> terms;
  for (const Terms& column : columns) {
    for (const auto& entry : column) terms.push_back(entry.first);
  }
  // A counting sort puts the columns that have a term side by side, in `uses` from `starts[its number]` on.
  const learning::KeyIndex index(std::move(terms));
  std::vector<std::size_t> numbers(index.size()), starts(index.size() + 1);
  for (std::size_t k = 0; k < index.size(); ++k) {
    numbers[k] = index.find(index.keys()[k]).value_or(k);
    ++starts[numbers[k]];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<std::size_t, float>> uses(index.size());
  for (std::size_t j = 0, k = 0; j < columns.size(); ++j) {
    for (const auto& entry : columns[j]) uses[--starts[numbers[k++]]] = {j, entry.second};
  }
  Table table{rows.size(), columns.size()};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const auto& [term, weight] : rows[i]) {
      const auto found = index.find(term);
      if (!found) continue;
      for (std::size_t k = starts[*found]; k < starts[*found + 1]; ++k)
        table(i, uses[k].first) += weight * uses[k].second;
    }
  }
  return table;
}

Table cosines(const std::vector<Terms>& rows, const std::vector<Terms>& columns) {
  const auto norms = [](const std::vector<Terms>& all) {
    std::vector<float> lengths(all.size());
    std::ranges::transform(all, lengths.begin(),
                           [](const Terms& terms) { return std::sqrt(dot(terms, terms)) + 1e-3F; });
    return lengths;
  };
  const Table products = dots(rows, columns);
  const std::vector<float> row_norms = norms(rows);
  const std::vector<float> column_norms = norms(columns);
  return Table::of(rows.size(), columns.size(), [&](std::size_t i, std::size_t j) {
    return products(i, j) / (row_norms[i] * column_norms[j]);
  });
}

// Each sentence's runs of words. Weighted ones count for as much as their words are rare, so that
// "Figure 3" outweighs "of the".
std::vector<Terms> runs_of(const ReadSide& side, std::size_t length, bool weighted) {
  std::vector<Terms> all;
  for (std::size_t i = 0; i < side.size(); ++i) {
    std::vector<float> weights = side.weights[i];
    std::erase(weights, 0.0F);
    const std::vector<std::uint64_t> runs = word_runs(side.outline[i], length);
    Terms& terms = all.emplace_back(runs.size());
    for (std::size_t k = 0; k < runs.size(); ++k)
      terms[k] = {runs[k], weighted ? (weights[k] + weights[k + length - 1]) / 2 : 1};
    std::ranges::sort(terms);
    terms.erase(std::ranges::unique(terms, {}, &Terms::value_type::first).begin(), terms.end());
  }
  return all;
}

// The sentences that speak of typos and other small slips, or in a review stand under such a heading.
std::vector<bool> find_slips(const Outline& outline, bool review) {
  static const text::WordList words(
      "typo typos typographical minor grammar grammatical spelling misspelled misspelt nit nits nitpick "
      "nitpicks proofread proofreading editorial punctuation wording formatting");
  std::vector<bool> found;
  bool section = false;
  for (const Sentence& sentence : outline) {
    const bool names = std::ranges::any_of(
        sentence.words, [](const text::Word& word) { return words.contains(word.folded); });
    if (sentence.heading) section = names && review;
    found.push_back(names || section || (review && sentence.plain.find("->") != std::string::npos));
  }
  return found;
}

// For each rebuttal sentence, the latest sentence up to it that passes; else itself.
template <typename Test>
std::vector<std::size_t> latest(std::size_t count, const Test& passes) {
  std::vector<std::size_t> found(count);
  bool any = false;
  for (std::size_t j = 0; j < count; ++j) {
    found[j] = passes(j) || !any ? j : found[j - 1];
    any = any || passes(j);
  }
  return found;
}

}  // namespace

std::vector<Table> word_channels(const Reading& reading, const Table* similarity) {
  const ReadSide& review = reading[review_side];
  const ReadSide& rebuttal = reading[rebuttal_side];
  std::vector<Table> channels;
  const auto grid = [&](const auto& cell) { return Table::of(review.size(), rebuttal.size(), cell); };
  const auto add = [&](const auto& cell) {
    check_interrupt();
    channels.push_back(grid(cell));
  };
  const auto row = [&](std::size_t i) { return review.outline[i].paragraph; };
  const auto column = [&](std::size_t j) { return rebuttal.outline[j].paragraph; };

  // Shared words, between sentences and between paragraphs.
  const Table sentences = cosines(review.sentences, rebuttal.sentences);
  const Table paragraphs = cosines(review.paragraphs, rebuttal.paragraphs);
  const Table to_paragraph = cosines(review.sentences, rebuttal.paragraphs);
  const Table from_paragraph = cosines(review.paragraphs, rebuttal.sentences);
  const Table products = dots(review.sentences, rebuttal.sentences);
  const Table phrases = dots(runs_of(review, 2, true), runs_of(rebuttal, 2, true));
  add([&](auto i, auto j) { return 3 * sentences(i, j); });
  add([&](auto i, auto j) { return 3 * paragraphs(row(i), column(j)); });
  add([&](auto i, auto j) { return 3 * to_paragraph(i, column(j)); });
  add([&](auto i, auto j) { return 3 * from_paragraph(row(i), j); });
  add([&](auto i, auto j) { return std::log1p(products(i, j)); });
  add([&](auto i, auto j) { return std::log1p(phrases(i, j)); });

  // Quotation. What a quotation or a heading says holds for the sentences under it too.
  const std::vector<Terms> review_triples = runs_of(review, 3, false);
  const std::vector<Terms> rebuttal_triples = runs_of(rebuttal, 3, false);
  const Table triples = dots(review_triples, rebuttal_triples);
  const auto share = [&](std::size_t i, std::size_t j, const Terms& of) {
    return triples(i, j) / static_cast<float>(of.size() + 1);
  };
  const auto follows = [&](std::size_t j, Role role) { return j > 0 && rebuttal.roles[j - 1] == role; };
  const auto quotation = latest(rebuttal.size(), [&](std::size_t j) {
    return rebuttal.quoted[j] > 0.6 || follows(j, Role::placeholder);
  });
  const auto lead = latest(rebuttal.size(), [&](std::size_t j) {
    return rebuttal.starts_paragraph(j) &&
           (j == 0 || !(follows(j, Role::lead_in) || rebuttal.outline[j - 1].last == U'?'));
  });
  add([&](auto i, auto j) { return std::log1p(triples(i, j)) / 2; });
  add([&](auto i, auto j) { return share(i, j, review_triples[i]); });
  add([&](auto i, auto j) { return share(i, j, rebuttal_triples[j]); });
  add([&](auto i, auto j) {
    return rebuttal.quoted[quotation[j]] > 0.6 ? 2 * from_paragraph(row(i), quotation[j]) : 0;
  });
  add([&](auto i, auto j) { return 3 * from_paragraph(row(i), lead[j]); });

  // "We have fixed the typos" shares no word with the typos.
  const std::vector<bool> slips = find_slips(review.outline, true);
  const std::vector<bool> mends = find_slips(rebuttal.outline, false);
  add([&](auto i, auto j) { return slips[i] && mends[j]; });

  const Numbering numbering(review.outline, rebuttal.outline, rebuttal.roles);
  add([&](auto i, auto j) { return numbering.match(i, j).written; });
  add([&](auto i, auto j) { return numbering.match(i, j).counted; });
  add([&](auto i, auto j) { return numbering.match(i, j).named; });

  // Order.
  const auto gap = [&](std::size_t i, std::size_t j) {
    return (static_cast<double>(i) + 0.5) / static_cast<double>(review.size()) -
           (static_cast<double>(j) + 0.5) / static_cast<double>(rebuttal.size());
  };
  add(gap);
  add([&](auto i, auto j) { return std::abs(gap(i, j)); });
  const Table aligned = align(grid([&](auto i, auto j) {
                                const Numbering::Match match = numbering.match(i, j);
                                const double cited =
                                    rebuttal.starts_paragraph(j) ? 2.5 * match.written + match.counted : 0;
                                return 5 * sentences(i, j) + 3 * from_paragraph(row(i), j) + cited +
                                       (similarity == nullptr ? 0 : 3 * (*similarity)(i, j));
                              }),
                              reading);
  Table aligned_paragraph{review.paragraphs.size(), rebuttal.size()};
  for (std::size_t i = 0; i < review.size(); ++i) {
    for (std::size_t j = 0; j < rebuttal.size(); ++j) aligned_paragraph(row(i), j) += aligned(i, j);
  }
  add([&](auto i, auto j) { return 2 * std::sqrt(aligned(i, j)); });
  add([&](auto i, auto j) { return aligned_paragraph(row(i), j); });
  add([&](auto i, auto j) {
    return rebuttal.roles[j] == Role::placeholder ? 2 * aligned_paragraph(row(i), j) : 0;
  });
  return channels;
}

}  // namespace argmine::reviews
