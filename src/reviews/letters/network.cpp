#include "reviews/letters/network.h"

#include "learning/trainer.h"

namespace argmine::letters {
namespace {

using torch::Tensor;

constexpr std::int64_t sign_width = 24;

// Minus infinity where a tag would go on with something that has not begun.
Tensor forbidden_transitions() {
  Tensor mask = torch::zeros({tag_count + 1, tag_count + 1});
  for (std::size_t from = 0; from <= tag_count; ++from) {
    const auto tag = from < tag_count ? static_cast<Tag>(from) : Tag::other;
    const Tensor row = mask[static_cast<std::int64_t>(from)];
    if (voice_of(tag) != Voice::reviewer) row[static_cast<int>(Tag::comment)] = -INFINITY;
    if (!is_reply(tag)) row[static_cast<int>(Tag::reply)] = -INFINITY;
  }
  return mask;
}

}  // namespace

Network::Network(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys,
                 Random random)
    : keys_(std::move(keys)),
      dropout_(recipe.number("network.dropout", 0, 0.95)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.95)) {
  const std::int64_t width = 2 * (recipe.integer("network.width", 2, 2048) / 2);
  const std::int64_t word_width = recipe.integer("network.word_width", 1, 1024);
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return register_module(name, std::make_shared<learning::Dense>(inputs, outputs, random));
  };
  embeddings_ = register_parameter(
      "embeddings",
      learning::uniform_weights({static_cast<std::int64_t>(keys_->size()), word_width}, 0.1, random));
  transitions_ = register_parameter("transitions", torch::zeros({tag_count + 1, tag_count + 1}));
  input_ = dense("input", 2 * word_width, width);
  first_ = register_module("first", std::make_shared<learning::BiLstm>(width, width / 2, random));
  voices_ = dense("voices", width, voice_count);
  sign_ = dense("sign", 4 * (voice_count + 1) + 1, sign_width);
  signs_ = dense("signs", 2 * sign_width, width);
  second_ = register_module("second", std::make_shared<learning::BiLstm>(width, width / 2, random));
  tags_ = dense("tags", width, tag_count);
}

Tensor Network::embed(const std::vector<std::vector<std::uint64_t>>& bags, double dropped,
                      Random* random) const {
  std::vector<std::int64_t> rows;
  std::vector<std::int64_t> starts;
  std::vector<float> shares;
  for (const std::vector<std::uint64_t>& bag : bags) {
    starts.push_back(std::ssize(rows));
    for (const std::uint64_t key : bag) {
      if (const auto row = keys_->find(key)) rows.push_back(static_cast<std::int64_t>(*row));
    }
    shares.resize(rows.size(), 2 / std::sqrt(static_cast<float>(bag.size() + 4)));
  }
  return std::get<0>(torch::embedding_bag(
      embeddings_, torch::tensor(rows, torch::kInt64), torch::tensor(starts, torch::kInt64), false, 0, false,
      learning::dropout(torch::tensor(shares, torch::kFloat32), dropped, random)));
}

// For each stretch and sign: the voices of the stretches that agree with it in that sign, and of those that
// do not, each with the amount of evidence. The strongest sign, and the mean of its own, are kept.
Tensor Network::meaning_of_signs(const Features& features, const Tensor& voices) const {
  const Tensor has = torch::tensor(features.signs.values).view({voices.size(0), -1, 1});
  const Tensor sections = torch::tensor(features.sections, torch::kInt64);
  const Tensor votes = (voices.softmax(1) * torch::tensor(features.weights).unsqueeze(1)).unsqueeze(1);
  const Tensor carried = has * votes;
  const auto in_letter = [&](const Tensor& values) { return values.sum(0, true); };
  const auto in_section = [&](const Tensor& values) {
    return torch::zeros({features.sections.back() + 1, values.size(1), values.size(2)})
        .index_add(0, sections, values)
        .index_select(0, sections);
  };
  std::vector<Tensor> parts = {has};
  for (const auto& [with, all] :
       {std::pair{in_letter(carried), in_letter(votes)}, {in_section(carried), in_section(votes)}}) {
    const Tensor alike = has * with + (1 - has) * (all - with);
    for (const Tensor& sum : {(alike - votes).relu(), (all - alike).relu()}) {
      const Tensor amount = sum.sum(2, true);
      parts.insert(parts.end(), {2 * sum / (amount + 0.5), amount.log1p() / 2});
    }
  }
  const Tensor each = (*sign_)(torch::cat(parts, 2)).relu();
  return (*signs_)(torch::cat({std::get<0>(each.max(1)), (each * has).sum(1) / has.sum(1).clamp_min(1)}, 1));
}

Network::Scores Network::read(const Features& features, Random* random) const {
  static const Tensor forbidden = forbidden_transitions();
  const auto dropped = [&](const Tensor& values) { return learning::dropout(values, dropout_, random); };
  // The wording of a letter from training is too well known. Where much of it is hidden, the signs must
  // decide.
  const double hidden = random == nullptr ? 0 : word_dropout_ * std::pow(random->uniform(), 1.5);
  const Tensor input = dropped((*input_)(torch::cat({embed(features.bags[0], hidden, random),
                                                     embed(features.bags[1], word_dropout_ / 16, random)},
                                                    1))
                                   .relu());
  const Tensor first = input + dropped((*first_)(input));
  const Tensor voices = (*voices_)(first);
  const Tensor informed = first + meaning_of_signs(features, voices.detach());
  return {voices, (*tags_)(informed + dropped((*second_)(informed))), transitions_ + forbidden};
}

}  // namespace argmine::letters
