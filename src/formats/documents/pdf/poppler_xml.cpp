// An XML parser would refuse many honest files: Poppler lets <b>, <i> and <a> overlap, and passes on control
// characters and the raw bytes of fonts' names. So its few tags are found by their text.
#include "formats/documents/pdf/poppler_xml.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "formats/documents/symbol_fonts.h"
#include "support/errors.h"
#include "support/limits.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::formats::pdf {
namespace {

constexpr std::size_t most_pages = 20'000;

struct Font {
  double size = 0;
  Look look;
  SymbolFont signs = SymbolFont::none;
};

std::string_view attribute_in(std::string_view tag, std::string_view name) {
  const std::size_t start = tag.find(fmt::format(" {}=\"", name));
  if (start == std::string_view::npos) return {};
  tag.remove_prefix(start + name.size() + 3);
  return tag.substr(0, tag.find('"'));
}

double number_in(std::string_view tag, std::string_view name) {
  const std::string_view digits = attribute_in(tag, name);
  double number = 0;
  std::from_chars(digits.begin(), digits.end(), number);
  return std::abs(number) < 1e6 ? number : 0;
}

// Takes what stands before `end`, and `end` too.
std::string_view take_until(std::string_view& rest, std::string_view end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix(std::min(taken.size() + end.size(), rest.size()));
  return taken;
}

// pdftohtml overlooks a PDF's "text rise", with which some programs set powers. pdftotext heeds it.
class WordBoxes {
 public:
  explicit WordBoxes(std::string_view page = "") {
    for (take_until(page, "<word"); !page.empty(); take_until(page, "<word")) {
      const std::string_view tag = take_until(page, ">");
      const double top = zoom * number_in(tag, "yMin");
      heights_[{std::round(zoom * number_in(tag, "xMin")), top}] = zoom * number_in(tag, "yMax") - top;
    }
  }

  // The top of the nearest word that starts at `left` and has this height.
  double true_top(double left, double top, double height) const {
    double best = top;
    double least = height;
    for (int shift = -2; shift <= 2; ++shift) {
      const double column = std::round(left) + shift;
      auto box = heights_.lower_bound({column, top - height});
      for (int tries = 0; tries < 4 && box != heights_.end() && box->first.first == column; ++tries, ++box) {
        const double distance = std::abs(box->first.second - top);
        if (distance >= least || std::abs(box->second - height) > 1.5) continue;
        best = box->first.second;
        least = distance;
      }
    }
    return least > 0.1 * height ? best : top;
  }

 private:
  std::map<std::pair<double, double>, double> heights_;  // by left and top
};

std::string with_bad_bytes_replaced(std::string_view bytes) {
  std::string utf8;
  return icu::UnicodeString::fromUTF8(bytes).toUTF8String(utf8);
}

Font font_in(std::string_view tag) {
  // Poppler marks the fonts whose names spell out their weight or slant. TeX's do not.
  static const text::Pattern bold(
      R"(^(?:CMB|CMSSBX|SF[BS]X|SFBI|ECB[XI])|-(?:Medi|Demi)(?:Ital)?$|(?-i:^Lin\w+[TO]BI?$))");
  static const text::Pattern italics(
      R"(^(?:CM|SF|EC)(?:BX)?(?:TI|SL|SSI|BI|SI)\d|(?-i:Ital|-It|-BoldIt|Obli)$|(?-i:^Lin\w+[TO]B?I$))");
  std::string_view family = attribute_in(tag, "family").substr(0, 100);
  // A font of which the file holds only a part has a name like "ABCDEF+Symbol".
  if (family.size() > 7 && family[6] == '+') family.remove_prefix(7);
  const std::string name = with_bad_bytes_replaced(family);
  Font font{number_in(tag, "size"), {}, symbol_font(name)};
  font.look.bold = bold.find(name).has_value();
  font.look.italics = italics.find(name).has_value();
  std::uint32_t colour = 0;
  if (const std::string_view hex = attribute_in(tag, "color"); hex.size() == 7)
    std::from_chars(hex.begin() + 1, hex.end(), colour, 16);
  font.look.colour = colour;
  return font;
}

// Takes the character at the start of `content`.
char32_t take_character(std::u32string_view& content) {
  static const std::map<std::u32string_view, char32_t> entities = {{U"&amp;", U'&'}, {U"&lt;", U'<'},
                                                                   {U"&gt;", U'>'},  {U"&quot;", U'"'},
                                                                   {U"&#34;", U'"'}, {U"&#160;", U' '}};
  const auto entity = content[0] == U'&'
                          ? entities.find(content.substr(0, content.substr(0, 6).find(U';') + 1))
                          : entities.end();
  const char32_t c = entity == entities.end() ? content[0] : entity->second;
  content.remove_prefix(entity == entities.end() ? 1 : entity->first.size());
  return c;
}

void add_character(Fragment& fragment, char32_t c, Look look) {
  constexpr std::u32string_view ligatures[] = {U"ff", U"fi", U"fl", U"ffi", U"ffl", U"st", U"st"};
  std::u32string& words = fragment.words;
  if (c >= U'ﬀ' && c <= U'ﬆ') {
    words += ligatures[c - U'ﬀ'];
  } else if (c == 0x88) {
    words += U'•';  // its place in TeX's bitmap fonts
  } else if (text::is_space(c)) {
    words += U' ';
  } else if (c >= U' ') {
    // One glyph draws all hyphens, and files name it as any of these.
    words += c == U'\u00ad' || c == U'\u2010' || c == U'\u2011' ? U'-' : c;
  }
  fragment.looks.resize(words.size(), look);
}

Fragment fragment_in(std::string_view tag, std::string_view bytes, const Font& font, const WordBoxes& boxes) {
  Fragment fragment;
  const std::u32string decoded = text::to_utf32(with_bad_bytes_replaced(bytes));
  Look look = font.look;
  for (std::u32string_view content = decoded; !content.empty();) {
    if (content[0] != U'<') {
      const char32_t c = take_character(content);
      add_character(fragment, is_font_code(c) ? shown_sign(c, font.signs) : c, look);
      continue;
    }
    const std::u32string_view inner = content.substr(0, content.find(U'>'));
    if (inner == U"<b" || inner == U"</b") look.bold = inner == U"<b";
    if (inner == U"<i" || inner == U"</i") look.italics = inner == U"<i";
    content.remove_prefix(std::min(inner.size() + 1, content.size()));
  }
  const double height = std::abs(number_in(tag, "height"));
  // A font that is drawn from bitmaps states no useful size.
  fragment.size = std::max(1.0, font.size < height / 3 ? height : font.size);
  fragment.left = number_in(tag, "left");
  fragment.right = fragment.left + number_in(tag, "width");

  const Span kept = text::trim(fragment.words, {0, fragment.words.size()});
  if (const double width = fragment.right - fragment.left; width > 0 && kept.size() > 0) {
    const double space = std::min(0.27 * fragment.size, width / static_cast<double>(fragment.words.size()));
    fragment.left += space * static_cast<double>(kept.start);
    fragment.right -= space * static_cast<double>(fragment.words.size() - kept.end);
  }
  fragment.baseline = boxes.true_top(fragment.left, number_in(tag, "top"), height) + 0.78 * height;
  fragment.words = fragment.words.substr(kept.start, kept.size());
  fragment.looks = {fragment.looks.begin() + kept.start, fragment.looks.begin() + kept.end};
  return fragment;
}

}  // namespace

std::vector<Page> read_poppler_xml(std::string_view xml, std::string_view word_boxes) {
  std::vector<Page> pages;
  std::map<double, Font> fonts;
  WordBoxes boxes;
  std::vector<Fragment> upright;
  std::size_t characters = 0;
  const auto end_page = [&] {
    if (!pages.empty()) pages.back().rows = group_rows(std::move(upright));
    upright.clear();
  };
  for (take_until(xml, "<"); !xml.empty(); take_until(xml, "<")) {
    const std::string_view tag = take_until(xml, ">");
    if (tag.starts_with("page ")) {
      end_page();
      if (pages.size() == most_pages) throw bad_input("it has more than the limit of {} pages", most_pages);
      pages.push_back({number_in(tag, "width"), number_in(tag, "height")});
      boxes = WordBoxes(take_until(word_boxes, "</page>"));
    } else if (tag.starts_with("fontspec ")) {
      fonts[number_in(tag, "id")] = font_in(tag);
    } else if (tag.starts_with("text ") && !pages.empty()) {
      Fragment fragment = fragment_in(tag, take_until(xml, "</text>"), fonts[number_in(tag, "font")], boxes);
      check_document_size(characters += fragment.words.size(), "its text");
      if (fragment.words.empty()) continue;
      fragment.order = upright.size();
      // Poppler gives turned text no width. Neither has a lone accent.
      const bool turned = fragment.right <= fragment.left && !text::is_mark(fragment.words[0]);
      (turned ? pages.back().sideways : upright).push_back(std::move(fragment));
    }
  }
  end_page();
  return pages;
}

}  // namespace argmine::formats::pdf
