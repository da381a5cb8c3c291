#include "support/json.h"

#include <unordered_map>

#include "support/errors.h"
#include "support/limits.h"
#include "support/spelling.h"

namespace argmine {
namespace {

// The library's message, less its own error code and the excerpt, which may be a whole review.
std::string cause_of(const Json::exception& error, bool one_line) {
  std::string cause = error.what();
  cause = cause.substr(0, cause.find("; last read"));
  cause.erase(0, cause.find("] ") + 2);
  for (const std::string_view prefix : {"parse error at ", one_line ? "line 1, " : ""}) {
    if (cause.starts_with(prefix)) cause.erase(0, prefix.size());
  }
  return cause.substr(0, 200);
}

// Json's own parser searches an object's keys one by one for each that it adds. This one hashes them.
class JsonBuilder : public Json::json_sax_t {
 public:
  explicit JsonBuilder(bool one_line) : one_line_(one_line) {}

  Json take() { return std::move(levels_.front().members.front().second); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*written*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(nullptr); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_array() override { return close(std::move(levels_.back().list)); }

  // A key that comes twice keeps its first place and its last value.
  bool key(string_t& name) override {
    Level& level = levels_.back();
    level.current = level.places.try_emplace(name, level.members.size()).first->second;
    if (level.current == level.members.size()) level.members.emplace_back(std::move(name), nullptr);
    return true;
  }

  bool end_object() override {
    auto& members = levels_.back().members;
    return close(
        Json::object_t(std::make_move_iterator(members.begin()), std::make_move_iterator(members.end())));
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    throw bad_input("not valid JSON: {}", cause_of(error, one_line_));
  }

 private:
  struct Level {
    Json list;  // null in an object
    std::vector<std::pair<std::string, Json>> members;
    std::unordered_map<std::string, std::size_t> places;
    std::size_t current = 0;
  };

  bool add(Json value) {
    Level& level = levels_.back();
    if (level.list.is_array()) {
      level.list.push_back(std::move(value));
    } else {
      level.members[level.current].second = std::move(value);
    }
    return true;
  }

  bool open(Json list) {
    if (levels_.size() > limits::nesting)
      throw bad_input("JSON is nested past the limit of {} levels", limits::nesting);
    levels_.emplace_back().list = std::move(list);
    return true;
  }

  bool close(Json value) {
    levels_.pop_back();
    return add(std::move(value));
  }

  bool one_line_;
  std::vector<Level> levels_ = {{.members = {{"", nullptr}}}};  // the first holds the whole value
};

}  // namespace

Json parse_json(std::string_view text) {
  JsonBuilder builder(text.find('\n') == std::string_view::npos);
  Json::sax_parse(text, &builder);
  return builder.take();
}

const Json* find_member(const Json& object, std::string_view key) {
  if (!object.is_object()) return nullptr;
  const Json* found = nullptr;
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (member->is_null()) continue;
    if (member.key() == key) return &*member;
    if (found == nullptr && member.key().size() == key.size() &&
        ascii_lower(member.key()) == ascii_lower(key))
      found = &*member;
  }
  return found;
}

}  // namespace argmine
