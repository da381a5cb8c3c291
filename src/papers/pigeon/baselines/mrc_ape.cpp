// Pairs as reading comprehension: the encoder reads a query with a passage, and three heads mark the answers.
// A fixed query asks for the arguments; then each argument asks for its partners. The original reads a whole
// passage with Longformer, and this reads it in windows.
#include "learning/trainer.h"
#include "papers/pigeon/baselines/baselines.h"
#include "papers/pigeon/tagging/network.h"

namespace argmine::reviews::pigeon {
namespace {

constexpr const char* mining_query = "arguments";

class MrcApe final : public Network {
 public:
  explicit MrcApe(const Parts& parts)
      : encoder_(parts.encoder),
        shape_(parts.recipe),
        window_(parts.recipe.integer("network.window", 16)),
        longest_(parts.recipe.integer("network.longest_span", 1)),
        least_(parts.recipe.number("decoding.least", 0.001, 1)) {
    const auto& [recipe, encoder, random] = parts;
    sentences_ = register_module("sentences", std::make_shared<SentenceLstm>(
                                                  encoder.width() + 1 + encoder.cue_count(), shape_, random));
    bounds_ = register_module("bounds", std::make_shared<Dense>(shape_.width, 2, random));
    match_ =
        register_module("match", std::make_shared<Perceptron>(2 * shape_.width, shape_.width, 1, random));
  }

  Tensor loss(const Document& document, const Labels& labels, Random& random) const override {
    Tensor sum = torch::zeros({});
    for (const std::size_t side : sides) {
      if (document.sizes[side] == 0) continue;
      sum = sum + answer_loss(read(document, side, std::nullopt, &random), labels.arguments[side]);
      for (const Range query : labels.arguments[other(side)])
        sum = sum + answer_loss(read(document, side, query, &random), labels.partners(other(side), query));
    }
    return sum;
  }

  Extraction extract(const Document& document) const override {
    Extraction extraction;
    for (const std::size_t side : sides)
      extraction.arguments[side] = answer(document, side, std::nullopt).spans;
    Extraction::Partners partners;
    for (const std::size_t side : sides) {
      for (const auto& [query, probability] : extraction.arguments[side])
        partners[side][query] = answer(document, other(side), query);
    }
    extraction.pair_by_union(partners);
    return extraction;
  }

 private:
  // One side's sentences, after an argument of the other side or after the fixed query. A frozen encoder
  // cannot learn a token for that query, so a flag tells the two apart.
  Tensor read(const Document& document, std::size_t side, std::optional<Range> argument,
              Random* random) const {
    std::string query = argument ? "" : mining_query;
    for (std::size_t k = 0; argument && k < argument->size(); ++k)
      query += document.sentences[document.rows(other(side)).start + argument->first + k] + " ";
    const Tensor vectors = encoder_.after_query(query, document, side, window_);
    const Tensor flagged = torch::constant_pad_nd(vectors, {0, 1}, argument ? -flag_size : flag_size);
    return learning::dropout((*sentences_)(flagged, document, document.rows(side).start, random),
                             shape_.dropout, random);
  }

  // The spans from a likely start to a likely end.
  std::vector<Range> candidates(const Table& bounds) const {
    std::vector<Range> spans;
    for (std::size_t first = 0; first < bounds.rows; ++first) {
      for (std::size_t last = first; last < std::min(bounds.rows, first + longest_); ++last) {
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
  Tensor answer_loss(const Tensor& states, const std::vector<Range>& gold) const {
    const Tensor logits = (*bounds_)(states);
    Table bounds{static_cast<std::size_t>(states.size(0)), 2};
    for (const Range span : gold) bounds(span.first, 0) = bounds(span.last, 1) = 1;
    const Tensor targets = to_tensor(bounds);
    const std::vector<Range> spans = candidates(to_table(logits.detach().sigmoid().maximum(targets)));
    const Table matches = Table::of(spans.size(), 1, [&](std::size_t k, std::size_t /*column*/) {
      return std::ranges::count(gold, spans[k]);
    });
    return cross_entropy(logits, targets) + cross_entropy(match_logits(states, spans), to_tensor(matches));
  }

  // Takes the best matches first, while they do not overlap.
  Tagging answer(const Document& document, std::size_t side, std::optional<Range> argument) const {
    Tagging found;
    if (document.sizes[side] == 0) return found;
    const Tensor states = read(document, side, argument, nullptr);
    const std::vector<Range> spans = candidates(to_table((*bounds_)(states).sigmoid()));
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
};

}  // namespace

std::shared_ptr<Network> make_mrc_ape(const Parts& parts) { return std::make_shared<MrcApe>(parts); }

}  // namespace argmine::reviews::pigeon
