// The layers against the same sums written out, and fine-tuning.
#include <cstdlib>

#include "formats/reviews/pair_collection.h"
#include "helpers.h"
#include "learning/torch/tensors.h"
#include "papers/pigeon/baselines/gru_2d.h"
#include "papers/pigeon/network/network.h"
#include "papers/pigeon/tagging/model.h"
#include "papers/pigeon/training/training.h"

namespace argmine::reviews::pigeon {
namespace {

TEST(GraphContrastiveLoss, EqualsItsDefinition) {
  // cos(u0, u1) = 0, cos(v0, v1) = 0.6; cos(u0, v0) = 1, (u0, v1) = 0.6, (u1, v0) = 0, (u1, v1) = 0.8.
  const Tensor u = torch::tensor({{2.0, 0.0}, {0.0, 5.0}}), v = torch::tensor({{1.0, 0.0}, {3.0, 4.0}});
  const auto term = [](double own, double across, double within) {
    return -std::log(std::exp(own) / (std::exp(own) + std::exp(across) + std::exp(within)));
  };
  const double expected = (term(1, 0.6, 0) + term(0.8, 0, 0) + term(1, 0, 0.6) + term(0.8, 0.6, 0.6)) / 4;
  EXPECT_NEAR(graph_contrastive_loss(u, v).item<double>(), expected, 1e-6);
}

TEST(Gcn, UpdatesBothPassagesFromThePreviousBlock) {
  Random random({1});
  const Gcn gcn(1, 4, 1, random);
  const std::vector<std::pair<double, double>> weights = {{1, 0}, {-1, 0}, {2, 1}, {3, -1}};
  for (std::size_t g = 0; g < 4; ++g) {
    gcn.blocks[0][g]->weight.detach().fill_(weights[g].first);
    gcn.blocks[0][g]->bias.detach().fill_(weights[g].second);
  }
  const Span review{0, 2}, rebuttal{2, 3};
  const Graphs graphs = {{review, review, {2, 2, {0.5, 0.25, 0, 0.5}}},
                         {rebuttal, rebuttal, {1, 1, {0.5}}},
                         {review, rebuttal, {2, 1, {0.5, 0}}},
                         {rebuttal, review, {1, 2, {0.5, 0}}}};
  // 2 + (1 + 1) + (2 x 4 + 1); 4 + 2 + 1; 8 + ReLU(-4) + (3 x 1 - 1)
  EXPECT_THAT(learning::to_vector(gcn(torch::tensor({{2.0}, {4.0}, {8.0}}), graphs)),
              testing::ElementsAre(13, 7, 10));
}

TEST(Crf, HasTheGradientThatFiniteDifferencesGive) {
  Random random({1});
  const Crf crf(3, Shape(learning::Recipe::load("pigeon", {"network.dropout=0"})), random);
  const Tensor states = learning::uniform_weights({8, 3}, 2, random);
  const std::vector<std::vector<Range>> spans = {{{0, 1}, {3, 3}}, {}};
  const auto loss = [&] { return crf.loss(states, spans, random); };
  loss().backward();
  for (const Tensor& parameter : crf.parameters()) {
    const Tensor nudge = learning::uniform_weights(parameter.sizes(), 0.01, random);
    parameter.detach().add_(nudge);
    const auto above = loss().item<double>();
    parameter.detach().sub_(2 * nudge);
    EXPECT_NEAR((above - loss().item<double>()) / 2, (parameter.grad() * nudge).sum().item<double>(), 2e-5);
    parameter.detach().add_(nudge);
  }
}

TEST(Gru2d, LetsACellHearExactlyItsTwoQuadrants) {
  Random random({1});
  const Gru2d gru(3, 2, random);
  for (const auto& [rows, columns] : {std::pair{2, 4}, {4, 3}, {1, 1}}) {
    const Tensor table = learning::uniform_weights({rows, columns, 3}, 1, random).requires_grad_();
    const Tensor states = gru(table).view({rows * columns, 2, 2}).sum(2);
    const Tensor row = torch::arange(rows).unsqueeze(1), column = torch::arange(columns);
    for (int cell = 0; cell < rows * columns; ++cell) {
      const auto heard = [&](int direction) {
        return torch::autograd::grad({states[cell][direction]}, {table}, {}, true)[0].ne(0).any(2);
      };
      EXPECT_TRUE(heard(0).equal((row <= cell / columns) & (column <= cell % columns)));
      EXPECT_TRUE(heard(1).equal((row >= cell / columns) & (column >= cell % columns)));
    }
  }
}

TEST(Gru2d, HasTheGradientThatFiniteDifferencesGive) {
  Random random({1});
  const Gru2d gru(3, 2, random);
  const Tensor table = learning::uniform_weights({3, 4, 3}, 2, random),
               slope = learning::uniform_weights({3, 4, 4}, 1, random);
  const auto loss = [&] { return (gru(table) * slope).sum(); };
  loss().backward();
  for (const Tensor& parameter : gru.parameters()) {
    const Tensor nudge = learning::uniform_weights(parameter.sizes(), 0.01, random);
    parameter.detach().add_(nudge);
    const auto above = loss().item<double>();
    parameter.detach().sub_(2 * nudge);
    EXPECT_NEAR((above - loss().item<double>()) / 2, (parameter.grad() * nudge).sum().item<double>(), 2e-5);
    parameter.detach().add_(nudge);
  }
}

class FineTuning : public testing::TestWithParam<std::string> {
 protected:
  FineTuning() {
    setenv("XDG_CACHE_HOME", scratch.path("cache").c_str(), 1);
    corpus.train = corpus.dev = formats::read_labelled_pairs(
        scratch.write("corpus.txt",
                      "Thank you.\tO\tO\tReview\t1\nWeak loss.\tB-Review\tB-1\tReview\t1\nAdded "
                      "data.\tB-Reply\tB-1\tReply\t1\n"));
    job.options = {
        .threads = 1, .encoder = "tests/encoder/data/bert", .on_notice = [](const std::string&) {}};
  }

  // The encoder's sentence vectors, under stored weights or as it was published.
  Tensor vectors(const learning::StoredModel* stored) const {
    Model model(job.recipe, encoder::EncoderName{job.options.encoder}, job.options, encoder::Cache::off);
    if (stored != nullptr) model.load(stored->weights);
    const ArgumentPairs& text = corpus.train.front().document;
    return model.encoder.sentences(model.reader.read(text.review, text.rebuttal, {}));
  }

  tests::Scratch scratch;
  Corpus corpus;
  learning::Job job{
      learning::Recipe::load("pigeon", {"encoder.tuning=" + GetParam(), "encoder.learning_rate=3e-3",
                                        "training.batch=1", "training.epochs=6", "training.keep_best=true"})};
};

TEST_P(FineTuning, ChangesTheEncoderAndSurvivesSaving) {
  const learning::StoredModel trained = train(job, corpus, "");
  learning::save_model(scratch.path("model"), trained, "");
  const learning::StoredModel loaded = learning::load_model("pairs", scratch.path("model"));
  const auto change = (vectors(&trained) - vectors(nullptr)).norm().item<double>();
  EXPECT_GT(change, 0.01);
  EXPECT_LT((vectors(&loaded) - vectors(&trained)).norm().item<double>(), change / 100);

  // With a rate of 0, what is saved and loaded is the published encoder again.
  job.recipe.set("encoder.learning_rate", 0);
  const learning::StoredModel unmoved = train(job, corpus, "");
  EXPECT_TRUE(vectors(&unmoved).allclose(vectors(nullptr)));
}

TEST_P(FineTuning, ResumesToTheSameWeights) {
  const learning::StoredModel whole = train(job, corpus, "");
  learning::Job cut = job;
  cut.options.on_notice = [](const std::string& line) {
    if (line.find("epoch 3/6") != std::string::npos) throw std::runtime_error("interrupted");
  };
  EXPECT_THROW(train(cut, corpus, scratch.path("checkpoints")), std::runtime_error);
  std::string log;
  job.options.on_notice = [&](const std::string& line) { log += line; };
  const learning::StoredModel resumed = train(job, corpus, scratch.path("checkpoints"));
  EXPECT_THAT(log, testing::HasSubstr("resuming after epoch 3"));
  for (const auto& [name, weight] : whole.weights)
    EXPECT_TRUE(resumed.weights.at(name).bytes == weight.bytes) << name;
}

INSTANTIATE_TEST_SUITE_P(Kinds, FineTuning, testing::Values("whole", "lora"));

}  // namespace
}  // namespace argmine::reviews::pigeon
