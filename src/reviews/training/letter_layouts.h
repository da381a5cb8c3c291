#pragma once

#include "reviews/letters/stretches.h"
#include "reviews/training/letter_content.h"

// The many ways in which people set a response letter.
namespace argmine::letters {

struct Layout {
  static Layout draw(Random& random);

  bool typed = true;  // plain text or Markdown, and not a file with styles
  std::array<std::vector<std::string>, voice_count> styles;
  // Sections of recipes/phrases.txt; empty for none. The seed keeps a letter to one line of each.
  std::string comment_label;
  std::string reply_label;
  std::uint64_t seed = 0;
  bool bold_labels = false;
  bool labels_apart = false;  // on lines of their own
  bool labels_styled = true;  // as their paragraphs
  std::size_t run_in = 0;     // a reply shorter than this goes on in its comment's paragraph
  int breaks = 2;
  std::size_t wrap = 0;  // columns
  double slips = 0;      // the share of paragraphs that lose their marks, or get stray ones
  bool changes = false;  // each reviewer's part is set anew
};

struct Rendered {
  Document document;
  std::vector<std::pair<Span, Tag>> paragraphs;

  std::vector<Tag> tags_for(const Letter& letter) const;
  std::vector<LetterItem> items() const;
};

Rendered render(const Content& content, Layout layout, Random& random);

}  // namespace argmine::letters
