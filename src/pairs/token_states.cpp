#include "pairs/token_states.h"

#include <utility>

#include "text/unicode.h"

namespace argmine::pairs {
namespace {

// Where each sentence starts in a window's text, and past the last.
using Offsets = std::vector<std::size_t>;

void add_window(const Offsets& offsets, const encoder::Encoding& encoding, TokenStates& tokens) {
  std::size_t t = 0;
  for (std::size_t k = 0; k + 1 < offsets.size(); ++k) {
    for (; t < encoding.tokens.size() && encoding.tokens[t].end <= offsets[k + 1]; ++t)
      tokens.ends.push_back(encoding.tokens[t].end - offsets[k]);
    tokens.starts.push_back(std::ssize(tokens.ends));
  }
  tokens.layers.resize(encoding.states.size());
  for (std::size_t l = 0; l < tokens.layers.size(); ++l) {
    const float* states = encoding.states[l].data();
    tokens.layers[l].insert(tokens.layers[l].end(), states, states + t * tokens.width);
  }
}

}  // namespace

TokenStates encode_document(const Outline& review, const Outline& rebuttal, const encoder::Encoder* encoder,
                            std::size_t window_words) {
  if (encoder == nullptr) return {};
  std::vector<std::string> texts;
  std::vector<Offsets> windows;
  for (const Outline* outline : {&review, &rebuttal}) {
    std::size_t words = 0;
    for (std::size_t i = 0; i < outline->size(); ++i) {
      const Sentence& sentence = (*outline)[i];
      words += sentence.words.size();
      if (i == 0 || words > window_words || window_words == 0) {
        texts.push_back(sentence.plain);
        windows.push_back({0});
        words = sentence.words.size();
      } else {
        texts.back() += (sentence.breaks > 0 ? "\n" : " ") + sentence.plain;
      }
      windows.back().push_back(windows.back().back() + text::to_utf32(sentence.plain).size() + 1);
    }
  }
  std::vector<encoder::Encoding> encodings = encoder->encode(texts);
  TokenStates tokens{static_cast<std::size_t>(encoder->width())};
  for (std::size_t k = 0; k < windows.size(); ++k)
    add_window(windows[k], std::exchange(encodings[k], {}), tokens);
  return tokens;
}

}  // namespace argmine::pairs
