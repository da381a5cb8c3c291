#include "metrics/bleu.h"

#include <cmath>

#include "metrics/matching.h"
#include "text/unicode.h"
#include "text/words.h"

namespace argmine::metrics {
namespace {

std::vector<std::u32string> grams_of(std::string_view utf8, std::size_t length) {
  const std::u32string line = text::to_utf32(utf8);
  const std::vector<text::Word> words = text::split_words(line);
  std::vector<std::u32string> grams;
  for (std::size_t first = 0; first + length <= words.size(); ++first) {
    std::u32string& gram = grams.emplace_back();
    for (std::size_t i = first; i < first + length; ++i)
      gram.append(text::slice(line, words[i].span)) += U' ';
  }
  return grams;
}

}  // namespace

void Bleu::add(std::string_view reference, std::string_view translation) {
  for (std::size_t i = 0; i < grams_.size(); ++i)
    grams_[i] += match(grams_of(reference, i + 1), grams_of(translation, i + 1));
}

double Bleu::score() const {
  double product = 1;
  for (const Counts& counts : grams_) product *= counts.precision();
  if (product == 0) return 0;
  const double shortfall = static_cast<double>(grams_[0].gold) / static_cast<double>(grams_[0].predicted) - 1;
  return std::exp(-std::max(shortfall, 0.0)) * std::pow(product, 1 / static_cast<double>(grams_.size()));
}

}  // namespace argmine::metrics
