#include "formats/reviews/saved_threads.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "formats/json_fields.h"
#include "formats/reviews/pairs_json.h"
#include "support/errors.h"
#include "support/files.h"

namespace argmine::formats {
namespace {

// Version 0.1.0 wrote no "input".
Thread::Kind input_kind(const Json& record) {
  using enum Thread::Kind;
  if (!record.contains("format")) return pair;
  if (const auto name = optional_text(record, "input")) return thread_kind_named(*name);
  if (record.contains("forum")) return forum;
  const Json* split = optional_list(record, "split");
  if (split != nullptr &&
      std::ranges::any_of(*split, [](const Json& part) { return part.contains("comments"); }))
    return letter;
  return record.contains("reviewer") ? draft : pair;
}

class ThreadJoiner {
 public:
  bool continues(const Json& record, const ArgumentPairs& review) const {
    const Thread::Kind kind = input_kind(record);
    return kind != Thread::Kind::pair &&
           (kind == thread_.kind ||
            (!record.contains("input") && !record.contains("forum") && thread_.forum.empty())) &&
           thread_.kind != Thread::Kind::pair &&
           optional_text(record, "forum").value_or("") == thread_.forum &&
           std::ranges::count(thread_.reviews, review.id, &ArgumentPairs::id) == 0;
  }

  bool empty() const { return thread_.reviews.empty(); }

  void add(const Json& record, ArgumentPairs review) {
    if (empty()) thread_.kind = input_kind(record);
    thread_.reviews.push_back(std::move(review));
    if (!record.contains("format")) return;
    thread_.forum = optional_text(record, "forum").value_or("");
    thread_.title = optional_text(record, "title").value_or("");
    if (find_member(record, "limit") != nullptr) thread_.limit = required_index(record, "limit");
    for_each_item(record, "notices", [&](const Json& item) {
      thread_.notices.push_back(required_text({{"notice", item}}, "notice"));
    });
    for_each_item(record, "not_used", [&](const Json& item) {
      thread_.not_used.push_back(
          {{}, required_index(item, "line"), required_text(item, "text"), required_text(item, "reason")});
    });
    for_each_item(record, "split", [&](const Json& item) { add_section(item); });
    for_each_item(*find_member(record, "review"), "arguments", [&](const Json& point) {
      std::set<std::string> numbers = {optional_text(point, "number").value_or("")};
      for_each_item(point, "also_raised",
                    [&](const Json& other) { numbers.insert(required_text({{"number", other}}, "number")); });
      if (numbers.size() > 1) groups_.insert(std::move(numbers));
    });
  }

  Thread finish() {
    std::map<std::string, PointPlace> places;
    for (std::size_t r = 0; r < thread_.reviews.size(); ++r) {
      for (std::size_t i = 0; i < thread_.reviews[r].review.arguments.size(); ++i)
        places[thread_.point({r, i}).number] = {r, i};
    }
    places.erase("");
    for (const std::set<std::string>& numbers : groups_) {
      std::vector<PointPlace> group;
      for (const std::string& number : numbers) {
        if (const auto found = places.extract(number)) group.push_back(found.mapped());
      }
      std::ranges::sort(group);
      if (group.size() > 1) thread_.groups.push_back(std::move(group));
    }
    std::ranges::sort(thread_.groups);
    std::ranges::stable_sort(thread_.split, {}, &Section::line);
    return std::exchange(*this, {}).thread_;
  }

 private:
  void add_section(const Json& item) {
    constexpr std::size_t most_comments = 10'000;
    const std::size_t line = required_index(item, "line");
    auto section = std::ranges::find(thread_.split, line, &Section::line);
    if (section == thread_.split.end()) {
      const std::size_t comments = item.contains("comments") ? required_index(item, "comments") : 0;
      if (comments > most_comments) throw bad_input("\"comments\" is past the limit of {}", most_comments);
      section = thread_.split.insert(section, {.heading = required_text(item, "heading"),
                                               .line = line,
                                               .reason = required_text(item, "reason"),
                                               .items = std::vector<LetterItem>(comments),
                                               .told_by = optional_text(item, "told_by").value_or("")});
    }
    section->reviews.push_back(thread_.reviews.size() - 1);
  }

  Thread thread_;
  std::set<std::set<std::string>> groups_;
};

}  // namespace

bool is_of_pairs(const Json& record) {
  return find_member(record, "review") != nullptr && find_member(record, "units") == nullptr;
}

bool holds_pairs(const fs::path& path, const std::string& encoding) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  try {
    const std::optional<JsonRecord> first = JsonLinesReader(LineReader(path, encoding)).next();
    return first && is_of_pairs(first->value);
  } catch (const Error&) {
    return false;  // Reading the file will name the fault.
  }
}

void for_each_saved_thread(const NextRecord& next, const std::function<void(Thread)>& use) {
  ThreadJoiner joiner;
  while (const std::optional<JsonRecord> line = next()) {
    PairRecord record = at_place(line->place, [&] { return from_pairs_json(line->value); });
    if (record.labelling == Labelling::none)
      throw bad_input("{}: this is input and no saved result; analyse it first", line->place);
    if (!joiner.empty() &&
        !at_place(line->place, [&] { return joiner.continues(line->value, record.document); }))
      use(joiner.finish());
    at_place(line->place, [&] { joiner.add(line->value, std::move(record.document)); });
  }
  if (!joiner.empty()) use(joiner.finish());
}

}  // namespace argmine::formats
