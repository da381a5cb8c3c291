// Letters set comments apart from replies by labels, by a style, or by both. Which style is the reviewer's
// differs from letter to letter, so the voice decides: "the authors should" against "we have added".
#include "reviews/letters/letter.h"

#include <algorithm>
#include <map>
#include <set>

#include "reviews/outline/quotations.h"
#include "text/headings.h"
#include "text/paragraphs.h"
#include "text/pattern.h"
#include "text/sentences.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::threads {
namespace {

using text::Pattern;

constexpr std::size_t label_room = 80;
const std::string quoting = "\">\"";
const std::string own_words = "the review's own words";

enum class Label { none, comment, reply, subheading };

// A paragraph, or the part of one from a label onwards.
struct Block {
  Span span;
  Label label = Label::none;
  int number = 0;     // of a plain list mark
  bool bare = false;  // a label with no words after it
  int voice = 0;      // 1 for a reviewer's, -1 for the authors', 0 where it does not show
  std::set<std::string> styles;
  bool quoted = false;  // it is set as comments are
};

struct FoundLabel {
  Label label = Label::none;
  std::size_t length = 0;
};

FoundLabel read_label(std::u32string_view words, bool starts_paragraph) {
  static const std::string open = R"(^[\s>#*_\[(•–—→⇒-]*+)";
  static const std::string number = R"(#?\s*[a-z]?\d{1,2}(?:[.-][a-z]?\d{1,2})?[a-z]?\b)";
  static const std::string close =
      R"([*_]*(?:\s*\([^()]{0,40}\))?[*_]*(?:\s*[:.)\]]+|\s+[–—-]|[ \t]*(?=\R|$))[*_]*)";
  static const Pattern reply(
      open +
      R"((?:(?:(?:authors?['’]?s?['’]?|our)\s+)?(?:response|reply|answer)(?:\s+to)?(?:\s+(?:comment|point|question))?)" +
      R"((?:\s*)" + number + R"()?)" + close +
      R"(|(?:authors?|(?-i:A[CRU]?|R|Ans|Re))[*_]*:[*_]*|(?-i:A[CR]?)\s?\d[\d.]*)" + close + ")");
  static const Pattern comment(
      open +
      R"((?:(?:(?:reviewer|referee|editor)(?:['’]s)?\s*(?:#?\d)?[,: –-]*)?(?:(?:major|minor|general|specific)\s+)?)" +
      R"((?:(?:comment|point|question|concern|remark|issue|query|weakness)(?:\s*)" + number + "(?:" + close +
      R"(|(?=\s+(?-i:[A-Z])))|[*_]*:[*_]*))|)" +
      R"((?:reviewer|referee|(?-i:R?C|Q))[*_]*:[*_]*|(?-i:R?C|[QWP]|R\d[.-]?[CQ]?|E[.C]?)\s?\d{1,2}(?:\.\d{1,2})?(?:)" +
      close + R"(|(?=\s+(?-i:[A-Z]))))" + ")");
  const std::u32string_view start = words.substr(0, label_room);
  for (const auto& [label, pattern] : {std::pair{Label::reply, &reply}, {Label::comment, &comment}}) {
    const auto match = pattern->find(start);
    // Inside a paragraph, only a colon makes a label: a wrapped line may well start with "response."
    if (match &&
        (starts_paragraph || (match->groups[0].find(':') != std::string::npos && !text::is_lower(start[0]))))
      return {label, match->span.end};
  }
  return {};
}

int voice_of(const std::vector<text::Word>& words) {
  static const text::WordList reviewers(
      "authors author please should ? i my unclear must would could why how");
  static const text::WordList authors(
      "we our thank thanks agree added revised now reviewer referee corrected done fixed");
  int lead = 0;
  for (const text::Word& word : words)
    lead += reviewers.contains(word.folded) ? 1 : authors.contains(word.folded) ? -1 : 0;
  return std::clamp(lead, -1, 1);
}

// A line such as "Minor comments", or a rule.
bool is_subheading(std::u32string_view line) {
  if (line.size() > label_room) return false;
  std::vector<std::string> words;
  for (const text::Word& word : text::split_words(line.substr(text::read_list_mark(line).length))) {
    if (!word.punctuation) words.push_back(word.folded);
  }
  return text::names_a_part(words) ||
         (line.size() > 2 && line.find_first_not_of(U" =*_—-") == std::u32string_view::npos);
}

std::set<std::string> styles_of(Span span, const std::vector<StyledSpan>& styles) {
  std::map<std::string, std::size_t> covered;
  for (const StyledSpan& style : styles) {
    if (style.span.start < span.end && span.start < style.span.end)
      covered[style.style] += std::min(span.end, style.span.end) - std::max(span.start, style.span.start);
  }
  std::set<std::string> found;
  for (const auto& [style, size] : covered) {
    if (10 * size >= 7 * span.size()) found.insert(style);
  }
  return found;
}

// What plain text and Markdown have in place of styles. `words` follow the block's label or list mark.
void add_typed_styles(std::u32string_view whole, std::u32string_view words, std::set<std::string>& styles) {
  if (whole.starts_with(U">")) styles.insert(quoting);
  if (whole.ends_with(U".")) whole.remove_suffix(1);
  if (whole.ends_with(U"**") || whole.ends_with(U"__")) {
    styles.insert("bold");
  } else if (whole.ends_with(U"*") || whole.ends_with(U"_")) {
    styles.insert("italics");
  }
  if ((words.starts_with(U"\"") || words.starts_with(U"“")) &&
      (whole.ends_with(U"\"") || whole.ends_with(U"”")))
    styles.insert("quotation marks");
}

// Where blocks start: at each paragraph, and at each line or sentence that opens with a label.
std::vector<std::pair<std::size_t, FoundLabel>> find_starts(std::u32string_view section) {
  std::map<std::size_t, bool> places;
  for (const Span paragraph : text::split_paragraphs(section)) places[paragraph.start] = true;
  for (const Span sentence : text::split_sentences(section)) places.emplace(sentence.start, false);
  for (std::size_t i = 1; i < section.size(); ++i) {
    if (text::is_line_break(section[i - 1]) && !text::is_space(section[i])) places.emplace(i, false);
  }
  std::vector<std::pair<std::size_t, FoundLabel>> starts;
  std::size_t label_end = 0;
  for (const auto& [place, paragraph] : places) {
    if (place < label_end) continue;
    const FoundLabel label = read_label(section.substr(place), paragraph);
    if (paragraph || label.label != Label::none) starts.emplace_back(place, label);
    label_end = place + label.length;
  }
  return starts;
}

std::vector<Block> read_blocks(std::u32string_view letter, Span section,
                               const std::vector<StyledSpan>& styles, const std::string& review) {
  const auto starts = find_starts(text::slice(letter, section));
  std::vector<Block> blocks;
  Passage bodies{text::to_utf8(text::slice(letter, section))};
  for (std::size_t k = 0; k < starts.size(); ++k) {
    const auto& [start, label] = starts[k];
    const std::size_t end = k + 1 < starts.size() ? section.start + starts[k + 1].first : section.end;
    Block block{text::trim(letter, {section.start + start, end}), label.label};
    const std::u32string_view whole = text::slice(letter, block.span);
    const text::ListMark mark = text::read_list_mark(whole.substr(0, label_room));
    const std::size_t lead = std::min(whole.size(), label.label == Label::none ? mark.length : label.length);
    const Span body = text::trim(letter, {block.span.start + lead, block.span.end});
    const std::vector<text::Word> words = text::split_words(text::slice(letter, body));
    if (is_subheading(whole)) block.label = Label::subheading;
    if (mark.style == text::ListMark::Style::number)
      block.number = mark.numbers[0].part > 0 ? mark.numbers[0].part : mark.numbers[0].number;
    block.bare = std::ranges::all_of(words, &text::Word::punctuation);
    block.voice = voice_of(words);
    if (!block.bare) {
      block.styles = styles_of(body, styles);
      add_typed_styles(whole, text::slice(letter, body), block.styles);
    }
    bodies.sentences.push_back({body.start - section.start, body.end - section.start});
    blocks.push_back(std::move(block));
  }
  const std::vector<float> shares = reviews::quoted_shares(reviews::read_outline(bodies),
                                                           reviews::read_outline(Passage::from_text(review)));
  for (std::size_t k = 0; k < blocks.size(); ++k) {
    if (shares[k] >= 0.7F) blocks[k].styles.insert(own_words);
  }
  return blocks;
}

// Marks the blocks that are set as comments are, and returns the style that does it, if one does.
std::string find_quoting_style(std::vector<Block>& blocks) {
  std::map<std::string, int> fits;  // above 0 where the style is the reviewer's, and below where the authors'
  for (const Block& block : blocks) {
    for (const std::string& style : block.styles) fits[style] = 0;
  }
  int evidence = 0;
  std::map<std::string, int> plain;
  for (const Block& block : blocks) {
    if (block.bare || block.label == Label::subheading) continue;
    const int side = block.label == Label::comment ? 2 : block.label == Label::reply ? -2 : block.voice;
    evidence += std::abs(side);
    for (auto& [style, fit] : fits) {
      fit += block.styles.contains(style) ? side : -side;
      plain[style] += block.styles.contains(style) ? 0 : 1;
    }
  }
  std::string best;
  int best_fit = -1;
  for (const auto& [style, fit] : fits) {
    const bool quotes = style == quoting || style == own_words || style == "quotation marks";
    const bool clear =
        (quotes && fit >= 0) || (style != own_words && fit != 0 && 2 * std::abs(fit) >= evidence);
    if (clear && (plain[style] > 0 || style == own_words) && std::abs(fit) > best_fit) {
      best = style;
      best_fit = std::abs(fit);
    }
  }
  for (Block& block : blocks) {
    block.quoted = !best.empty() && !block.bare && block.label != Label::reply &&
                   block.styles.contains(best) == (fits[best] >= 0);
  }
  return best;
}

class Separator {
 public:
  explicit Separator(std::vector<Block> blocks)
      : blocks_(std::move(blocks)), style_(find_quoting_style(blocks_)) {
    reply_labels_ = std::ranges::count(blocks_, Label::reply, &Block::label) > 0;
    comment_labels_ = std::ranges::count(blocks_, Label::comment, &Block::label) > 0;
    int voices = 0;
    for (const Block& block : blocks_) voices += block.number > 0 ? block.voice : 0;
    numbers_ = !comment_labels_ && (reply_labels_ || !style_.empty() || voices > 0);
    for (std::size_t k = 0; k < blocks_.size(); ++k) take(k);
  }

  std::vector<LetterItem> items() const { return items_; }

  std::string told_by() const {
    if (reply_labels_ && comment_labels_) return "labels";
    if (!style_.empty()) return reply_labels_ || comment_labels_ ? "labels and " + style_ : style_;
    if (reply_labels_) return last_number_ > 0 ? "numbers and labels" : "the replies' labels alone";
    return (comment_labels_ ? "their labels" : "their numbers") + std::string(", a paragraph each");
  }

 private:
  enum class State { outside, comment, reply };

  // Whether a reply's label comes after block `k`, before any block that `stops`.
  template <typename Stops>
  bool label_follows(std::size_t k, const Stops& stops) const {
    ++k;
    while (k < blocks_.size() && blocks_[k].label == Label::none && !stops(blocks_[k])) ++k;
    return k < blocks_.size() && blocks_[k].label == Label::reply;
  }

  bool starts_comment(std::size_t k) const {
    const Block& block = blocks_[k];
    if (block.label != Label::none) return block.label == Label::comment;
    // The words under a bare label belong to it, however they are set.
    if (k > 0 && blocks_[k - 1].bare && state_ != State::outside) return false;
    const bool next_number = numbers_ && block.number > 0 &&
                             (block.number == last_number_ + 1 ||
                              (state_ == State::outside && (block.number == 1 || last_number_ == 0)));
    if (state_ == State::comment) return next_number && last_number_ > 0 && (style_.empty() || block.quoted);
    if (block.quoted) {
      // A reply may quote the revised text in the comments' style.
      const bool labelled = label_follows(k, [](const Block& next) { return !next.quoted; });
      return labelled || (!comment_labels_ && (!reply_labels_ || next_number || block.voice > 0));
    }
    if (!style_.empty() && !reply_labels_) return false;
    // A reply may have a numbered list of its own.
    if (!reply_labels_) return next_number && block.voice >= 0;
    return next_number && (label_follows(k, [&](const Block& next) { return next.number == block.number; }) ||
                           block.voice > 0);
  }

  bool continues_comment(std::size_t k) const {
    if (blocks_[k].quoted || blocks_[k - 1].bare) return true;
    return label_follows(k, [&](const Block& next) { return next.quoted && !comment_labels_; });
  }

  // A reply's label with no comment before it: the paragraphs just above are the comment.
  void reclaim_comment(std::size_t k) {
    std::size_t first = k;
    const auto is_free = [&](std::size_t b) {
      return blocks_[b].label == Label::none && (b == 0 || !blocks_[b - 1].bare);
    };
    while (first > 0 && is_free(first - 1) &&
           (first == k || blocks_[first - 1].voice > 0 || blocks_[first - 1].quoted))
      --first;
    if (first == k || (state_ == State::reply && blocks_[k - 1].voice < 0)) return;
    if (state_ == State::reply) items_.back().reply.end = blocks_[first - 1].span.end;
    items_.push_back({{blocks_[first].span.start, blocks_[k - 1].span.end}});
    if (blocks_[first].number > 0) last_number_ = blocks_[first].number;
    state_ = State::comment;
  }

  void take(std::size_t k) {
    const Block& block = blocks_[k];
    if (block.label == Label::subheading) {
      state_ = State::outside;
    } else if (starts_comment(k)) {
      items_.push_back({block.span, {block.span.end, block.span.end}});
      if (block.number > 0) last_number_ = block.number;
      state_ = State::comment;
    } else if (block.label == Label::none && state_ == State::comment && continues_comment(k)) {
      items_.back() = {{items_.back().comment.start, block.span.end}, {block.span.end, block.span.end}};
    } else {
      if (block.label == Label::reply && state_ != State::comment) reclaim_comment(k);
      if (state_ == State::outside) return;
      if (state_ == State::comment) items_.back().reply.start = block.span.start;
      items_.back().reply.end = block.span.end;
      state_ = State::reply;
    }
  }

  std::vector<Block> blocks_;
  std::string style_;
  bool reply_labels_ = false;
  bool comment_labels_ = false;
  bool numbers_ = false;  // a plain number may start a comment
  std::vector<LetterItem> items_;
  State state_ = State::outside;
  int last_number_ = 0;
};

}  // namespace

void separate_comments(Section& section, std::u32string_view letter, const std::vector<StyledSpan>& styles,
                       const std::string& review) {
  const Separator separator(read_blocks(letter, section.span, styles, review));
  section.items = separator.items();
  if (!section.items.empty()) section.told_by = separator.told_by();
}

}  // namespace argmine::threads
