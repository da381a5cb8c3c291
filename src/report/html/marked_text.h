#pragma once

#include <span>
#include <string>
#include <vector>

#include "argmine/passage.h"

namespace argmine::report {

// Tags to put around a stretch of text. One that runs over several paragraphs is opened anew in each, with
// `reopen`, so that an id stands only once.
struct Mark {
  Span span;
  std::string open;
  std::string reopen;
  std::string close;
};

// A user's text as HTML paragraphs. Hard-wrapped lines are joined.
class MarkedText {
 public:
  explicit MarkedText(const std::string& utf8);

  std::size_t size() const { return text_.size(); }
  const std::vector<Span>& paragraphs() const { return paragraphs_; }
  // The marks are in order and do not overlap.
  std::string html(Span stretch, std::span<const Mark> marks = {}) const;

 private:
  std::string escaped(std::size_t start, std::size_t end) const;

  std::u32string text_;
  std::vector<Span> paragraphs_;
};

}  // namespace argmine::report
