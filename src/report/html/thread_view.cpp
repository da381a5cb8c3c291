#include <fmt/ranges.h>

#include <algorithm>

#include "formats/reviews/pairs_json.h"
#include "report/escape.h"
#include "report/html/ledger_view.h"
#include "report/html/page.h"
#include "report/html/pieces.h"
#include "report/html/side_by_side.h"
#include "report/pair_wording.h"

namespace argmine::report {
namespace {

constexpr std::string_view key = R"(<details class="key"><summary>How to read this</summary>
<p><span class="good"><span class="pill">answered</span></span> The rebuttal takes the point up. That says nothing of whether the answer is a good one.</p>
<p><span class="doubt"><span class="pill">unsure</span></span> Read it yourself: the reply shown is a guess, or none was found though there may be one.</p>
<p><span class="bad"><span class="pill">unanswered</span></span> No reply was found, and there is probably none.</p>
<p>“A reply is likely (80%)” means that of ten points shown so, about eight really are answered. Grey text was not taken for a point or a reply; a point may have been missed there.</p>
</details>
)";

std::string tally_of(const PointRows& rows) {
  std::vector<PointRow> all;
  for (const std::vector<PointRow>& some : rows.of_review) all.insert(all.end(), some.begin(), some.end());
  return tally(all);
}

class ThreadView {
 public:
  ThreadView(const Thread& thread, std::size_t index)
      : thread_(thread), rows_(thread), prefix_(fmt::format("d{}", index)) {}

  std::string write() const {
    std::string page = fmt::format("<article id=\"{}\">\n", prefix_) +
                       view_header(title_of(thread_), tally_of(rows_),
                                   thread_.reviews.size() == 1 ? thread_.reviews[0].fields : "");
    for (const std::string& warning : mismatch_warnings(thread_))
      page += fmt::format("<p class=\"notice\" role=\"alert\"><b>{}</b></p>\n", markup_text(warning));
    for (const std::string& notice : thread_.notices)
      page += fmt::format("<p class=\"notice\">{}</p>\n", markup_text(notice));
    page += "<section data-live=\"ledger\">" + ledger_view(thread_, rows_, prefix_) + "</section>\n";
    if (thread_.reviews.size() > 1) page += overview();
    page += lengths() + split() + not_used();
    if (has_replies(thread_)) page += key;
    for (std::size_t r = 0; r < thread_.reviews.size(); ++r) page += review(r);
    return page + saved() + "</article>\n";
  }

  std::string index_row() const {
    return fmt::format(
        "<tr data-of=\"{0}\"><th scope=\"row\"><a href=\"#{0}\">{1}</a></th><td>{2}</td></tr>\n", prefix_,
        markup_text(title_of(thread_)), tally_of(rows_));
  }

 private:
  // A small link for each point, in its colour and with a sign for those who cannot tell the colours apart.
  std::string chips(std::size_t review) const {
    std::string links;
    for (const PointRow& row : rows_.of_review[review]) {
      if (row.point->kind == PointKind::praise) continue;
      links += fmt::format(
          "<a class=\"chip {0}\" href=\"#{1}\" title=\"{2}: {3}\" aria-label=\"{2}: {3}\">{4}</a> ",
          tone_of(row), point_id(prefix_, row.place), markup_text(name_of(row)), row.state,
          markup_text(row.number.substr(row.number.find('.') + 1)));
    }
    return links;
  }

  std::string overview() const {
    const auto any = [&](std::string ArgumentPairs::* field) {
      return std::ranges::any_of(thread_.reviews,
                                 [&](const auto& review) { return !(review.*field).empty(); });
    };
    const bool rated = any(&ArgumentPairs::rating);
    const bool followed = any(&ArgumentPairs::follow_up);
    std::string page = fmt::format(
        "<section><h2>By "
        "reviewer</h2>\n<table>\n<thead><tr><th>Reviewer</th>{}<th>Points</th>{}</tr></thead>\n",
        rated ? "<th>Rating</th>" : "", followed ? "<th>Last follow-up</th>" : "");
    for (std::size_t r = 0; r < thread_.reviews.size(); ++r) {
      const ArgumentPairs& review = thread_.reviews[r];
      page += fmt::format("<tr><th scope=\"row\"><a href=\"#{}r{}\">{}</a></th>", prefix_, r,
                          markup_text(reviewer_of(review)));
      if (rated) page += fmt::format("<td data-label=\"Rating\">{}</td>", markup_text(review.rating));
      page += fmt::format("<td data-live=\"chips\">{}<div class=\"tag\">{}</div></td>", chips(r),
                          tally(rows_.of_review[r]));
      if (followed)
        page += fmt::format("<td data-label=\"Last follow-up\">{}</td>",
                            markup_text(shortened(review.follow_up, 200)));
      page += "</tr>\n";
    }
    return page + "</table></section>\n";
  }

  std::string lengths() const {
    std::string items;
    for (const auto& [words, over] : length_lines(thread_))
      items += fmt::format("<li class=\"{}\"><span class=\"pill\">{}</span> {}</li>\n", over ? "bad" : "good",
                           over ? "too long" : "fits", markup_text(words));
    return items.empty() ? ""
                         : fmt::format("<section><h2>{}</h2>\n<ul class=\"lengths\">\n{}</ul></section>\n",
                                       lengths_title, items);
  }

  std::string saved() const {
    Json layouts = Json::array();
    for (const ArgumentPairs& review : thread_.reviews) {
      layouts.push_back({{"review", paragraphs_json(review.review.text)},
                         {"rebuttal", paragraphs_json(review.rebuttal.text)},
                         {"pressing", pressing_sentences(review.review)}});
    }
    return thread_.reviews.empty() ? "" : saved_data(formats::to_json(thread_), layouts);
  }

  std::string split() const {
    if (thread_.split.empty()) return "";
    std::string page = "<details class=\"key\"><summary>How the reply was split</summary>\n";
    for (const Section& section : thread_.split) {
      page += fmt::format("<p>Line {}, <b>{}</b>: {}</p>\n", section.line,
                          section.heading.empty() ? "the opening" : markup_text(section.heading),
                          markup_text(section_wording(thread_, section)));
    }
    return page + "</details>\n";
  }

  std::string not_used() const {
    if (thread_.not_used.empty()) return "";
    std::string page = fmt::format("<details class=\"key\"><summary>{}: {}</summary>\n", not_used_title,
                                   counted(thread_.not_used.size(), "passage"));
    for (const UnusedText& part : thread_.not_used)
      page += fmt::format("<p><b>Line {}, {}:</b> {}</p>\n", part.line, markup_text(part.reason),
                          markup_text(part.text));
    return page + "</details>\n";
  }

  std::string review(std::size_t r) const {
    const ArgumentPairs& review = thread_.reviews[r];
    std::string page = fmt::format("<section id=\"{}r{}\">\n<h2>{}</h2>\n", prefix_, r,
                                   review.reviewer.empty() ? "Side by side" : markup_text(review.reviewer));
    if (!review.rating.empty()) page += fmt::format("<p><b>Rating:</b> {}</p>\n", markup_text(review.rating));
    for (const auto& [who, words] : later_notes_of(review))
      page += fmt::format("<p class=\"later\"><b>{}:</b> {}</p>\n", who, markup_text(words));
    page += "<div data-live=\"review\">\n" + side_by_side(thread_, rows_, r, prefix_);
    std::string items;
    for (const std::string& request : stray_requests(review))
      items += "<li>" + markup_text(request) + "</li>\n";
    if (!items.empty()) page += fmt::format("<p><b>{}</b></p>\n<ul>\n{}</ul>\n", stray_requests_title, items);
    items.clear();
    for (const Argument& point : review.dismissed)
      items += "<li>" + markup_text(point.text) + note_box(point.user_note) + "</li>\n";
    if (!items.empty()) page += fmt::format("<p><b>{}</b></p>\n<ul>\n{}</ul>\n", dismissed_title, items);
    return page + "</div></section>\n";
  }

  const Thread& thread_;
  PointRows rows_;
  std::string prefix_;
};

}  // namespace

View view_of(std::span<const Thread> threads) {
  if (threads.size() == 1) return {title_of(threads[0]), ThreadView(threads[0], 0).write()};
  std::string index;
  std::string articles;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    const ThreadView view(threads[i], i);
    index += view.index_row();
    articles += view.write();
  }
  const std::string title = "Reviews and rebuttals";
  return {title, view_header(title, counted(threads.size(), "document")) + "<table>\n" + index +
                     "</table>\n" + articles};
}

}  // namespace argmine::report
