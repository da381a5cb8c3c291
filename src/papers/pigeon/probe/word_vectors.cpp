#include "papers/pigeon/probe/word_vectors.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "formats/lines.h"
#include "support/errors.h"
#include "support/files.h"
#include "text/unicode.h"

namespace argmine::reviews::pigeon {
namespace {

constexpr std::size_t widest_vector = 100'000;

std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1) {
    end = std::min(line.find(' ', start), line.size());
    if (end > start) fields.push_back(line.substr(start, end - start));
  }
  return fields;
}

template <typename Number>
bool parse(std::string_view field, Number& number) {
  const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
  return error == std::errc() && end == field.end();
}

// Word2Vec's first line holds the number of words and their width.
bool parse_header(std::string_view line, std::size_t& words, std::size_t& width) {
  const auto fields = fields_of(line);
  return fields.size() == 2 && parse(fields[0], words) && parse(fields[1], width) && width > 0 &&
         width <= widest_vector;
}

}  // namespace

WordVectors::WordVectors(const fs::path& path) {
  extension_of(path) == ".bin" ? read_binary(path) : read_text(path);
  if (vectors_.empty()) throw bad_input("{}: holds no word vectors", path.string());
}

void WordVectors::add(std::string word, encoder::Vector vector) {
  if (!std::ranges::all_of(vector, [](float value) { return std::isfinite(value); }))
    throw bad_input("a vector holds a number that is not finite");
  // A content word is never a phrase, and phrases are most of Word2Vec's three million entries.
  if (word.find('_') != std::string::npos) return;
  try {
    word = text::fold(text::to_utf32(word));
  } catch (const Error&) {
    return;  // Word2Vec's own program cuts long words in the middle of a character.
  }
  vectors_.try_emplace(std::move(word), encoder::unit(std::move(vector)));
}

void WordVectors::read_text(const fs::path& path) {
  formats::LineReader lines(path);
  std::size_t width = 0, words = 0;
  while (const auto line = lines.next()) {
    const auto fields = fields_of(*line);
    if (fields.empty() || (lines.line_number() == 1 && parse_header(*line, words, width))) continue;
    if (width == 0) width = std::max<std::size_t>(fields.size() - 1, 1);
    // From the right, since a few of GloVe's entries hold a space.
    encoder::Vector vector(width);
    for (std::size_t k = 0; k < width; ++k) {
      if (fields.size() <= width || !parse(fields[fields.size() - width + k], vector[k]))
        throw bad_input("{}: expected a word and {} numbers", lines.place(), width);
    }
    if (fields.size() == width + 1)
      at_place(lines.place(), [&] { add(std::string(fields[0]), std::move(vector)); });
  }
}

void WordVectors::read_binary(const fs::path& path) {
  const auto file = open_input(path);
  std::string line;
  std::size_t words = 0, width = 0;
  if (!std::getline(*file, line) || !parse_header(line, words, width))
    throw bad_input("{}:1: Word2Vec's binary format starts with the number of words and their width",
                    path.string());
  for (std::size_t i = 0; i < words; ++i) {
    std::string word;
    encoder::Vector vector(width);
    std::getline(*file >> std::ws, word, ' ');
    if (!file->read(reinterpret_cast<char*>(vector.data()),
                    static_cast<std::streamsize>(width * sizeof(float))))
      throw bad_input("{}: ends after {} of its {} words", path.string(), i, words);
    at_place(fmt::format("{}: word {}", path.string(), i + 1),
             [&] { add(std::move(word), std::move(vector)); });
  }
}

WordMatrix WordVectors::read(std::span<const ProbedSentence> sentences) const {
  std::vector<std::vector<const encoder::Vector*>> found(sentences.size());
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    for (const text::Word& word : sentences[i].words) {
      const auto entry = vectors_.find(word.folded);
      found[i].push_back(entry == vectors_.end() ? nullptr : &entry->second);
    }
  }
  return [sentences, found = std::move(found)](std::size_t i, std::size_t j) {
    return Table::of(found[i].size(), found[j].size(), [&](std::size_t k, std::size_t t) {
      if (sentences[i].words[k].folded == sentences[j].words[t].folded) return 1.0F;
      return found[i][k] != nullptr && found[j][t] != nullptr ? encoder::dot(*found[i][k], *found[j][t])
                                                              : 0.0F;
    });
  };
}

}  // namespace argmine::reviews::pigeon
