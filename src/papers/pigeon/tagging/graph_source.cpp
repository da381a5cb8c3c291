#include "papers/pigeon/tagging/graph_source.h"

#include "encoder/prepared.h"
#include "encoder/vectors.h"
#include "papers/pigeon/probe/exact_probe.h"
#include "papers/pigeon/probe/fast_probe.h"
#include "papers/pigeon/probe/relation.h"
#include "papers/pigeon/probe/state_cosines.h"
#include "papers/pigeon/probe/word_vectors.h"
#include "papers/pigeon/probe/wordnet.h"
#include "support/errors.h"
#include "support/files.h"

namespace argmine::reviews::pigeon {
namespace {

// Eq. 2 and 3 over a measure's word matrices. It is made only if the cache lacks some document.
GraphSource from_words(const RelationSettings& settings,
                       const std::function<std::unique_ptr<WordMeasure>()>& make) {
  const auto measure = std::make_shared<Lazy<std::unique_ptr<WordMeasure>>>(make);
  return [=](const Document& document) {
    const std::vector<ProbedSentence> sentences(document.sentences.begin(), document.sentences.end());
    return relation_matrix((**measure)->read(sentences), document.sizes[review_side],
                           document.sizes[rebuttal_side], settings);
  };
}

// Table 9: the cosine of the sentences' vectors, or 0 where that is negative.
Table sentence_cosines(const Table& vectors) {
  std::vector<encoder::Vector> units;
  units.reserve(vectors.rows);
  for (std::size_t i = 0; i < vectors.rows; ++i)
    units.push_back(encoder::unit(encoder::mean_of_rows(vectors.values, vectors.columns, {i, i + 1})));
  return Table::of(units.size(), units.size(), [&](std::size_t i, std::size_t j) {
    return i == j ? 0 : std::max(0.0F, encoder::dot(units[i], units[j]));
  });
}

// MGF's: how many different content words two sentences share.
Table shared_words(const Document& document) {
  const std::size_t count = document.sentences.size();
  std::map<std::string, std::set<std::size_t>> holders;
  for (std::size_t i = 0; i < count; ++i) {
    const ProbedSentence sentence(document.sentences[i]);
    for (const text::Word& word : sentence.words) holders[word.folded].insert(i);
  }
  Table shared{count, count};
  for (const auto& [word, sentences] : holders) {
    for (const std::size_t i : sentences) {
      for (const std::size_t j : sentences) shared(i, j) += i == j ? 0 : 1;
    }
  }
  return shared;
}

std::string source_identity(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(fs::status(path, error)))
    throw bad_input("{}: {}; the setting 'graph.path' leads there", path.string(), error.message());
  return encoder::file_identity(path);
}

// Returns the source, and all that it depends on besides the recipe's [graph] settings.
std::pair<GraphSource, std::string> choose(const learning::Recipe& recipe, const RelationSettings& settings,
                                           const FrozenEncoder& encoder, const Options& options,
                                           encoder::Cache cache) {
  const std::string name = recipe.text("graph.source");
  const fs::path path = recipe.text("graph.path");
  if (path.empty() && (name == "word-vectors" || name == "wordnet"))
    throw bad_input("the graph source {} needs the setting 'graph.path'", name);
  if (name == "fast-probe") {
    // A distilled probe knows the states of one encoder.
    const std::string model = recipe.text("graph.probe");
    const auto stored = model.empty() ? std::nullopt : std::optional(learning::load_model("probe", model));
    if (stored && stored->encoder && stored->encoder->name == encoder.snapshot().name.name) {
      return {
          from_words(settings, [stored, options] { return std::make_unique<FastProbe>(*stored, options); }),
          fmt::format("{} {} {}", stored->digest, options.device, static_cast<int>(options.precision))};
    }
    return {from_words(settings, [&encoder] { return std::make_unique<StateCosines>(encoder.states()); }),
            encoder.settings()};
  }
  if (name == "exact-probe") {
    const auto make = [&encoder, options, cache] {
      return std::make_unique<ExactProbe>(encoder.snapshot(), options, cache);
    };
    return {from_words(settings, make), encoder.settings()};
  }
  if (name == "co-occurrence")
    return {from_words(settings, [] { return std::make_unique<CoOccurrence>(); }), ""};
  if (name == "word-vectors")
    return {from_words(settings, [path] { return std::make_unique<WordVectors>(path); }),
            source_identity(path)};
  if (name == "wordnet")
    return {from_words(settings, [path] { return std::make_unique<WordNet>(path); }),
            source_identity(path / "data.noun")};
  if (name == "sentence-embeddings") {
    const auto cosines = [&](const Document& document) {
      return sentence_cosines(encoder.sentence_vectors(document));
    };
    return {cosines, encoder.settings()};
  }
  throw bad_input(
      "the setting 'graph.source' must be fast-probe, exact-probe, co-occurrence, word-vectors, wordnet, "
      "sentence-embeddings or shared-words, not '{}'",
      name);
}

}  // namespace

GraphSource open_graph_source(const learning::Recipe& recipe, const FrozenEncoder& encoder,
                              const Options& options, encoder::Cache cache) {
  // It has no settings, and costs less than the cache would.
  if (recipe.text("graph.source") == "shared-words") return shared_words;
  RelationSettings settings{recipe.number("graph.sigma", 0, 1)};
  if (recipe.flag("graph.within_tau")) settings.reach = recipe.integer("graph.tau");
  std::shared_ptr<const FrozenEncoder> own;
  if (const std::string name = recipe.text("graph.encoder"); !name.empty())
    own = std::make_shared<FrozenEncoder>(encoder::EncoderName{name}, -1, options, cache);
  const auto [source, inputs] = choose(recipe, settings, own ? *own : encoder, options, cache);
  const auto graphs = std::make_shared<TableCache>();
  if (cache == encoder::Cache::on)
    *graphs = {
        "graphs",
        fmt::format("{} {} {} {}", recipe.text("graph.source"), settings.sigma, settings.reach, inputs),
        options};
  return [source, graphs, own](const Document& document) {
    return graphs->get(document.key(), [&] { return source(document); });
  };
}

}  // namespace argmine::reviews::pigeon
