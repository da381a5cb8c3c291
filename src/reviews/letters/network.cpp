#include "reviews/letters/network.h"

#include <cmath>

namespace argmine::letters {
namespace {

using arrays::Array;
using arrays::Index;
using arrays::Pooling;

constexpr std::int64_t sign_width = 24;

// Minus infinity where a tag would go on with something that has not begun.
Array forbidden_transitions() {
  Array mask = Array::filled(tag_count + 1, tag_count + 1);
  for (std::size_t from = 0; from <= tag_count; ++from) {
    const auto tag = from < tag_count ? static_cast<Tag>(from) : Tag::other;
    float* row = mask.row(static_cast<Index>(from));
    if (voice_of(tag) != Voice::reviewer) row[static_cast<int>(Tag::comment)] = -INFINITY;
    if (!is_reply(tag)) row[static_cast<int>(Tag::reply)] = -INFINITY;
  }
  return mask;
}

}  // namespace

Network::Network(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys,
                 learning::Parameters& parameters)
    : keys_(std::move(keys)),
      dropout_(recipe.number("network.dropout", 0, 0.95)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.95)) {
  const std::int64_t width = 2 * (recipe.integer("network.width", 2, 2048) / 2);
  const std::int64_t word_width = recipe.integer("network.word_width", 1, 1024);
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return learning::Linear(parameters, name, inputs, outputs);
  };
  embeddings_ =
      parameters.embeddings("embeddings", static_cast<std::int64_t>(keys_->size()), word_width, 0.1);
  transitions_ = parameters.learned("transitions", {tag_count + 1, tag_count + 1}, 0);
  input_ = dense("input", 2 * word_width, width);
  first_ = {parameters, "first", width, width / 2};
  voices_ = dense("voices", width, voice_count);
  sign_ = dense("sign", 4 * (voice_count + 1) + 1, sign_width);
  signs_ = dense("signs", 2 * sign_width, width);
  second_ = {parameters, "second", width, width / 2};
  tags_ = dense("tags", width, tag_count);
}

Array Network::embed(const std::vector<std::vector<std::uint64_t>>& bags, double dropped,
                     Random* random) const {
  arrays::Bags known;
  for (const std::vector<std::uint64_t>& bag : bags) {
    known.open();
    for (const std::uint64_t key : bag) {
      if (const auto row = keys_->find(key))
        known.add(static_cast<Index>(*row), 2 / std::sqrt(static_cast<float>(bag.size() + 4)));
    }
  }
  arrays::drop_out(known.weights, dropped, random);
  return embeddings_(std::move(known));
}

// For each stretch and sign: the voices of the stretches that agree with it in that sign, and of those that
// do not, each with the amount of evidence. The strongest sign, and the mean of its own, are kept.
Array Network::meaning_of_signs(const Features& features, const Array& voices) const {
  const Index count = voices.rows();
  const Array has = Array::column(features.signs.values);  // a row for each stretch and sign
  const Array votes = softmax(voices) * Array::column(features.weights);
  const Array carried = reshape(has * votes, count, has.rows() / count * votes.columns());
  std::vector<Array> parts = {has};
  for (const arrays::Indexes& groups : {arrays::Indexes(count), features.sections}) {
    const auto in_group = [&](const Array& values) {
      return pick_rows(sum_by(values, groups, groups.back() + 1), groups);
    };
    const Array with = reshape(in_group(carried), has.rows(), votes.columns()), all = in_group(votes);
    const Array alike = has * with + (-1 * has + 1) * (all - with);
    for (const Array& sum : {relu(alike - votes), relu(all - alike)}) {
      const Array amount = pool_columns(sum, Pooling::sum);
      parts.insert(parts.end(), {2 * sum / (amount + 0.5F), 0.5F * log1p(amount)});
    }
  }
  const Array each = relu(sign_(join_columns(parts)));
  const Array own =
      pool_rows(each * has, Pooling::sum, count) / clamp(pool_rows(has, Pooling::sum, count), 1, INFINITY);
  return signs_(arrays::join_columns({pool_rows(each, Pooling::max, count), own}));
}

Network::Scores Network::read(const Features& features, Random* random) const {
  static const Array forbidden = forbidden_transitions();
  const auto dropped = [&](Array values) { return dropout(std::move(values), dropout_, random); };
  // The wording of a letter from training is too well known. Where much of it is hidden, the signs must
  // decide.
  const double hidden = random == nullptr ? 0 : word_dropout_ * std::pow(random->uniform(), 1.5);
  const Array input = dropped(relu(input_(arrays::join_columns(
      {embed(features.bags[0], hidden, random), embed(features.bags[1], word_dropout_ / 16, random)}))));
  const Array first = input + dropped(first_(input));
  const Array voices = voices_(first);
  const Array informed = first + meaning_of_signs(features, detach(voices));
  return {voices, tags_(informed + dropped(second_(informed))), transitions_ + forbidden};
}

}  // namespace argmine::letters
