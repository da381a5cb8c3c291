#include "formats/reviews/pairs_json.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "formats/json_fields.h"
#include "formats/json_lines.h"
#include "support/errors.h"
#include "text/arguments.h"

namespace argmine::formats {
namespace {

constexpr std::array<std::string_view, 3> status_names = {"answered", "unsure", "unanswered"};

constexpr std::array<std::pair<const char*, std::string SentenceLabels::*>, 4> label_fields = {
    {{"stance", &SentenceLabels::stance},
     {"action", &SentenceLabels::action},
     {"aspect", &SentenceLabels::aspect},
     {"polarity", &SentenceLabels::polarity}}};

double short_probability(double value) { return std::round(value * 10'000) / 10'000; }

void add_if_known(Json& object, const char* key, const std::string& value) {
  if (!value.empty()) object[key] = value;
}

void describe_point(const Argument& point, bool labelled, Json& item) {
  static constexpr std::array<std::string_view, 4> kinds = {"request", "criticism", "remark", "praise"};
  item["answered"] = short_probability(point.answered);
  item["status"] = status_name(point.status);
  if (labelled) item["kind"] = kinds.at(static_cast<std::size_t>(point.kind));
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

void add_split(const Thread& thread, std::size_t review, Json& record) {
  for (const Section& section : thread.split) {
    if (std::ranges::count(section.reviews, review) == 0) continue;
    Json item = {{"heading", section.heading}, {"line", section.line}, {"reason", section.reason}};
    if (!section.items.empty()) item["comments"] = section.items.size();
    add_if_known(item, "told_by", section.told_by);
    record["split"].push_back(std::move(item));
  }
}

Passage read_sentences(const Json& value) {
  if (value.is_string()) return Passage::from_text(value.get<std::string>());
  if (value.is_array() && std::ranges::all_of(value, &Json::is_string)) {
    return Passage::from_sentences(value.get<std::vector<std::string>>());
  }
  const Json* text = find_member(value, "text");
  if (text == nullptr || !text->is_string()) throw bad_input("must be a string, or a list of strings");
  if (find_member(value, "sentences") == nullptr) return Passage::from_text(text->get<std::string>());
  Passage passage{text->get<std::string>()};
  for_each_item(value, "sentences", [&](const Json& item) {
    passage.sentences.push_back({required_index(item, "start"), required_index(item, "end")});
  });
  return passage;
}

// One for each sentence, or none if no sentence has any.
std::vector<SentenceLabels> read_labels(const Json& passage) {
  std::vector<SentenceLabels> labels;
  for_each_item(passage, "sentences", [&](const Json& sentence) {
    SentenceLabels& own = labels.emplace_back();
    if (const Json* given = optional_object(sentence, "labels")) {
      for (const auto& [key, field] : label_fields) own.*field = optional_text(*given, key).value_or("");
    }
  });
  if (std::ranges::count(labels, SentenceLabels()) == std::ssize(labels)) labels.clear();
  return labels;
}

Argument read_argument(const Json& item, const std::vector<Span>& sentences) {
  Argument argument{.probability = optional_probability(item, "probability").value_or(1)};
  if (find_member(item, "first") != nullptr || find_member(item, "start") == nullptr) {
    argument.first = required_index(item, "first");
    argument.last = required_index(item, "last");
  } else {
    argument.first = std::ranges::upper_bound(sentences, required_index(item, "start"), {}, &Span::end) -
                     sentences.begin();
    argument.last = std::ranges::lower_bound(sentences, required_index(item, "end"), {}, &Span::start) -
                    sentences.begin() - 1;
  }
  if (argument.first > argument.last || argument.last >= sentences.size()) {
    throw bad_input("it must cover some of the passage's {} sentences, with first <= last", sentences.size());
  }
  return argument;
}

// People who correct a file add arguments at the end. Returns each one's index once they are in order.
std::vector<std::size_t> sort_arguments(std::vector<Argument>& arguments) {
  std::vector<std::size_t> order(arguments.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return arguments[i].first; });
  std::vector<Argument> sorted;
  std::vector<std::size_t> places(arguments.size());
  for (const std::size_t i : order) {
    if (!sorted.empty() && arguments[i].first <= sorted.back().last) {
      throw bad_input("arguments[{}] overlaps another argument at sentence {}", i, arguments[i].first);
    }
    places[i] = sorted.size();
    sorted.push_back(arguments[i]);
  }
  arguments = std::move(sorted);
  return places;
}

std::vector<std::size_t> read_passage(const Json& record, const std::string& key, ArgumentPassage& passage) {
  const Json* value = find_member(record, key);
  // A null rebuttal is an empty one, but a missing key is more likely misspelt.
  if (value == nullptr && key == "rebuttal" && record.contains(key)) return {};
  if (value == nullptr)
    throw bad_input("the record has no \"{}\"{}", key, key == "rebuttal" ? "; give \"\" for none" : "");
  static_cast<Passage&>(passage) = at_place('"' + key + '"', [&] { return read_sentences(*value); });
  text::check_passage(passage, key);
  return at_place('"' + key + '"', [&] {
    passage.labels = read_labels(*value);
    for_each_item(*value, "arguments", [&](const Json& item) {
      passage.arguments.push_back(read_argument(item, passage.sentences));
    });
    std::vector<std::size_t> places = sort_arguments(passage.arguments);
    text::locate_arguments(passage);
    return places;
  });
}

std::size_t place_of(const std::vector<std::size_t>& places, std::size_t index, std::string_view side) {
  if (index >= places.size()) throw bad_input("the {} has no argument {}", side, index);
  return places[index];
}

// A model's own verdicts, where the file states them, in place of those that the pairs imply.
void read_statuses(const Json& record, const std::vector<std::size_t>& places,
                   std::vector<Argument>& points) {
  if (const Json* listed = optional_list(record, "unanswered")) {
    for_each_item(record, "unanswered", [&](const Json& item) {
      if (!item.is_number_integer() || item < 0 || item >= places.size())
        throw bad_input("it must be the index of one of the review's {} arguments", places.size());
    });
    for (std::size_t i = 0; i < places.size(); ++i) {
      Status& status = points[places[i]].status;
      if (std::ranges::count(*listed, Json(i)) > 0) {
        status = Status::unanswered;
      } else if (status == Status::unanswered) {
        status = Status::unsure;
      }
    }
  }
  std::size_t index = 0;
  for_each_item(*find_member(record, "review"), "arguments", [&](const Json& item) {
    Argument& point = points[places[index++]];
    point.answered = optional_probability(item, "answered").value_or(point.answered);
    const Json* status = find_member(item, "status");
    if (status == nullptr) return;
    const auto* name = std::ranges::find(status_names, status->is_string() ? status->get<std::string>() : "");
    if (name == status_names.end()) throw bad_input("\"status\" must be answered, unsure or unanswered");
    point.status = static_cast<Status>(name - status_names.begin());
  });
}

}  // namespace

std::string_view status_name(Status status) { return status_names.at(static_cast<std::size_t>(status)); }

Thread::Kind thread_kind_named(std::string_view name) {
  static constexpr std::array<std::string_view, 5> kinds = {"pair", "reviews", "draft", "letter", "forum"};
  const auto* found = std::ranges::find(kinds, name);
  if (found == kinds.end()) throw bad_input("there is no kind of input called '{}'", name);
  return static_cast<Thread::Kind>(found - kinds.begin());
}

Json to_json(const ArgumentPairs& document) {
  Json pairs = Json::array();
  for (const ArgumentPair& pair : document.pairs) {
    pairs.push_back({{"review", pair.review},
                     {"rebuttal", pair.rebuttal},
                     {"probability", short_probability(pair.probability)}});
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
  return record;
}

std::vector<Json> to_json(const Thread& thread) {
  std::vector<Json> records;
  for (std::size_t r = 0; r < thread.reviews.size(); ++r) {
    Json& record = records.emplace_back(to_json(thread.reviews[r]));
    if (thread.kind == Thread::Kind::forum) {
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

PairRecord from_pairs_json(const Json& record) {
  if (!record.is_object()) throw bad_input("a record must be an object with \"review\" and \"rebuttal\"");
  check_result_format(record);
  PairRecord result;
  ArgumentPairs& document = result.document;
  document.id = record_id(record, "");
  if (const Json* submission = find_member(record, "submission")) result.submission = submission->dump();
  const std::vector<std::size_t> points = read_passage(record, "review", document.review);
  const std::vector<std::size_t> replies = read_passage(record, "rebuttal", document.rebuttal);
  if (find_member(*find_member(record, "review"), "arguments") == nullptr) return result;

  result.labelling = Labelling::standard;
  document.model = optional_text(record, "model").value_or("");
  for_each_item(record, "pairs", [&](const Json& item) {
    document.pairs.push_back({place_of(points, required_index(item, "review"), "review"),
                              place_of(replies, required_index(item, "rebuttal"), "rebuttal"),
                              optional_probability(item, "probability").value_or(1)});
  });
  const auto ends = [](const ArgumentPair& pair) { return std::pair(pair.review, pair.rebuttal); };
  std::ranges::sort(document.pairs, {}, ends);
  document.pairs.erase(std::ranges::unique(document.pairs, {}, ends).begin(), document.pairs.end());
  text::derive_statuses(document);
  read_statuses(record, points, document.review.arguments);
  return result;
}

}  // namespace argmine::formats
