#include "encoder/tokenizers/splitter.h"

#include <array>

#include "encoder/tokenizers/characters.h"
#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::encoder {
namespace {

void keep_whole(const AlignedText& text, const WordSink& sink) { sink(text); }

Splitter at_white_space(bool isolate_punctuation) {
  return [=](const AlignedText& text, const WordSink& sink) {
    std::size_t start = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
      const bool space = i == text.size() || is_white_space(text.characters[i]);
      if (!space && !(isolate_punctuation && is_punctuation(text.characters[i]))) continue;
      if (i > start) sink(text.slice({start, i}));
      if (!space) sink(text.slice({i, i + 1}));
      start = i + 1;
    }
  };
}

Span empty_at_start(const AlignedText& text) { return {text.origins[0].start, text.origins[0].start}; }

// SentencePiece's way: a space becomes a visible mark, which begins the next word.
Splitter metaspace(const Json& description) {
  const std::u32string marks = text::to_utf32(description.at("replacement").get<std::string>());
  if (marks.size() != 1) throw bad_input("Metaspace's replacement must be one character");
  const std::string scheme =
      description.value("add_prefix_space", true) ? description.value("prepend_scheme", "always") : "never";
  return [mark = marks[0], scheme, split = description.value("split", true)](const AlignedText& text,
                                                                             const WordSink& sink) {
    AlignedText word;
    const bool prepend = scheme == "always" || (scheme == "first" && text.origins[0].start == 0);
    if (prepend && text.characters[0] != U' ' && text.characters[0] != mark)
      word.append(mark, empty_at_start(text));
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char32_t c = text.characters[i] == U' ' ? mark : text.characters[i];
      if (split && c == mark && !word.empty()) sink(std::exchange(word, {}));
      word.append(c, text.origins[i]);
    }
    sink(word);
  };
}

// GPT-2's alphabet: a printable byte stands for itself, and the others take the code points from 256 on.
constexpr std::array<char32_t, 256> byte_alphabet = [] {
  std::array<char32_t, 256> alphabet{};
  char32_t spare = 256;
  for (char32_t byte = 0; byte < 256; ++byte) {
    const bool printable = (byte >= '!' && byte <= '~') || (byte >= 0xA1 && byte != 0xAD);
    alphabet[byte] = printable ? byte : spare++;
  }
  return alphabet;
}();

Splitter byte_level(const Json& description) {
  const Pattern words(description.value("use_regex", true)
                          ? R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)"
                          : "(?s).+",
                      false);
  return [words, prefix = description.value("add_prefix_space", true)](const AlignedText& given,
                                                                       const WordSink& sink) {
    AlignedText text;
    if (prefix && given.characters[0] != U' ') text.append(U' ', empty_at_start(given));
    text.append(given, {0, given.size()});
    for (const Span match : words.find_all(text.characters)) {
      AlignedText word;
      for (std::size_t i = match.start; i < match.end; ++i) {
        for (const unsigned char byte : text::to_utf8({&text.characters[i], 1}))
          word.append(byte_alphabet[byte], text.origins[i]);
      }
      sink(word);
    }
  };
}

}  // namespace

Splitter read_splitter(const Json& description) {
  if (description.is_null()) return keep_whole;
  const std::string type = description.at("type");
  if (type == "BertPreTokenizer") return at_white_space(true);
  if (type == "WhitespaceSplit") return at_white_space(false);
  if (type == "Metaspace") return metaspace(description);
  if (type == "ByteLevel") return byte_level(description);
  if (type != "Sequence") throw bad_input("the pre-tokenizer '{}' is not supported", type);
  Splitter all = keep_whole;
  for (const Json& part : description.at("pretokenizers")) {
    all = [before = std::move(all), next = read_splitter(part)](const AlignedText& text,
                                                                const WordSink& sink) {
      before(text, [&](const AlignedText& word) { next(word, sink); });
    };
  }
  return all;
}

}  // namespace argmine::encoder
