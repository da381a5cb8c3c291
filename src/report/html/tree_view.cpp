#include <fmt/format.h>

#include <algorithm>

#include "decoding/argument_structure.h"
#include "formats/trees/tree_json.h"
#include "formats/trees/unit_text.h"
#include "report/confidence.h"
#include "report/escape.h"
#include "report/html/marked_text.h"
#include "report/html/page.h"
#include "report/html/pieces.h"
#include "report/pair_wording.h"
#include "report/tree_svg.h"
#include "report/tree_wording.h"

namespace argmine::report {
namespace {

constexpr std::string_view tree_key = R"(<details class="key"><summary>How to read this</summary>
<p>Each box hangs under the statement that it supports or attacks. <span class="pro"><span class="pill">Blue</span></span> is the writer's side, and <span class="opp"><span class="pill">orange</span></span> an opponent's view that the writer brings up.</p>
<p>“Likely (80%)” is how sure the program is that the box hangs in the right place. It is no measure of how good the reason is. A dashed box may well belong elsewhere.</p>
</details>
)";

std::string title_of(const ShownText& text) {
  return !text.id().empty() ? text.id() : text.argument ? "Argument tree" : "Discourse tree";
}

std::string tone_of(const ArgumentUnit& unit) {
  return !unit.head ? "claim" : std::string(decoding::name_of(unit.role));
}

// The units that an index lists for an essay.
struct EssaySummary {
  explicit EssaySummary(const ArgumentTree& tree) {
    for (std::size_t i = 0; i < tree.units.size(); ++i) {
      const ArgumentUnit& unit = tree.units[i];
      if (!unit.head) {
        thesis = i;
      } else if (unit.kind == UnitKind::counter_argument) {
        objections.push_back(i);
      } else if (unit.kind == UnitKind::reason) {
        reasons.push_back(i);
      }
    }
  }

  std::size_t thesis = 0;
  std::vector<std::size_t> reasons;     // they support the thesis directly
  std::vector<std::size_t> objections;  // they attack something on the writer's side
};

class ArgumentView {
 public:
  ArgumentView(const ArgumentTree& tree, std::string prefix)
      : tree_(tree), lines_(formats::unit_lines(tree)), summary_(tree), prefix_(std::move(prefix)) {}

  std::string lead() const {
    if (!tree_.clear_claim)
      return "No central claim stands out, so the diagram hangs from the best of a weak field";
    return fmt::format("A thesis with {} and {}", counted(summary_.reasons.size(), "main reason"),
                       counted(summary_.objections.size(), "counter-argument"));
  }

  std::string sides() const {
    return fmt::format(
        "<div class=\"sides\">\n"
        "<div class=\"side\"><h2>Text</h2><div class=\"pane prose\" tabindex=\"0\" role=\"group\" "
        "aria-label=\"Text\"{0}>\n{1}</div></div>\n"
        "<div class=\"side\"><h2>Argument</h2><div class=\"pane\" tabindex=\"0\" role=\"group\" "
        "aria-label=\"Argument\"{0}>\n{2}</div></div>\n"
        "</div>\n",
        tree_.language == "ru" ? " lang=\"ru\"" : "", text(), diagram());
  }

  std::string findings() const {
    std::string items;
    for (const Finding& finding : findings_of(tree_)) {
      items += finding.unit ? fmt::format("<li><a href=\"#{}u{}\">{}</a></li>\n", prefix_, *finding.unit,
                                          finding_wording(finding))
                            : fmt::format("<li>{}</li>\n", finding_wording(finding));
    }
    return items.empty() ? "" : "<ul class=\"findings\">\n" + items + "</ul>\n";
  }

  std::string left_out() const {
    std::string items;
    for (const auto& [reason, text] : left_out_rows(tree_))
      items +=
          fmt::format("<li><span class=\"tag\">{}</span> {}</li>\n", markup_text(reason), markup_text(text));
    if (items.empty()) return "";
    return fmt::format("<details class=\"key\" open><summary>{}</summary>\n<ul>\n{}</ul></details>\n",
                       left_out_title, items);
  }

  std::string index_cells() const {
    const std::string thesis = tree_.clear_claim ? markup_text(lines_[summary_.thesis])
                                                 : "<span class=\"tag\">No claim stands out</span>";
    return fmt::format(
        "<td data-label=\"Thesis\">{}</td><td data-label=\"Reasons\">{}</td><td "
        "data-label=\"Counter-arguments\">{}</td><td>{}</td>",
        thesis, list(summary_.reasons), list(summary_.objections), findings());
  }

 private:
  std::string list(const std::vector<std::size_t>& units) const {
    if (!tree_.clear_claim) return "";
    if (units.empty()) return "<span class=\"tag\">None found</span>";
    std::string items;
    for (const std::size_t unit : units) {
      items += fmt::format("<li><a class=\"quiet\" href=\"#{}u{}\">{}</a></li>", prefix_, unit,
                           markup_text(shortened(lines_[unit], 140)));
    }
    return "<ul>" + items + "</ul>";
  }

  std::string text() const {
    std::vector<Mark> marks;
    for (std::size_t i = 0; i < tree_.units.size(); ++i) {
      const std::string tone = tone_of(tree_.units[i]);
      marks.push_back(
          {tree_.units[i].span,
           fmt::format("<span class=\"unit {0}\" id=\"{1}t{2}\" tabindex=\"-1\" data-part>"
                       "<a class=\"jump\" href=\"#{1}u{2}\" aria-label=\"Unit {3} in the diagram\">{3}</a>",
                       tone, prefix_, i, i + 1),
           fmt::format("<span class=\"unit {}\">", tone), "</span>"});
    }
    const MarkedText text(tree_.text);
    return text.html({0, text.size()}, marks);
  }

  std::string box(std::size_t index) const {
    const ArgumentUnit& unit = tree_.units[index];
    const bool scored = unit.head && !unit.restatement && !unit.corrected && !tree_.model.empty();
    return fmt::format(
        "<div class=\"block {0}{1}\" id=\"{2}u{3}\" tabindex=\"-1\" data-part><div class=\"caption\" "
        "lang=\"en\">"
        "<a class=\"jump\" href=\"#{2}t{3}\" aria-label=\"Unit {4} in the text\">{4}</a> <b "
        "class=\"{5}\">{6}</b> {7}</div><p>{8}</p>{9}</div>\n",
        tone_of(unit), scored && unit.probability < sure_probability ? " unsure" : "", prefix_, index,
        index + 1, unit.head && !unit.restatement ? decoding::name_of(unit.function) : "",
        unit_caption(tree_, index),
        scored ? fmt::format("<span class=\"tag\">{} ({})</span>",
                             unit.probability < sure_probability ? "unsure" : likelihood(unit.probability),
                             rough_percent(unit.probability))
               : tag(unit.corrected ? corrected_mark : ""),
        markup_text(lines_[index]), note_box(unit.user_note));
  }

  std::string diagram() const {
    std::string page;
    std::size_t open = 0;  // lists
    const auto close_to = [&](std::size_t lists) {
      for (; open > lists; --open) page += "</li></ul>\n";
    };
    for (const auto [unit, depth] : decoding::outline_of(tree_)) {
      const std::size_t lists = std::min(depth, deepest_indent) + 1;
      close_to(lists);
      page += (open == lists ? "</li><li>"
               : open == 0   ? "<ul class=\"diagram\"><li>"
                             : "<ul><li>") +
              box(unit);
      open = lists;
    }
    close_to(0);
    return page;
  }

  const ArgumentTree& tree_;
  std::vector<std::string> lines_;
  EssaySummary summary_;
  std::string prefix_;
};

std::string discourse_picture(const DiscourseTree& tree) {
  const std::string svg = tree_svg(tree);
  return fmt::format(
      "<div class=\"picture\" tabindex=\"0\" role=\"group\" aria-label=\"Discourse tree\">\n{}</div>\n",
      svg.substr(svg.find("<svg")));
}

std::string article(const ShownText& text, const std::string& prefix) {
  std::string page = fmt::format("<article id=\"{}\">\n", prefix);
  if (!text.argument) {
    return page +
           view_header(title_of(text), counted(text.discourse->units.size(), "discourse unit"),
                       text.discourse->fields) +
           discourse_picture(*text.discourse) + "</article>\n";
  }
  const ArgumentView view(*text.argument, prefix);
  const ArgumentTree& tree = *text.argument;
  page += view_header(title_of(text), view.lead(), tree.fields) + "<div data-live=\"essay\">\n" +
          note_box(tree.user_note) + view.findings() + view.sides() + view.left_out() + "</div>\n" +
          std::string(tree_key) +
          saved_data(Json::array({formats::to_json(tree)}),
                     Json::array({Json{{"text", paragraphs_json(tree.text)}}}));
  if (text.discourse) {
    page += "<details class=\"key\"><summary>Discourse tree: how the clauses relate</summary>\n" +
            discourse_picture(*text.discourse) + "</details>\n";
  }
  return page + "</article>\n";
}

}  // namespace

View view_of(std::span<const ShownText> texts) {
  if (texts.size() == 1) return {title_of(texts[0]), article(texts[0], "d0")};
  const bool argued =
      std::ranges::any_of(texts, [](const ShownText& text) { return text.argument.has_value(); });
  std::string index = fmt::format(
      "<table class=\"essays\">\n<thead><tr><th>Text</th>{}</tr></thead>\n",
      argued ? "<th>Thesis</th><th>Reasons</th><th>Counter-arguments</th><th>Worth a look</th>" : "");
  std::string articles;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string prefix = fmt::format("d{}", i);
    index += fmt::format("<tr data-of=\"{0}\"><th scope=\"row\"><a href=\"#{0}\">{1}</a></th>{2}</tr>\n",
                         prefix, markup_text(title_of(texts[i])),
                         texts[i].argument ? ArgumentView(*texts[i].argument, prefix).index_cells() : "");
    articles += article(texts[i], prefix);
  }
  const std::string title = argued ? "Essays" : "Discourse trees";
  return {title, view_header(title, counted(texts.size(), "text")) + index + "</table>\n" + articles};
}

}  // namespace argmine::report
