#include "reviews/training/letter_layouts.h"

#include "reviews/training/phrases.h"
#include "text/unicode.h"

namespace argmine::letters {
namespace {

using reviews::pick;

std::string any_style(bool typed, Random& random) {
  if (typed)
    return pick({"italics", "italics", "bold", "bold", ">", ">", ">", "quotation marks", "indentation",
                 "<span color>"},
                random);
  return pick({"italics", "italics", "italics", "bold", "bold", "colour 1", "colour 2", "colour 3",
               "colour 4", "shading", "indentation", "highlighting", "quotation marks", "style 1",
               "the environment quote", "the command 1", "a table's last column"},
              random);
}

class Typesetter {
 public:
  Typesetter(Layout layout, Random& random) : layout_(std::move(layout)), random_(random) {}

  void add(const Paragraph& paragraph) {
    if (paragraph.role == Tag::heading) start_part();
    // Minor points often go without the labels that the major ones have.
    if (paragraph.subheading && number_ > 0 && random_.chance(0.3))
      layout_.comment_label = pick({"", "", "number mark"}, random_);
    std::u32string label = label_for(paragraph.role);
    std::u32string words = paragraph.text;
    if (!label.empty()) words.erase(0, reviews::mark_of({words}).size());
    std::vector<std::string> styles = layout_.styles[static_cast<int>(voice_of(paragraph.role))];
    if (random_.chance(layout_.slips)) {
      styles =
          random_.chance(0.5) ? std::vector<std::string>() : std::vector{any_style(layout_.typed, random_)};
      if (!words.empty() && random_.chance(0.4)) label.clear();
    }
    if (label.empty() && words.empty()) return;
    const bool title = paragraph.role == Tag::heading || paragraph.subheading;
    if (title) styles = title_styles_;

    const bool follows =
        words.size() < layout_.run_in && paragraph.role == Tag::reply_start && !text_.empty();
    if (!text_.empty())
      text_ += follows ? U" "
                       : std::u32string(title || paragraph.role == Tag::comment_start
                                            ? std::max(layout_.breaks, spaced_)
                                            : layout_.breaks,
                                        U'\n');
    const std::size_t start = text_.size();
    if (follows)
      std::erase_if(styles, [](const std::string& style) { return style == ">" || style == "indentation"; });
    const bool apart = layout_.labels_apart && !follows && label.size() > 6;
    if (!label.empty() && (apart || layout_.bold_labels || !layout_.labels_styled || words.empty())) {
      write(std::exchange(label, {}), apart && label_as_title_ ? title_styles_
                                      : layout_.bold_labels    ? std::vector<std::string>{"bold"}
                                                               : std::vector<std::string>());
      if (!words.empty()) text_ += apart ? std::u32string(layout_.breaks, U'\n') : U" ";
    }
    if (!words.empty()) write(label.empty() ? words : label + U" " + words, styles);
    rendered_.paragraphs.emplace_back(Span{start, text_.size()}, paragraph.role);
  }

  Rendered finish() {
    rendered_.document.text = text::to_utf8(text_);
    return std::move(rendered_);
  }

 private:
  void start_part() {
    ++reviewer_;
    number_ = 0;
    if (!layout_.changes || reviewer_ == 1) return;
    const bool typed = layout_.typed;
    do layout_ = Layout::draw(random_);
    while (layout_.typed != typed);
  }

  std::u32string label_for(Tag role) {
    const bool comment = role == Tag::comment_start || role == Tag::sharing_start;
    if (comment) ++number_;
    const std::string section = comment                                                ? layout_.comment_label
                                : role == Tag::reply_start || role == Tag::placeholder ? layout_.reply_label
                                                                                       : "";
    if (section.empty()) return {};
    Random same({layout_.seed});
    reviews::Phrases phrases(same);
    phrases.set("number", number_);
    phrases.set("reviewer", std::max<std::size_t>(reviewer_, 1));
    return phrases.draw(section);
  }

  void write(std::u32string words, const std::vector<std::string>& styles) {
    const auto has = [&](const char* style) { return std::ranges::count(styles, style) > 0; };
    if (has("quotation marks")) words = U"“" + words + U"”";
    if (!layout_.typed) {
      for (const std::string& style : styles)
        rendered_.document.styles.push_back({{text_.size(), text_.size() + words.size()}, style});
      text_ += words;
      return;
    }
    if (has("italics")) words = U"*" + words + U"*";
    if (has("bold")) words = U"**" + words + U"**";
    if (has("<span color>")) words = U"<span style=\"color:blue\">" + words + U"</span>";
    const bool line_start = text_.empty() || text_.back() == U'\n';
    const std::u32string margin = !line_start ? U"" : has(">") ? U"> " : has("indentation") ? U"    " : U"";
    text_ += has("heading") && line_start ? U"## " : margin;
    for (std::size_t column = 0, i = 0; i < words.size(); ++i, ++column) {
      const bool breaks = layout_.wrap > 0 && words[i] == U' ' &&
                          column + std::min(words.find(U' ', i + 1), words.size()) - i > layout_.wrap;
      text_ += breaks ? U"\n" + margin : words.substr(i, 1);
      if (breaks) column = 0;
    }
  }

  Layout layout_;
  Random& random_;
  const std::vector<std::string> title_styles_ = pick<std::vector<std::string>>(
      {{}, {"bold"}, {"heading"}, {"heading", "bold"}, layout_.styles[static_cast<int>(Voice::reviewer)]},
      random_);
  const bool label_as_title_ = random_.chance(0.6);
  const int spaced_ = pick({1, 2, 2}, random_);
  std::size_t reviewer_ = 0;
  std::size_t number_ = 0;
  std::u32string text_;
  Rendered rendered_;
};

}  // namespace

Layout Layout::draw(Random& random) {
  Layout layout{.typed = random.chance(0.55), .seed = random.next()};
  if (layout.typed && random.chance(0.3)) return layout;
  auto& [neither, comments, replies, revised] = layout.styles;
  for (auto [styles, chance] :
       {std::pair{&comments, 0.6}, {&comments, 0.12}, {&replies, 0.35}, {&revised, 0.7}}) {
    const std::string style = any_style(layout.typed, random);
    const bool taken = std::ranges::count(*styles, style) > 0 ||
                       (styles == &replies && std::ranges::count(comments, style) > 0);
    if (random.chance(chance) && !taken) styles->push_back(style);
  }
  if (random.chance(0.3)) revised = random.chance(0.5) ? comments : replies;
  if (random.chance(0.15)) neither = replies;
  // LaTeX's macros and Word's styles are often named for what they hold.
  if (!layout.typed && random.chance(0.15)) {
    comments.emplace_back(pick({"the environment point", "the environment comment", "the command RC",
                                "the command reviewer", "style Comment", "the command question"},
                               random));
    replies.emplace_back(pick({"the environment reply", "the environment response", "the command AR",
                               "the command answer", "style Response", "the command reply"},
                              random));
  }
  layout.comment_label = pick(
      {"", "", "", "", "comment label", "comment label", "number mark", "number mark", "bullet"}, random);
  layout.reply_label =
      random.chance(layout.comment_label == "comment label" ? 0.8 : 0.4) ? "reply label" : "";
  layout.bold_labels = random.chance(0.3);
  layout.labels_apart = random.chance(0.25);
  layout.labels_styled = random.chance(0.7);
  if ((!layout.reply_label.empty() || comments != replies) && random.chance(0.25))
    layout.run_in = pick<std::size_t>({40, 100, SIZE_MAX}, random);
  layout.breaks = layout.typed && random.chance(0.2) ? 1 : 2;
  layout.wrap = layout.typed && random.chance(0.2) ? 64 + random.below(30) : 0;
  layout.slips = pick({0.0, 0.0, 0.03, 0.08}, random);
  layout.changes = random.chance(0.1);
  return layout;
}

Rendered render(const Content& content, Layout layout, Random& random) {
  Typesetter typesetter(std::move(layout), random);
  for (const Paragraph& paragraph : content) typesetter.add(paragraph);
  return typesetter.finish();
}

std::vector<Tag> Rendered::tags_for(const Letter& letter) const {
  std::vector<Tag> tags;
  auto previous = paragraphs.end();
  for (const Stretch& stretch : letter.stretches) {
    const auto own = std::ranges::lower_bound(paragraphs, stretch.span.start + stretch.span.size() / 2, {},
                                              [](const auto& paragraph) { return paragraph.first.end; });
    const Tag before = tags.empty() ? Tag::other : tags.back();
    Tag tag = own->second;
    if (std::exchange(previous, own) == own && voice_of(tag) == Voice::reviewer) tag = Tag::comment;
    if (tag == Tag::reply_start && is_reply(before) &&
        letter.stretches[tags.size() - 1].span.end > own->first.start)
      tag = Tag::reply;
    // A paragraph's start may have been lost in a longer sentence.
    if (tag == Tag::comment && voice_of(before) != Voice::reviewer) tag = Tag::comment_start;
    if (tag == Tag::reply && !is_reply(before)) tag = Tag::reply_start;
    tags.push_back(tag);
  }
  return tags;
}

std::vector<LetterItem> Rendered::items() const {
  std::vector<LetterItem> items;
  std::vector<bool> sharing;
  for (const auto& [span, role] : paragraphs) {
    if (role == Tag::comment_start || role == Tag::sharing_start) {
      items.push_back({span});
      sharing.push_back(role == Tag::sharing_start);
    }
    if (items.empty()) continue;
    if (role == Tag::comment) items.back().comment.end = span.end;
    if (role == Tag::reply_start) items.back().reply.start = span.start;
    if (is_reply(role)) items.back().reply.end = span.end;
  }
  for (std::size_t k = 1; k < items.size(); ++k) {
    if (sharing[k - 1]) items[k - 1].reply = items[k].reply;
  }
  return items;
}

}  // namespace argmine::letters
