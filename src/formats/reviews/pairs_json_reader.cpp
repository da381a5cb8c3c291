#include <algorithm>
#include <numeric>

#include "formats/json_fields.h"
#include "formats/reviews/pair_names.h"
#include "formats/reviews/pairs_json.h"
#include "support/errors.h"
#include "text/arguments.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

std::string text_or_empty(const Json& object, std::string_view key) {
  return optional_text(object, key).value_or("");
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
  if (const auto kind = optional_text(item, "kind")) {
    const auto* name = std::ranges::find(point_kind_names, *kind);
    if (name != point_kind_names.end())
      argument.kind = static_cast<PointKind>(name - point_kind_names.begin());
  }
  for (const auto& [key, field] : {std::pair{"aspect", &Argument::aspect},
                                   {"outcome", &Argument::outcome},
                                   {"number", &Argument::number},
                                   {"action", &Argument::action},
                                   {"stance", &Argument::stance},
                                   {"refers_to", &Argument::refers_to},
                                   {"note", &Argument::note},
                                   {"user_note", &Argument::user_note}})
    argument.*field = text_or_empty(item, key);
  for_each_item(item, "open_requests", [&](const Json& sentence) {
    argument.open_requests.push_back(required_index({{"sentence", sentence}}, "sentence"));
  });
  argument.left_out = optional_flag(item, "left_out").value_or(false);
  argument.corrected = optional_flag(item, "corrected").value_or(false);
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

// What a result says of the whole document. In a user's own record, these names mean what the user likes.
void read_details(const Json& record, ArgumentPairs& document) {
  document.mismatch = text_or_empty(record, "mismatch");
  document.reviewer = text_or_empty(record, "reviewer");
  document.rating = text_or_empty(record, "rating");
  document.follow_up = text_or_empty(record, "follow_up");
  for_each_item(record, "cross_references", [&](const Json& item) {
    document.cross_references.push_back({required_index(item, "sentence"), required_text(item, "to")});
    if (document.cross_references.back().sentence >= document.rebuttal.sentences.size())
      throw bad_input("the rebuttal has no such sentence");
  });
  const std::size_t length = text::to_utf32(document.rebuttal.text).size();
  for_each_item(record, "parts", [&](const Json& item) {
    const Span span{required_index(item, "start"), required_index(item, "end")};
    if (span.end < span.start || span.end > length) throw bad_input("it is not a stretch of the rebuttal");
    document.parts.push_back({span, text_or_empty(item, "note"), text_or_empty(item, "title"),
                              optional_flag(item, "general").value_or(false)});
  });
  for_each_item(record, "later_notes", [&](const Json& item) {
    document.later_notes.push_back({text_or_empty(item, "note"),
                                    optional_flag(item, "by_authors").value_or(false),
                                    required_text(item, "text")});
  });
  ArgumentPassage review = document.review;
  review.arguments.clear();
  for_each_item(record, "dismissed",
                [&](const Json& item) { review.arguments.push_back(read_argument(item, review.sentences)); });
  text::locate_arguments(review);
  document.dismissed = review.arguments;
  std::ranges::sort(document.dismissed, {}, &Argument::first);
  review.arguments.insert(review.arguments.end(), document.review.arguments.begin(),
                          document.review.arguments.end());
  at_place("\"dismissed\"", [&] { sort_arguments(review.arguments); });
}

}  // namespace

PairRecord from_pairs_json(const Json& record) {
  if (!record.is_object()) throw bad_input("a record must be an object with \"review\" and \"rebuttal\"");
  check_result_format(record);
  PairRecord result;
  ArgumentPairs& document = result.document;
  document.id = record_id(record, "");
  document.fields = user_fields(record, {"id", "review", "rebuttal", "pairs", "unanswered"});
  if (const Json* submission = find_member(record, "submission")) result.submission = submission->dump();
  const std::vector<std::size_t> points = read_passage(record, "review", document.review);
  const std::vector<std::size_t> replies = read_passage(record, "rebuttal", document.rebuttal);
  if (find_member(*find_member(record, "review"), "arguments") == nullptr) return result;

  result.labelling = Labelling::standard;
  document.model = optional_text(record, "model").value_or("");
  for_each_item(record, "pairs", [&](const Json& item) {
    document.pairs.push_back({place_of(points, required_index(item, "review"), "review"),
                              place_of(replies, required_index(item, "rebuttal"), "rebuttal"),
                              optional_probability(item, "probability").value_or(1),
                              optional_flag(item, "corrected").value_or(false)});
  });
  const auto ends = [](const ArgumentPair& pair) { return std::pair(pair.review, pair.rebuttal); };
  std::ranges::sort(document.pairs, {}, ends);
  document.pairs.erase(std::ranges::unique(document.pairs, {}, ends).begin(), document.pairs.end());
  text::derive_statuses(document);
  read_statuses(record, points, document.review.arguments);
  if (record.contains("format")) read_details(record, document);
  return result;
}

}  // namespace argmine::formats
