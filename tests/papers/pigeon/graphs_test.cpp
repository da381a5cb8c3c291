// The relation matrix, the graphs and the decoders, on cases small enough to work out on paper.
#include <cmath>

#include "helpers.h"
#include "papers/pigeon/baselines/overlap_graph.h"
#include "papers/pigeon/probe/relation.h"
#include "papers/pigeon/probe/word_vectors.h"
#include "papers/pigeon/probe/wordnet.h"
#include "papers/pigeon/tagging/extraction.h"

namespace argmine::reviews::pigeon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tests::refusal;

auto near(const std::vector<double>& expected) {
  return testing::Pointwise(testing::FloatNear(1e-5F), expected);
}

TEST(RelationMatrix, CountsWordPairsAboveSigmaInEachBlocksOwnRange) {
  // Three review sentences, whose block ranges over [0, 100]; the block between the passages, over [1, 5].
  const std::map<std::pair<std::size_t, std::size_t>, std::vector<float>> values = {
      {{0, 1}, {0, 10}}, {{0, 2}, {51, 100}}, {{1, 2}, {6, 50}},
      {{0, 3}, {1, 3}},  {{1, 3}, {4, 5}},    {{2, 3}, {3.1F, 2}}};
  const WordMatrix words = [&](std::size_t i, std::size_t j) { return Table{1, 2, values.at({i, j})}; };
  EXPECT_THAT(relation_matrix(words, 3, 1, {0.5}).values,
              near({0, 0, 2, 0, 0, 0, 0, 2, 2, 0, 0, 1, 0, 2, 1, 0}));
  // Between neighbours alone, the review's range is [0, 50].
  EXPECT_THAT(relation_matrix(words, 3, 1, {0.5, 1}).values,
              near({0, 0, 0, 0, 0, 0, 1, 2, 0, 1, 0, 1, 0, 2, 1, 0}));
}

// Three review sentences and two of the rebuttal.
Document example() {
  return {.sizes = {3, 2}, .relation = {5, 5, {0, 2, 8, 1, 0,  //
                                               2, 0, 4, 0, 5,  //
                                               8, 4, 0, 2, 0,  //
                                               1, 0, 2, 0, 0,  //
                                               0, 5, 0, 0, 0}}};
}

TEST(GraphDecomposition, FollowsEquations4And5) {
  const Graphs graphs = graph_decomposition(example(), {.tau = 1});
  ASSERT_EQ(graphs.size(), 4);
  EXPECT_THAT(graphs[0].edges.values, near({1, 0.25, 0, 0.5, 1, 1, 0, 0.5, 1}));
  EXPECT_THAT(graphs[1].edges.values, near({1, 0, 0, 1}));
  EXPECT_THAT(graphs[2].edges.values, near({0.2, 0, 0, 1, 0.4, 0}));
  EXPECT_THAT(graphs[3].edges.values, near({0.2, 0, 0.4, 0, 1, 0}));
  EXPECT_EQ(graphs[3].rows, (Span{3, 5}));
  EXPECT_EQ(graphs[3].columns, (Span{0, 3}));
  EXPECT_THAT(row_normalised(graphs)[3].edges.values, near({0.125, 0, 0.25, 0, 0.5, 0}));
  EXPECT_EQ(inter_passage_edges(graphs, example()).values, graphs[2].edges.values);
}

TEST(GraphDecomposition, LeavesOutWhatAnAblationNames) {
  const auto between = [](const GraphSettings& settings, std::size_t count) {
    const Graphs graphs = graph_decomposition(example(), settings);
    EXPECT_EQ(graphs.size(), count);
    EXPECT_EQ(settings.count(), count);
    return inter_passage_edges(graphs, example()).values;
  };
  EXPECT_THAT(between({.intra = false}, 2), near({0.2, 0, 0, 1, 0.4, 0}));
  EXPECT_THAT(between({.inter = false}, 2), near({0, 0, 0, 0, 0, 0}));
  EXPECT_THAT(between({.intra = false, .inter = false}, 0), near({0, 0, 0, 0, 0, 0}));
  EXPECT_THAT(between({.decomposition = false}, 1), near({0.125, 0, 0, 0.625, 0.25, 0}));
}

TEST(EdgeDropping, SparesGoldEdgesUnlessItIsRandom) {
  const Labels labels{{{{{1, 2}}, {{1, 1}}}}, {{Range{1, 2}, Range{1, 1}}}};
  const Graphs graphs = graph_decomposition(example(), {.tau = 1});
  Random random({1});
  const Graphs noisy = drop_edges(graphs, example(), &labels, 1, random);
  EXPECT_THAT(noisy[0].edges.values, near({0, 0, 0, 0, 1, 1, 0, 0.5, 1}));
  EXPECT_THAT(noisy[2].edges.values, near({0, 0, 0, 1, 0, 0}));
  EXPECT_THAT(noisy[3].edges.values, near({0, 0, 0, 0, 1, 0}));
  int dropped = 0;
  for (int trial = 0; trial < 2000; ++trial)
    dropped += drop_edges(graphs, example(), nullptr, 0.1, random)[2].edges(1, 1) == 0 ? 1 : 0;
  EXPECT_NEAR(dropped, 200, 40);
}

TEST(OverlapGraph, JoinsNeighboursAndSentencesThatShareTwoWords) {
  const SubGraph graph = overlap_graph(example());
  const double two = 1 + 2.0 / 46, five = 1 + 5.0 / 46;
  EXPECT_THAT(graph.edges.values,
              near({2, 1, 0, 0, 0, 1, 2, 1, 0, five, 0, 1, 2, two, 0, 0, 0, two, 2, 1, 0, five, 0, 1, 2}));
  EXPECT_NEAR(symmetrically_normalised(graph).edges(0, 1), 1 / std::sqrt(3 * (4 + five)), 1e-6);
}

std::vector<float> compare(const WordMeasure& measure, const std::string& a, const std::string& b) {
  const std::vector sentences = {ProbedSentence(a), ProbedSentence(b)};
  return measure.read(sentences)(0, 1).values;
}

TEST(WordMeasures, CompareOnlyContentWords) {
  EXPECT_THAT(compare(CoOccurrence(), "The proof isn't in Table 2.", "See the TABLE!"),
              near({0, 0, 0, 1, 0, 0}));
}

TEST(WordMeasures, ReadEachFormatOfWordVectors) {
  const tests::Scratch scratch;
  const auto bytes = [](std::array<float, 2> vector) {
    return std::string(reinterpret_cast<const char*>(&vector), sizeof vector);
  };
  for (const std::string& path :
       {scratch.write("glove.txt", "cat 3 4\n. . . 1 1\ndog 0 2\nDog 1 0\n"),
        scratch.write("word2vec.txt", "2 2\r\nCat 3 4 \r\ndog 0 2 \r\n"),
        scratch.write("word2vec.bin", "2 2\ncat " + bytes({3, 4}) + "\ndog " + bytes({0, 2}))}) {
    EXPECT_THAT(compare(WordVectors(path), "cat emu", "dog emu"), near({0.8, 0, 0, 1})) << path;
  }
  const auto refused = [&](const std::string& name, const std::string& text) {
    return refusal([&] { WordVectors(scratch.write(name, text)); });
  };
  EXPECT_THAT(refused("a.txt", "cat 3 4\ndog 0\n"), HasSubstr("a.txt:2: expected a word and 2 numbers"));
  EXPECT_THAT(refused("b.txt", "cat 3 nan\n"),
              HasSubstr("b.txt:1: a vector holds a number that is not finite"));
  EXPECT_THAT(refused("c.bin", "2 2\ncat " + bytes({3, 4})), HasSubstr("ends after 1 of its 2 words"));
  EXPECT_THAT(refused("d.txt", ""), HasSubstr("holds no word vectors"));
}

TEST(WordMeasures, FollowWordNetsHypernymsAndInflections) {
  const tests::Scratch scratch;
  for (const std::string part : {"verb", "adj", "adv"}) {
    for (const std::string& name : {"index." + part, "data." + part, part + ".exc"})
      scratch.write(name, "  1 A licence\n");
  }
  scratch.write("index.noun",
                "animal n 1 1 ~ 1 0 00000010\nbird n 1 1 @ 1 0 00000020\ngoose n 1 1 @ 1 0 00000030\n"
                "dog n 2 1 @ 2 0 00000050 00000040\nhound n 1 1 @ 1 0 00000040\n");
  scratch.write("data.noun",
                "00000010 03 n 01 animal 0 001 ~ 00000020 n 0000 | a gloss\n"
                "00000020 03 n 01 bird 0 001 @ 00000010 n 0000 | a gloss\n"
                "00000030 03 n 01 goose 0 002 #m 00000040 n 0000 @ 00000020 n 0000 | a gloss\n"
                "00000040 03 n 02 dog 0 hound 0 001 @ 00000010 n 0000 | a gloss\n"
                "00000050 03 n 01 dog 0 000 | a gloss\n");
  scratch.write("noun.exc", "geese goose\n");
  EXPECT_THAT(compare(WordNet(scratch.path()), "dogs emu", "hound animal geese emu"),
              near({1, 0.5, 0.25, 0, 0, 0, 0, 1}));
  scratch.write("data.noun", "00000010 03 n zz\n");
  EXPECT_THAT(refusal([&] { WordNet(scratch.path()); }), HasSubstr("data.noun:1: not a line of WordNet's"));
}

TEST(LinearChain, AgreesWithEveryTaggingWrittenOut) {
  for (std::uint64_t steps = 1; steps <= 5; ++steps) {
    Random random({steps});
    std::vector<float> emissions(steps * tag_count), moves = transition_limits();
    for (float& score : emissions) score = static_cast<float>(6 * random.uniform());
    for (float& score : moves) score += static_cast<float>(2 * random.uniform());
    std::map<std::vector<int>, double> weights;
    double total = 0;
    for (int code = 0; code < std::pow(tag_count, steps); ++code) {
      std::vector<int> tags;
      double score = 0;
      int previous = tag_count;
      for (int rest = code; tags.size() < steps; rest /= tag_count) {
        score +=
            emissions[tags.size() * tag_count + rest % tag_count] + moves[previous * 6 + rest % tag_count];
        previous = tags.emplace_back(rest % tag_count);
      }
      total += weights[tags] = std::exp(score + moves[previous * 6 + tag_count]);
      EXPECT_EQ(weights[tags] > 0, tags_of(spans_of(tags), steps) == tags)
          << "only well-formed taggings count";
    }
    std::vector<double> of_emissions(emissions.size()), of_moves(moves.size());
    std::map<Range, double> of_spans;
    for (const auto& [tags, weight] : weights) {
      for (std::size_t i = 0; i <= steps; ++i) {
        if (i < steps) of_emissions[i * tag_count + tags[i]] += weight / total;
        of_moves[(i > 0 ? tags[i - 1] : tag_count) * 6 + (i < steps ? tags[i] : tag_count)] += weight / total;
      }
      for (const Range span : spans_of(tags)) of_spans[span] += weight / total;
    }
    const decoding::Chain chain{tag_count, emissions, moves};
    const decoding::ChainPosterior posterior(chain);
    EXPECT_NEAR(posterior.log_partition(), std::log(total), 1e-5);
    EXPECT_THAT(posterior.emission_marginals(), near(of_emissions));
    EXPECT_THAT(posterior.transition_marginals(), near(of_moves));
    EXPECT_EQ(decoding::viterbi(chain),
              std::ranges::max_element(weights, {}, [](const auto& item) { return item.second; })->first);
    for (const auto& [span, probability] : Tagging::of(chain).spans)
      EXPECT_NEAR(probability, of_spans[span], 1e-5);
  }
}

TEST(Extraction, PairsByUnionByMarginalsAndByCells) {
  const Range p{0, 1}, q{2, 2}, r{0, 2}, s{3, 3};
  const Extraction found{{{{{p, 1}, {q, 0.5}}, {{r, 1}, {s, 1}}}}};
  Extraction::Partners partners;
  partners[review_side] = {{p, {{{{1, 2}, 0.6}}, {0.3, 0.9, 0.9, 0}, 0.9}},
                           {q, {{{{0, 0}, 0.5}}, {0.6, 0, 0, 0.2}, 0.2}}};
  partners[rebuttal_side] = {{r, {{}, {0.5, 0.5, 0}}}, {s, {{{q, 0.8}}, {0, 0, 0.8}}}};
  const auto link = [](Range point, Range reply, float probability) {
    return testing::Pair(RangePair{point, reply}, testing::FloatEq(probability));
  };

  Extraction by_union = found, by_marginals = found, by_cells = found;
  by_union.pair_by_union(partners);
  EXPECT_THAT(by_union.links, ElementsAre(link(p, r, 0.6), link(q, s, 0.8)));
  by_marginals.pair_by_marginals(partners, 0.3);
  EXPECT_THAT(by_marginals.links, ElementsAre(link(p, r, 0.6)));
  by_cells.pair_by_cells({3, 4, {1, 1, 1, 0, 0, 0, 0, 0, 0.9, 0.6, 0, 0.4}}, 0.5);
  EXPECT_THAT(by_cells.links, ElementsAre(link(q, r, 0.5)));

  const Passage review = Passage::from_sentences({"A.", "B.", "C."}),
                rebuttal = Passage::from_sentences({"D.", "E.", "F.", "G."});
  const ArgumentPairs result = by_union.to_result(review, rebuttal);
  EXPECT_EQ(result.review.arguments[0].text, "A. B.");
  EXPECT_NEAR(result.pairs[1].probability, 0.4, 1e-6);
  EXPECT_EQ(result.review.arguments[0].status, Status::answered);
  EXPECT_EQ(result.review.arguments[1].status, Status::unsure);
  EXPECT_THAT(by_marginals.to_result(review, rebuttal).unanswered(), ElementsAre(1));
}

}  // namespace
}  // namespace argmine::reviews::pigeon
