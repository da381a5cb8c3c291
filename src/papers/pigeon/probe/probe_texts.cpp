#include "papers/pigeon/probe/probe_texts.h"

#include "papers/pigeon/probe/exact_probe.h"
#include "papers/pigeon/probe/fast_probe.h"
#include "papers/pigeon/probe/relation.h"
#include "papers/pigeon/probe/state_cosines.h"
#include "support/errors.h"
#include "support/progress.h"
#include "text/unicode.h"

namespace argmine::reviews::pigeon {
namespace {

// Every pair is written out.
constexpr std::size_t most_word_pairs = 4'000'000;
// About a minute of BERT-base on two cores.
constexpr std::size_t many_tokens = 50'000;

// MiniLM was not trained to guess masked words, and its exact distances mostly count the hidden pieces.
const encoder::EncoderName for_exact{"google-bert/bert-base-uncased",
                                     "86b5e0934494bd15c9632b12f734a8a67f723594"};

void add_text(const Passage& passage, std::size_t side, std::vector<ProbedSentence>& sentences,
              ProbeView& view) {
  const std::u32string text = text::to_utf32(passage.text);
  std::vector<std::string>& words = view.words[side];
  for (const Span span : passage.sentences) {
    const ProbedSentence& sentence = sentences.emplace_back(text::squeeze(text::slice(text, span)));
    view.sentences[side].push_back({sentence.text, words.size(), words.size() + sentence.words.size()});
    for (const text::Word& word : sentence.words) words.push_back(word.folded);
  }
  if (words.empty()) throw bad_input("the text {} has no content word to probe", "AB"[side]);
}

void fill(const WordMatrix& measure, ProbeView& view) {
  const auto& [first, second] = view.sentences;
  view.distances.resize(view.words[0].size());
  const auto recorded = [&](std::size_t i, std::size_t j) {
    Table matrix = measure(i, j);
    for (std::size_t k = 0; k < matrix.rows; ++k) {
      std::vector<float>& row = view.distances[first[i].first_word + k];
      row.resize(view.words[1].size());
      for (std::size_t t = 0; t < matrix.columns; ++t)
        row[second[j - first.size()].first_word + t] = matrix(k, t);
    }
    return matrix;
  };
  const Table relation = relation_matrix(recorded, first.size(), second.size(), {view.sigma, 0});
  view.counts.resize(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (std::size_t j = first.size(); j < relation.columns; ++j)
      view.counts[i].push_back(static_cast<int>(relation(i, j)));
  }
}

}  // namespace

ProbeView probe_texts(const Passage& first, const Passage& second, bool exact, double sigma,
                      const Options& options) {
  const auto distilled = exact ? std::nullopt : std::optional(learning::load_model("probe", "base"));
  const encoder::EncoderName name = !options.encoder.empty() ? encoder::EncoderName{options.encoder}
                                    : exact                  ? for_exact
                                                             : distilled->encoder.value();
  ProbeView view{exact ? "exact" : "fast", name.name, sigma};
  std::vector<ProbedSentence> sentences;
  add_text(first, 0, sentences, view);
  add_text(second, 1, sentences, view);
  if (const std::size_t pairs = view.words[0].size() * view.words[1].size(); pairs > most_word_pairs)
    throw bad_input("the texts have {} pairs of content words, past the probe's limit of {}", pairs,
                    most_word_pairs);

  if (!exact) {
    name.name == distilled->encoder->name
        ? fill(FastProbe(*distilled, options).read(sentences), view)
        : fill(StateCosines({name, options, {-1}, encoder::Cache::off}).read(sentences), view);
    return view;
  }
  ExactProbe probe(encoder::fetch_encoder(name, options), options, encoder::Cache::on);
  std::size_t tokens = 0;
  for (std::size_t i = 0; i < first.sentences.size(); ++i) {
    for (std::size_t j = first.sentences.size(); j < sentences.size(); ++j)
      tokens += probe.cost(sentences[i], sentences[j]);
  }
  if (tokens > many_tokens) {
    notify(options, fmt::format("the exact probe must read {} tokens. If you stop it, it will go on where it "
                                "was; --method fast reads each sentence once",
                                tokens));
  }
  ProgressBar bar("probing", tokens);
  probe.on_progress = [&](std::size_t done) { bar.advance(done); };
  fill(probe.read(sentences), view);
  return view;
}

}  // namespace argmine::reviews::pigeon
