#include "argmine/passage.h"

#include "support/errors.h"
#include "text/lost_breaks.h"
#include "text/unicode.h"

namespace argmine {

Passage Passage::from_text(std::string text) {
  std::vector<Span> sentences = in_public([&] { return text::split_passage(text::to_utf32(text)); });
  return {std::move(text), std::move(sentences)};
}

Passage Passage::from_sentences(const std::vector<std::string>& sentences) {
  Passage passage;
  std::size_t length = 0;
  bool spaced = true;
  for (const std::string& sentence : sentences) {
    const std::u32string wide = text::to_utf32(sentence);
    if (!wide.empty()) {
      if (!spaced && !text::is_space(wide.front())) {
        passage.text += ' ';
        ++length;
      }
      spaced = text::is_space(wide.back());
    }
    passage.text += sentence;
    passage.sentences.push_back({length, length + wide.size()});
    length += wide.size();
  }
  return passage;
}

}  // namespace argmine
