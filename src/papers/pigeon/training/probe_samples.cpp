#include "papers/pigeon/training/probe_samples.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "reviews/outline/outline.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/random.h"

namespace argmine::reviews::pigeon {
namespace {

constexpr std::size_t longest_sentence = 200;  // in bytes, since the cost grows with it
constexpr std::array<std::size_t, 2> probed_words = {2, 3};

std::optional<std::array<std::string, 2>> draw_sentences(const ArgumentPairs& document, std::size_t kind,
                                                         Random& random) {
  const std::array<Outline, 2> outlines = {read_outline(document.review), read_outline(document.rebuttal)};
  if (outlines[0].empty() || outlines[1].empty()) return std::nullopt;
  std::array<std::size_t, 2> side = {0, 1};
  std::array<std::size_t, 2> index = {random.below(outlines[0].size()), random.below(outlines[1].size())};
  if (kind < 2 && !document.pairs.empty()) {
    const ArgumentPair& pair = document.pairs[random.below(document.pairs.size())];
    const auto within = [&](const Argument& own) {
      return own.first + random.below(own.last + 1 - own.first);
    };
    index = {within(document.review.arguments[pair.review]),
             within(document.rebuttal.arguments[pair.rebuttal])};
  } else if (kind == 3) {
    side.fill(random.below(2));
    index.fill(index[side[0]]);
    index[1] += 1 + random.below(3);
  }
  std::array<std::string, 2> texts;
  for (std::size_t k = 0; k < 2; ++k) {
    if (index[k] >= outlines[side[k]].size()) return std::nullopt;
    texts[k] = outlines[side[k]][index[k]].plain;
    if (texts[k].size() > longest_sentence || ProbedSentence(texts[k]).words.empty()) return std::nullopt;
  }
  return texts;
}

ProbeSample probe(const std::array<std::string, 2>& texts, const WordMeasure& likeness,
                  const ExactProbe& exact, Random& random) {
  std::vector<ProbedSentence> sentences(texts.begin(), texts.end());
  const Table alike = likeness.read(sentences)(0, 1);
  const std::size_t best = std::ranges::max_element(alike.values) - alike.values.begin();
  ProbeSample sample{texts};
  for (std::size_t k = 0; k < 2; ++k) {
    std::vector<std::size_t>& chosen = sample.words[k];
    chosen.resize(sentences[k].words.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    random.shuffle(chosen);
    std::iter_swap(chosen.begin(),
                   std::ranges::find(chosen, k == 0 ? best / alike.columns : best % alike.columns));
    chosen.resize(std::min(chosen.size(), probed_words[k]));
    std::ranges::sort(chosen);
    std::vector<text::Word> words;
    words.reserve(chosen.size());
    for (const std::size_t w : chosen) words.push_back(sentences[k].words[w]);
    sentences[k].words = std::move(words);
  }
  sample.distances = exact.read(sentences)(0, 1);
  return sample;
}

}  // namespace

std::vector<ProbeSample> draw_probe_samples(const Records& records, std::size_t count, std::uint64_t seed,
                                            const WordMeasure& likeness, const ExactProbe& exact,
                                            int threads) {
  // Each kind of corpus has an equal share, whatever its size.
  std::map<formats::Labelling, std::vector<const ArgumentPairs*>> corpora;
  for (const formats::PairRecord& record : records) corpora[record.labelling].push_back(&record.document);
  std::vector<ProbeSample> samples(count);
  ProgressBar bar("probing", count);
  parallel_for(count, threads, [&](std::size_t i) {
    Random random({seed, i});
    const auto& corpus = std::next(corpora.begin(), static_cast<int>(random.below(corpora.size())))->second;
    std::optional<std::array<std::string, 2>> texts;
    for (int tries = 0; !texts; ++tries) {
      if (tries == 1000) throw bad_input("the data has too few short sentences with content words to probe");
      texts = draw_sentences(*corpus[random.below(corpus.size())], i % 4, random);
    }
    samples[i] = probe(*texts, likeness, exact, random);
    bar.advance();
  });
  return samples;
}

}  // namespace argmine::reviews::pigeon
