#include "report/html/side_by_side.h"

#include <fmt/ranges.h>

#include "report/confidence.h"
#include "report/escape.h"
#include "report/html/marked_text.h"
#include "report/html/pieces.h"
#include "report/pair_wording.h"

namespace argmine::report {
namespace {

std::string link(const std::string& id, const std::string& words) {
  return fmt::format("<a class=\"jump\" href=\"#{}\">{}</a> ", id, markup_text(words));
}

std::string block(const std::string& id, const std::string& tone, const std::string& caption,
                  const std::string& body) {
  return fmt::format(
      "<div class=\"block {}\" id=\"{}\" tabindex=\"-1\" data-part>\n<div "
      "class=\"caption\">{}</div>\n{}</div>\n",
      tone, id, caption, body);
}

std::string pane(const std::string& heading, const std::string& body) {
  return fmt::format(
      "<div class=\"side\"><h3>{0}</h3><div class=\"pane\" tabindex=\"0\" role=\"group\" "
      "aria-label=\"{0}\">\n{1}</div></div>\n",
      heading, body);
}

class SideBySide {
 public:
  SideBySide(const Thread& thread, const PointRows& rows, std::size_t review, const std::string& prefix)
      : document_(thread.reviews[review]),
        rows_(rows.of_review[review]),
        prefix_(prefix),
        reply_prefix_(fmt::format("{}r{}a", prefix, review)),
        replied_(has_replies(thread)) {}

  std::string write() const {
    if (!replied_) return "<div class=\"sides alone\">\n" + pane("Review", review()) + "</div>\n";
    return "<div class=\"sides\">\n" + pane("Review", review()) + pane("Rebuttal", rebuttal()) + "</div>\n";
  }

 private:
  std::string point_caption(const PointRow& row) const {
    const Argument& point = *row.point;
    const bool bare = point.kind == PointKind::praise && row.replies.empty();
    std::string caption = fmt::format("{}<span class=\"pill\">{}</span> ",
                                      bare ? "" : "<b>" + markup_text(name_of(row)) + "</b> ", row.state);
    if (point.kind != PointKind::praise) {
      caption += tag(point_wording(point)) + tag(point.outcome);
      if (replied_ && !point.corrected)
        caption +=
            tag(fmt::format("a reply is {} ({})", likelihood(point.answered), rough_percent(point.answered)));
    }
    if (point.corrected) caption += tag(corrected_mark);
    if (!row.also_raised.empty()) caption += tag(fmt::format("like {}", fmt::join(row.also_raised, ", ")));
    for (const std::size_t reply : row.replies) {
      caption += link(reply_prefix_ + std::to_string(reply),
                      point.status == Status::answered ? "reply →" : "possible reply →");
    }
    return caption;
  }

  std::string review() const {
    const MarkedText text(document_.review.text);
    std::string body;
    std::size_t done = 0;
    for (const PointRow& row : rows_) {
      body += text.html({done, row.point->span.start}) +
              block(point_id(prefix_, row.place), tone_of(row), point_caption(row),
                    text.html(row.point->span) + note_box(row.point->user_note));
      done = row.point->span.end;
    }
    return body + text.html({done, text.size()});
  }

  std::string reply(const MarkedText& text, std::size_t index) const {
    const Argument& reply = document_.rebuttal.arguments[index];
    std::string links;
    bool sure = false;
    for (const ArgumentPair& pair : document_.pairs) {
      if (pair.rebuttal != index) continue;
      const PointRow& row = rows_[pair.review];
      links += link(point_id(prefix_, row.place), "← " + name_of(row));
      sure = sure || row.point->status == Status::answered;
    }
    const char* name = links.empty() ? "Reply, not matched to a point" : sure ? "Reply" : "Possible reply";
    return block(reply_prefix_ + std::to_string(index),
                 links.empty() ? "plain"
                 : sure        ? "good"
                               : "doubt",
                 fmt::format("<b>{}</b> {}{}", name,
                             tag(reply_wording(reply)) + tag(reply.corrected ? corrected_mark : ""), links),
                 text.html(reply.span) + note_box(reply.user_note));
  }

  std::string rebuttal() const {
    const MarkedText text(document_.rebuttal.text);
    if (document_.rebuttal.sentences.empty()) return "<p>No reply to this review was found.</p>\n";
    std::string body;
    std::size_t done = 0;
    auto part = document_.parts.begin();
    // The text up to `end`, with the name of each note or section that starts on the way.
    const auto plain_until = [&](std::size_t end) {
      for (; part != document_.parts.end() && part->span.start <= end; ++part) {
        body += text.html({done, part->span.start});
        done = std::max(done, part->span.start);
        const std::string name = part->title.empty() ? part->note : part->title;
        if (!name.empty() || part->general) {
          body += fmt::format("<h4>{} {}</h4>\n", markup_text(name),
                              tag(part->general ? "to all reviewers" : ""));
        }
      }
      body += text.html({done, end});
    };
    for (std::size_t j = 0; j < document_.rebuttal.arguments.size(); ++j) {
      plain_until(document_.rebuttal.arguments[j].span.start);
      body += reply(text, j);
      done = document_.rebuttal.arguments[j].span.end;
    }
    plain_until(text.size());
    return body;
  }

  const ArgumentPairs& document_;
  const std::vector<PointRow>& rows_;
  std::string prefix_;
  std::string reply_prefix_;
  bool replied_;
};

}  // namespace

std::string point_id(const std::string& prefix, PointPlace place) {
  return fmt::format("{}r{}p{}", prefix, place.review, place.point);
}

std::string tone_of(const PointRow& row) {
  if (row.state == "to answer") return "pro";
  if (!row.gap) return row.point->kind == PointKind::praise ? "plain" : "good";
  return row.gap == Gap::unanswered || row.gap == Gap::left_out ? "bad" : "doubt";
}

std::string side_by_side(const Thread& thread, const PointRows& rows, std::size_t review,
                         const std::string& prefix) {
  return SideBySide(thread, rows, review, prefix).write();
}

}  // namespace argmine::report
