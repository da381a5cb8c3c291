#include "formats/documents/pdf/margins.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/documents/pdf/poppler_xml.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::formats::pdf {
namespace {

constexpr std::size_t deepest_head = 3;  // in rows
// A page that is smaller, or lies on its side, has margins of the same size.
constexpr double usual_height = 792 * zoom;

// A row at the top or the bottom of a page.
struct EdgeRow {
  std::size_t page = 0;
  std::size_t row = 0;
  bool top = false;
  double depth = 0;  // from the edge, as a share of an upright page's height
  double gap = 0;    // to the next row inwards, in ems
  double size = 0;
  std::u32string words;  // without the page's number
  std::optional<int> number;
  bool says_page = false;
};

void read_edge_words(const Row& row, EdgeRow& edge) {
  static const std::string word = R"((?:page|p\.|pg\.?|seite|página|pagina|strona|стр\.?))";
  static const std::string total = R"(\s*(?:of|/|von|de|sur|di|z|из)\s*\d{1,4})";
  static const text::Pattern whole(R"(^[-–—\[(\s]*(?:)" + word + R"(\s*)?(?:[RS]-?)?(\d{1,4})(?:)" + total +
                                   R"()?(?:\s*\|\s*p ?a ?g ?e)?[-–—\])\s]*$|^(?-i:[ivx]{1,4})$)");
  static const text::Pattern at_end(R"([\s,|·•–—-]*(?:\b)" + word + R"(\s*|[|·•–—-]\s+|\s\s)(\d{1,4})(?:)" +
                                    total + ")?$");
  static const text::Pattern at_start(R"(^(?:)" + word + R"(\s*)?(\d{1,4})(?:)" + total +
                                      R"()?(?:\s+[|·•–—-]\s|\s\s)\s*)");
  static const text::Pattern names_page(R"(\b)" + word + R"(\s*\d|\d)" + total);
  double right = row.fragments[0].left;
  for (const Fragment& fragment : row.fragments) {
    const double gap = (fragment.left - right) / row.size;
    edge.words += (gap > 1.5 ? U"  " : gap > 0.13 ? U" " : U"") + fragment.words;
    right = fragment.right;
  }
  if (edge.words.size() > 300) return;
  for (const text::Pattern* pattern : {&whole, &at_end, &at_start}) {
    const auto match = pattern->find(edge.words);
    if (!match) continue;
    edge.number = whole_number(text::to_utf32(match->groups[1])).value_or(0);
    edge.says_page = names_page.find(match->groups[0]).has_value();
    edge.words.erase(match->span.start, match->span.size());
    return;
  }
}

// Each edge's rows, from the outside in.
std::vector<EdgeRow> find_edge_rows(const std::vector<Page>& pages, double body_size) {
  std::vector<EdgeRow> edges;
  for (std::size_t p = 0; p < pages.size(); ++p) {
    const std::vector<Row>& rows = pages[p].rows;
    for (const bool top : {true, false}) {
      for (std::size_t k = 0; k < std::min(deepest_head, rows.size()); ++k) {
        EdgeRow edge{p, top ? k : rows.size() - 1 - k, top};
        const Row& row = rows[edge.row];
        edge.depth =
            (top ? row.baseline : pages[p].height - row.baseline) / std::max(pages[p].height, usual_height);
        if (edge.depth > (top ? 0.16 : 0.22)) break;
        edge.size = row.size;
        edge.gap = 100;
        // A ruler of line numbers may reach up to the head.
        for (std::size_t inner = k + 1; inner < std::min(k + 5, rows.size()); ++inner) {
          const Row& next = rows[top ? inner : rows.size() - 1 - inner];
          if (next.fragments.size() == 1 && whole_number(next.fragments[0].words) &&
              next.fragments[0].right < 0.15 * pages[p].width)
            continue;
          edge.gap = std::abs(next.baseline - row.baseline) / body_size;
          break;
        }
        read_edge_words(row, edge);
        edges.push_back(std::move(edge));
      }
    }
  }
  return edges;
}

class HeadFinder {
 public:
  HeadFinder(const std::vector<EdgeRow>& edges, std::size_t pages, double body_size)
      : pages_(pages), body_size_(body_size) {
    for (const EdgeRow& edge : edges) {
      depths_[{edge.top, edge.words}].push_back(edge.depth);
      if (edge.number) ++offsets_[{edge.top, offset_of(edge)}];
    }
    for (auto& [key, depths] : depths_) std::ranges::sort(depths);
    for (const EdgeRow& edge : edges) {
      double& start = text_starts_[edge.top ? 1 : 0];
      if (!edge.words.empty() && repeats(edge) < 2 && !edge.number && edge.page > 0 && edge.gap < 1.7)
        start = std::min(start, edge.depth);
    }
  }

  bool is_furniture(const EdgeRow& edge) const {
    const bool outer = edge.depth < 0.07;
    const bool in_step =
        edge.number && (offset_of(edge) == 0 || offsets_.at({edge.top, offset_of(edge)}) > 1);
    if (edge.words.empty()) return edge.says_page || in_step || edge.depth < 0.09;
    if (edge.says_page && in_step && edge.depth < 0.1) return true;
    // Labels and short replies recur too, but only where the other pages have their text.
    const bool beyond_text = edge.depth < text_starts_[edge.top ? 1 : 0] - 0.005;
    const bool small = edge.size < 0.93 * body_size_;
    const std::size_t count = repeats(edge);
    if (count > 1 && ((outer && !ends_sentence(edge.words)) || (beyond_text && (outer || small || in_step))))
      return true;
    if (count > 1 && beyond_text && 3 * count >= pages_ && !ends_sentence(edge.words) &&
        edge.words.size() > 12)
      return true;
    // A head that no other page repeats: a section's name, or that of a file with one page.
    return (outer && small && !ends_sentence(edge.words)) ||
           (in_step && (outer || (beyond_text && pages_ > 2 && edge.top)));
  }

 private:
  static std::ptrdiff_t offset_of(const EdgeRow& edge) {
    return *edge.number - static_cast<std::ptrdiff_t>(edge.page + 1);
  }

  // On how many pages these words stand at this height.
  std::size_t repeats(const EdgeRow& edge) const {
    const std::vector<double>& depths = depths_.at({edge.top, edge.words});
    return std::ranges::upper_bound(depths, edge.depth + 0.003) -
           std::ranges::lower_bound(depths, edge.depth - 0.003);
  }

  std::size_t pages_;
  double body_size_;
  std::map<std::pair<bool, std::u32string>, std::vector<double>> depths_;
  std::map<std::pair<bool, std::ptrdiff_t>, int> offsets_;  // between the stated numbers and the true ones
  double text_starts_[2] = {1, 1};  // the least depth of running text, at foot and top
};

// Poppler does not say that text slants, but a watermark is huge, and lies over the text or on every page.
bool lies_over_text(const Fragment& huge, const std::vector<Row>& rows) {
  const auto first = std::ranges::partition_point(
      rows, [&](const Row& row) { return row.baseline < huge.baseline - 0.6 * huge.size; });
  for (auto row = first; row != rows.end() && row - first < 8 && row->baseline < huge.baseline; ++row) {
    const Fragment& other = row->fragments[0];
    if (other.size < huge.size / 2 &&
        std::min(huge.right, row->fragments.back().right) - std::max(huge.left, other.left) > huge.size)
      return true;
  }
  return false;
}

void keep_turned_text(Page& page) {
  double baseline = page.rows.empty() ? 0 : page.rows.back().baseline;
  for (Fragment& fragment : page.sideways) {
    fragment.baseline = baseline += 1.2 * fragment.size;
    fragment.left = 0;
    fragment.right = 0.5 * fragment.size * static_cast<double>(fragment.words.size());
    page.rows.push_back({{fragment}, baseline, fragment.size});
  }
}

}  // namespace

std::vector<std::u32string> take_stamps(std::vector<Page>& pages, double body_size) {
  const auto is_huge = [&](const Fragment& fragment) {
    return fragment.size > 2.4 * body_size && fragment.words.size() > 3;
  };
  std::map<std::pair<std::u32string, double>, int> counts;
  for (const Page& page : pages) {
    for (const Row& row : page.rows) {
      for (const Fragment& fragment : row.fragments) {
        if (is_huge(fragment)) ++counts[{fragment.words, fragment.baseline}];
      }
    }
  }
  std::vector<std::u32string> stamps;
  for (Page& page : pages) {
    std::vector<Fragment> kept;
    for (const Row& row : page.rows) {
      for (const Fragment& fragment : row.fragments) {
        // A title is at the top, and a watermark starts low, to rise across the page.
        const bool stamp =
            is_huge(fragment) &&
            ((counts[{fragment.words, fragment.baseline}] > 1 && fragment.baseline > 0.35 * page.height) ||
             lies_over_text(fragment, page.rows) ||
             (fragment.size > 3.5 * body_size && fragment.baseline > 0.45 * page.height));
        if (stamp) {
          stamps.push_back(fragment.words);
        } else {
          kept.push_back(fragment);
        }
      }
    }
    page.rows = group_rows(std::move(kept));
    std::size_t turned = 0;
    for (const Fragment& fragment : page.sideways) turned += fragment.words.size();
    if (turned > 300 || page.rows.empty()) {
      keep_turned_text(page);
    } else {
      for (const Fragment& fragment : page.sideways) stamps.push_back(fragment.words);
    }
  }
  return stamps;
}

std::vector<std::u32string> take_running_heads(std::vector<Page>& pages, double body_size) {
  const std::vector<EdgeRow> edges = find_edge_rows(pages, body_size);
  const HeadFinder finder(edges, pages.size(), body_size);
  std::vector<std::u32string> heads;
  for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
    // The rows from the edge inwards go together, as far as the last one that white space sets off from the
    // text.
    std::size_t taken = first;
    bool unbroken = true;
    for (end = first;
         end < edges.size() && edges[end].page == edges[first].page && edges[end].top == edges[first].top;
         ++end) {
      const EdgeRow& edge = edges[end];
      unbroken = unbroken && finder.is_furniture(edge);
      const bool apart =
          edge.gap > 1.6 || (edge.depth < 0.07 && (edge.says_page || edge.size < 0.93 * body_size));
      if (unbroken && apart) taken = end + 1;
    }
    for (std::size_t k = first; k < taken; ++k) {
      if (!edges[k].words.empty()) heads.push_back(edges[k].words);
      pages[edges[k].page].rows[edges[k].row].fragments.clear();
    }
  }
  for (Page& page : pages) std::erase_if(page.rows, [](const Row& row) { return row.fragments.empty(); });
  return heads;
}

}  // namespace argmine::formats::pdf
