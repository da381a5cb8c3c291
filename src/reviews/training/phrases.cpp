#include "reviews/training/phrases.h"

#include <sstream>

#include "support/errors.h"
#include "support/shipped.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

using PhraseBook = std::map<std::string, std::vector<std::string>>;

PhraseBook read_phrase_book() {
  PhraseBook book;
  std::istringstream lines(text::read_text(shipped_folder() / "recipes/phrases.txt"));
  std::string section;
  for (std::string line, before; std::getline(lines, line); before = line) {
    // A phrase may be in brackets too, but only a section's name follows an empty line.
    if (before.empty() && line.starts_with('[')) {
      section = line.substr(1, line.size() - 2);
    } else if (!line.empty() && !section.empty()) {
      book[section].push_back(line);
    }
  }
  return book;
}

}  // namespace

std::vector<std::string> Phrases::fields_of(const std::string& section) {
  static const PhraseBook book = read_phrase_book();
  const auto found = book.find(section);
  if (found == book.end()) throw failure("recipes/phrases.txt lacks the section [{}]", section);
  std::istringstream line(found->second[random_.below(found->second.size())]);
  std::vector<std::string> fields;
  for (std::string field; std::getline(line, field, '|');) fields.push_back(expand(field));
  return fields;
}

std::string Phrases::expand(const std::string& line) {
  std::string out;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line.compare(i, 2, "\\n") == 0) {
      out += '\n';
      ++i;
    } else if (line[i] == '{') {
      const std::size_t end = line.find('}', i);
      const std::string slot = line.substr(i + 1, end - i - 1);
      const std::string name = slot.substr(0, slot.find('.'));
      if (name == "#") set(name, 1 + random_.below(9));
      if (!drawn_.contains(name)) drawn_[name] = fields_of(name);
      out += drawn_[name].at(name == slot ? 0 : slot.back() - '1');
      i = end;
    } else {
      out += line[i];
    }
  }
  return out;
}

std::u32string Phrases::draw(const std::string& section) {
  std::string phrase = fields_of(section).front();
  if (phrase[0] >= 'a' && phrase[0] <= 'z') phrase[0] = static_cast<char>(phrase[0] - 'a' + 'A');
  return text::to_utf32(phrase);
}

}  // namespace argmine::reviews
