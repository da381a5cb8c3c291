#include "metrics/parseval.h"

#include <tuple>

#include "decoding/discourse_structure.h"
#include "metrics/matching.h"
#include "text/letter_offsets.h"

namespace argmine::metrics {
namespace {

using Item = std::tuple<std::size_t, std::size_t, Nuclearity, std::string>;

class MeasuredBrackets {
 public:
  explicit MeasuredBrackets(const DiscourseTree& tree)
      : tree_(tree), letters_(text::letter_offsets(tree.text)) {}

  std::vector<std::size_t> ends() const {
    std::vector<std::size_t> ends;
    for (std::size_t i = 0; i + 1 < tree_.units.size(); ++i)
      ends.push_back(letters_[tree_.units[i].span.end]);
    return ends;
  }

  std::vector<Item> items(bool nuclearity, bool relation) const {
    std::vector<Item> items;
    items.reserve(tree_.nodes.size());
    for (const DiscourseNode& node : tree_.nodes) {
      items.emplace_back(letters_[tree_.units[node.first].span.start],
                         letters_[tree_.units[node.last].span.end],
                         nuclearity ? node.nuclearity : Nuclearity::both,
                         relation ? decoding::relation_class(node.relation) : "");
    }
    return items;
  }

 private:
  const DiscourseTree& tree_;
  std::vector<std::size_t> letters_;
};

}  // namespace

void Parseval::add(const DiscourseTree& gold, const DiscourseTree& predicted) {
  const MeasuredBrackets a(gold);
  const MeasuredBrackets b(predicted);
  segmentation += match(a.ends(), b.ends());
  span += match(a.items(false, false), b.items(false, false));
  nuclearity += match(a.items(true, false), b.items(true, false));
  relation += match(a.items(false, true), b.items(false, true));
  full += match(a.items(true, true), b.items(true, true));
}

}  // namespace argmine::metrics
