#include "formats/reviews/pairs_json.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/json_fields.h"
#include "formats/json_lines.h"
#include "formats/reviews/pair_names.h"
#include "support/errors.h"
#include "text/reply_lengths.h"

namespace argmine::formats {
namespace {

double short_probability(double value) { return std::round(value * 10'000) / 10'000; }

void add_if_known(Json& object, const char* key, const std::string& value) {
  if (!value.empty()) object[key] = value;
}

void mark_if_corrected(Json& item, bool corrected) {
  if (!corrected) return;
  item.erase("probability");
  item["corrected"] = true;
}

void describe_point(const Argument& point, bool labelled, Json& item) {
  if (!point.corrected) item["answered"] = short_probability(point.answered);
  item["status"] = status_name(point.status);
  if (labelled || point.kind != PointKind::remark)
    item["kind"] = point_kind_names.at(static_cast<std::size_t>(point.kind));
  add_if_known(item, "aspect", point.aspect);
  add_if_known(item, "outcome", point.outcome);
  add_if_known(item, "number", point.number);
  if (!point.open_requests.empty()) item["open_requests"] = point.open_requests;
  if (point.left_out) item["left_out"] = true;
}

void describe_reply(const Argument& reply, Json& item) {
  add_if_known(item, "stance", reply.stance);
  add_if_known(item, "action", reply.action);
  add_if_known(item, "refers_to", reply.refers_to);
  add_if_known(item, "note", reply.note);
}

Json passage_json(const ArgumentPassage& passage, bool review) {
  Json sentences = Json::array();
  for (const Span sentence : passage.sentences)
    sentences.push_back({{"start", sentence.start}, {"end", sentence.end}});
  for (std::size_t i = 0; i < passage.labels.size(); ++i) {
    Json& labels = sentences[i]["labels"] = Json::object();
    for (const auto& [key, field] : label_fields) add_if_known(labels, key, passage.labels[i].*field);
  }
  Json arguments = Json::array();
  for (const Argument& argument : passage.arguments) {
    Json item = {{"start", argument.span.start}, {"end", argument.span.end},
                 {"first", argument.first},      {"last", argument.last},
                 {"text", argument.text},        {"probability", short_probability(argument.probability)}};
    if (review) {
      describe_point(argument, !passage.labels.empty(), item);
    } else {
      describe_reply(argument, item);
    }
    add_if_known(item, "user_note", argument.user_note);
    mark_if_corrected(item, argument.corrected);
    arguments.push_back(std::move(item));
  }
  return {{"text", passage.text}, {"sentences", std::move(sentences)}, {"arguments", std::move(arguments)}};
}

Json open_points_json(const ArgumentPairs& document) {
  static constexpr std::array<std::string_view, 4> gaps = {"left_out", "unanswered", "unsure", "elsewhere"};
  Json points = Json::array();
  for (const OpenPoint& open : still_to_answer(document))
    points.push_back({{"review", open.place.point}, {"gap", gaps.at(static_cast<std::size_t>(open.gap))}});
  return points;
}

void add_lengths(const ArgumentPairs& review, std::size_t limit, Json& record) {
  record["limit"] = limit;
  Json& lengths = record["lengths"] = Json::array();
  for (const auto& [title, general, characters] : text::reply_lengths(review))
    lengths.push_back({{"title", title}, {"general", general}, {"characters", characters}});
}

Json ledger_json(const Thread& thread) {
  Json rows = Json::array();
  for (const LedgerRow& row : ledger_of(thread)) {
    Json numbers = Json::array();
    for (const PointPlace place : row.points) numbers.push_back(thread.point(place).number);
    rows.push_back(
        {{"standing", standing_names.at(static_cast<std::size_t>(row.standing))}, {"points", numbers}});
  }
  return rows;
}

void add_split(const Thread& thread, std::size_t review, Json& record) {
  for (const Section& section : thread.split) {
    if (std::ranges::count(section.reviews, review) == 0) continue;
    Json item = {{"heading", section.heading}, {"line", section.line}, {"reason", section.reason}};
    if (!section.items.empty()) item["comments"] = section.items.size();
    add_if_known(item, "told_by", section.told_by);
    record["split"].push_back(std::move(item));
  }
}

}  // namespace

std::string_view status_name(Status status) { return status_names.at(static_cast<std::size_t>(status)); }

Thread::Kind thread_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(thread_kind_names, name);
  if (found == thread_kind_names.end()) throw bad_input("there is no kind of input called '{}'", name);
  return static_cast<Thread::Kind>(found - thread_kind_names.begin());
}

Json to_json(const ArgumentPairs& document) {
  Json pairs = Json::array();
  for (const ArgumentPair& pair : document.pairs) {
    pairs.push_back({{"review", pair.review},
                     {"rebuttal", pair.rebuttal},
                     {"probability", short_probability(pair.probability)}});
    mark_if_corrected(pairs.back(), pair.corrected);
  }
  Json record = {{"format", result_format},
                 {"id", document.id},
                 {"model", document.model},
                 {"review", passage_json(document.review, true)},
                 {"rebuttal", passage_json(document.rebuttal, false)},
                 {"pairs", std::move(pairs)},
                 {"unanswered", document.unanswered()},
                 {"to_answer", open_points_json(document)}};
  for (const CrossReference& reference : document.cross_references)
    record["cross_references"].push_back({{"sentence", reference.sentence}, {"to", reference.to}});
  add_if_known(record, "mismatch", document.mismatch);
  add_if_known(record, "reviewer", document.reviewer);
  add_if_known(record, "rating", document.rating);
  add_if_known(record, "follow_up", document.follow_up);
  for (const RebuttalPart& part : document.parts) {
    Json item = {
        {"start", part.span.start}, {"end", part.span.end}, {"title", part.title}, {"general", part.general}};
    add_if_known(item, "note", part.note);
    record["parts"].push_back(std::move(item));
  }
  for (const auto& [note, by_authors, text] : document.later_notes)
    record["later_notes"].push_back({{"note", note}, {"by_authors", by_authors}, {"text", text}});
  for (const Argument& point : document.dismissed) {
    record["dismissed"].push_back({{"first", point.first}, {"last", point.last}});
    add_if_known(record["dismissed"].back(), "user_note", point.user_note);
  }
  if (document.rebuttal.sentences.empty()) record["no_rebuttal"] = true;
  add_user_fields(record, document.fields);
  return record;
}

std::vector<Json> to_json(const Thread& thread) {
  std::vector<Json> records;
  for (std::size_t r = 0; r < thread.reviews.size(); ++r) {
    Json& record = records.emplace_back(to_json(thread.reviews[r]));
    if (thread.kind != Thread::Kind::pair)
      record["input"] = thread_kind_names.at(static_cast<std::size_t>(thread.kind));
    if (r == 0 && !thread.notices.empty()) record["notices"] = thread.notices;
    if (thread.limit > 0) add_lengths(thread.reviews[r], thread.limit, record);
    if (thread.kind == Thread::Kind::forum) {
      if (r == 0) record["ledger"] = ledger_json(thread);
      record["forum"] = thread.forum;
      record["title"] = thread.title;
    }
    add_split(thread, r, record);
    for (const UnusedText& part : r == 0 ? thread.not_used : std::vector<UnusedText>())
      record["not_used"].push_back({{"line", part.line}, {"text", part.text}, {"reason", part.reason}});
  }
  for (const std::vector<PointPlace>& group : thread.groups) {
    for (const PointPlace place : group) {
      Json& others = records[place.review]["review"]["arguments"][place.point]["also_raised"];
      for (const PointPlace other : group) {
        if (other != place) others.push_back(thread.point(other).number);
      }
    }
  }
  return records;
}

std::string json_lines(const Thread& thread) {
  std::string lines;
  for (const Json& record : to_json(thread)) lines += json_line(record);
  return lines;
}

}  // namespace argmine::formats
