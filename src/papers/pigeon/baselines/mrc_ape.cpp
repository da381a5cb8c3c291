// Pairs as reading comprehension: a query is read with a passage, and three heads mark the answers. A fixed
// query asks for the arguments; then each argument asks for its partners. The original reads both with a
// fine-tuned Longformer. Here either the encoder reads them in windows, or a small layer reads their
// sentences' states.
#include "papers/pigeon/baselines/baselines.h"
#include "papers/pigeon/tagging/network.h"

namespace argmine::reviews::pigeon {
namespace {

constexpr const char* mining_query = "arguments";

// Arguments of the other side. None stands for the fixed query.
using Queries = std::vector<std::optional<Range>>;

// Every sentence of a passage attends to those of the query, as Longformer's tokens do to its global ones.
class QueryReader : public torch::nn::Module {
 public:
  QueryReader(std::int64_t width, Random& random)
      : fixed_query_(register_parameter("fixed_query", learning::uniform_weights({1, width}, 1, random))),
        keys_(register_module("keys", std::make_shared<Dense>(width, width, random))),
        lstm_(register_module("lstm", std::make_shared<BiLstm>(3 * width + 2, width / 2, random))) {}

  // The passage once for each query, end to end. `cosines` is passage x other.
  Tensor operator()(const Tensor& passage, const Tensor& other, const Tensor& cosines,
                    const Queries& queries) const {
    // The fixed query stands after the other side's last sentence.
    const auto last = static_cast<std::size_t>(other.size(0));
    std::vector<Range> ranges;
    for (const std::optional<Range>& query : queries) ranges.push_back(query.value_or(Range{last, last}));
    const Tensor asked = torch::cat({other, fixed_query_});
    const Tensor alike = sharpness * torch::constant_pad_nd(cosines, {0, 1});
    const Tensor scores = passage.mm((*keys_)(asked).t()) / std::sqrt(passage.size(1)) + alike;
    const Tensor shares = (scores + range_mask(ranges, asked.size(0)).log().unsqueeze(1)).softmax(2);
    const Tensor heard = shares.matmul(asked), likeness = (shares * alike).sum(2, true);
    const Tensor input = torch::cat(
        {passage.expand_as(heard), heard, passage * heard, likeness, likeness - alike.amax(1, true)}, 2);
    return (*lstm_)(input.flatten(0, 1), std::vector(queries.size(), passage.size(0)));
  }

 private:
  static constexpr double sharpness = 5;

  Tensor fixed_query_;
  std::shared_ptr<Dense> keys_;
  std::shared_ptr<BiLstm> lstm_;
};

class MrcApe final : public Network {
 public:
  explicit MrcApe(const Parts& parts)
      : encoder_(parts.encoder),
        shape_(parts.recipe),
        window_(parts.recipe.integer("network.window")),
        longest_(parts.recipe.integer("network.longest_span", 1)),
        least_(parts.recipe.number("decoding.least", 0.001, 1)) {
    const auto& [recipe, encoder, random] = parts;
    const std::int64_t inputs = encoder.width() + (window_ > 0 ? 1 : 0) + encoder.cue_count();
    sentences_ = register_module("sentences", std::make_shared<SentenceLstm>(inputs, shape_, random));
    bounds_ = register_module("bounds", std::make_shared<Dense>(shape_.width, 2, random));
    match_ =
        register_module("match", std::make_shared<Perceptron>(2 * shape_.width, shape_.width, 1, random));
    if (window_ == 0)
      reader_ = register_module("reader", std::make_shared<QueryReader>(shape_.width, random));
  }

  Tensor loss(const Document& document, const Labels& labels, Random& random) const override {
    const Read read = open(document, &random);
    Tensor sum = torch::zeros({});
    for (const std::size_t side : sides) {
      if (document.sizes[side] == 0) continue;
      Queries queries = {std::nullopt};
      std::vector<std::vector<Range>> answers = {labels.arguments[side]};
      for (const Range query : labels.arguments[other(side)]) {
        queries.emplace_back(query);
        answers.push_back(labels.partners(other(side), query));
      }
      sum = sum + answer_loss(learning::dropout(read(side, queries), shape_.dropout, &random), answers);
    }
    return sum;
  }

  Extraction extract(const Document& document) const override {
    const Read read = open(document, nullptr);
    const auto ask = [&](std::size_t side, std::optional<Range> query) {
      return document.sizes[side] == 0 ? Tagging() : answer(read(side, {query}));
    };
    Extraction extraction;
    for (const std::size_t side : sides) extraction.arguments[side] = ask(side, std::nullopt).spans;
    Extraction::Partners partners;
    for (const std::size_t side : sides) {
      for (const auto& [query, probability] : extraction.arguments[side])
        partners[side][query] = ask(other(side), query);
    }
    extraction.pair_by_union(partners);
    return extraction;
  }

  Threshold threshold() const override { return {"decoding.least", {0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5}}; }

 private:
  // One side's sentences once for each query, end to end.
  using Read = std::function<Tensor(std::size_t side, const Queries& queries)>;

  Read open(const Document& document, Random* random) const {
    if (!reader_) {
      return [&document, random, this](std::size_t side, const Queries& queries) {
        std::vector<Tensor> states;
        for (const std::optional<Range>& query : queries)
          states.push_back(read_in_windows(document, side, query, random));
        return torch::cat(states);
      };
    }
    const Tensor vectors = encoder_.sentences(document), cosines = sentence_cosines(vectors, document);
    Sides states = sentences_->each_side(vectors, document, random);
    for (Tensor& passage : states) passage = learning::dropout(passage, shape_.dropout, random);
    return [states, cosines, this](std::size_t side, const Queries& queries) {
      return (*reader_)(states[side], states[other(side)], side == review_side ? cosines : cosines.t(),
                        queries);
    };
  }

  // A frozen encoder cannot learn a token for the fixed query, so a flag tells the two kinds apart.
  Tensor read_in_windows(const Document& document, std::size_t side, std::optional<Range> argument,
                         Random* random) const {
    std::string query = argument ? "" : mining_query;
    for (std::size_t k = 0; argument && k < argument->size(); ++k)
      query += document.sentences[document.rows(other(side)).start + argument->first + k] + " ";
    const Tensor vectors = encoder_.after_query(query, document, side, window_);
    const Tensor flagged = torch::constant_pad_nd(vectors, {0, 1}, argument ? -flag_size : flag_size);
    return (*sentences_)(flagged, document, document.rows(side).start, random);
  }

  // The spans from a likely start to a likely end, within each run of so many sentences.
  std::vector<Range> candidates(const Table& bounds, std::size_t run) const {
    std::vector<Range> spans;
    for (std::size_t first = 0; first < bounds.rows; ++first) {
      for (std::size_t last = first; last < std::min((first / run + 1) * run, first + longest_); ++last) {
        if (bounds(first, 0) >= least_ && bounds(last, 1) >= least_) spans.push_back({first, last});
      }
    }
    return spans;
  }

  Tensor match_logits(const Tensor& states, const std::vector<Range>& spans) const {
    std::vector<std::int64_t> ends;
    for (const Range span : spans)
      ends.insert(ends.end(), {static_cast<std::int64_t>(span.first), static_cast<std::int64_t>(span.last)});
    return (*match_)(states.index_select(0, torch::tensor(ends, torch::kInt64))
                         .view({std::ssize(spans), 2 * shape_.width}));
  }

  // The match head learns on the spans between the gold bounds and the predicted ones.
  Tensor answer_loss(const Tensor& states, const std::vector<std::vector<Range>>& answers) const {
    const Tensor logits = (*bounds_)(states);
    Table bounds{static_cast<std::size_t>(states.size(0)), 2};
    const std::size_t run = bounds.rows / answers.size();
    std::set<Range> gold;
    for (std::size_t k = 0; k < answers.size(); ++k) {
      for (const Range span : answers[k]) gold.insert({k * run + span.first, k * run + span.last});
    }
    for (const Range span : gold) bounds(span.first, 0) = bounds(span.last, 1) = 1;
    const Tensor targets = to_tensor(bounds);
    const std::vector<Range> spans = candidates(to_table(logits.detach().sigmoid().maximum(targets)), run);
    const Table matches = Table::of(
        spans.size(), 1, [&](std::size_t k, std::size_t /*column*/) { return gold.contains(spans[k]); });
    return cross_entropy(logits, targets) + cross_entropy(match_logits(states, spans), to_tensor(matches));
  }

  // Takes the best matches first, while they do not overlap.
  Tagging answer(const Tensor& states) const {
    Tagging found;
    const std::vector<Range> spans = candidates(to_table((*bounds_)(states).sigmoid()), states.size(0));
    const Table matches = to_table(match_logits(states, spans).sigmoid());
    std::multimap<float, Range, std::greater<>> ranked;
    for (std::size_t k = 0; k < spans.size(); ++k) ranked.emplace(matches(k, 0), spans[k]);
    for (const auto& [match, span] : ranked) {
      found.any = std::max(found.any, match);
      const auto overlaps = [&](const auto& taken) { return taken.first.touches(span); };
      if (match >= least_ && std::ranges::none_of(found.spans, overlaps)) found.spans[span] = match;
    }
    return found;
  }

  // As one input among hundreds, a flag of 1 would take long to be noticed.
  static constexpr double flag_size = 4;

  const TextEncoder& encoder_;
  Shape shape_;
  int window_;
  std::size_t longest_;
  double least_;
  std::shared_ptr<SentenceLstm> sentences_;
  std::shared_ptr<Dense> bounds_;  // start, end
  std::shared_ptr<Perceptron> match_;
  std::shared_ptr<QueryReader> reader_;  // null where the encoder reads windows
};

}  // namespace

std::shared_ptr<Network> make_mrc_ape(const Parts& parts) { return std::make_shared<MrcApe>(parts); }

}  // namespace argmine::reviews::pigeon
