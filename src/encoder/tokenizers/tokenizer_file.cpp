#include "encoder/tokenizers/tokenizer_file.h"

#include <cstring>

#include "encoder/prepared.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"

namespace argmine::encoder {
namespace {

// Receives the parser's events. The vocabulary is {"piece": id, ...} or [["piece", score], ...], and the
// merges are ["left right", ...] or [["left", "right"], ...].
class Reader {
 public:
  explicit Reader(TokenizerFile& file) : file_(file) {}

  bool null() { return scalar(nullptr); }
  bool boolean(bool value) { return scalar(value); }
  bool number_integer(std::int64_t value) { return number(value); }
  bool number_unsigned(std::uint64_t value) { return number(value); }
  bool number_float(double value, const std::string& /*text*/) { return number(value); }
  static bool binary(Json::binary_t& /*value*/) { return false; }

  bool string(std::string& value) {
    if (list_ == List::none) return scalar(value);
    const std::size_t space = list_depth_ == 1 ? value.find(' ') : std::string::npos;
    if (list_ == List::vocabulary) {
      key_ = value;
    } else {
      file_.merges.push_back(value.substr(0, space));
      if (space != std::string::npos) file_.merges.push_back(value.substr(space + 1));
    }
    return true;
  }

  bool key(std::string& name) {
    key_ = name;
    return true;
  }

  bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  static bool parse_error(std::size_t byte, const std::string& /*token*/, const Json::exception& /*error*/) {
    throw bad_input("not valid JSON at byte {}", byte);
  }

 private:
  enum class List { none, vocabulary, merges };

  Json& place() {
    if (open_.empty()) return file_.settings;
    return open_.back()->is_object() ? (*open_.back())[key_] : open_.back()->emplace_back();
  }

  bool scalar(Json value) {
    if (list_ != List::none)
      throw bad_input("the vocabulary or the merges hold {} near '{}'", value.dump(), key_);
    place() = std::move(value);
    return true;
  }

  template <typename Number>
  bool number(Number value) {
    if (list_ == List::vocabulary && list_depth_ > 1) {
      file_.vocabulary.add(key_, static_cast<int>(file_.scores.size()));
      file_.scores.push_back(static_cast<double>(value));
    } else if (list_ == List::vocabulary && std::is_unsigned_v<Number> && value < Number{1 << 30}) {
      file_.vocabulary.add(key_, static_cast<int>(value));
    } else {
      scalar(value);
    }
    return true;
  }

  bool open(Json::value_t type) {
    if (list_ == List::none && open_.size() == 2 && in_model_) {
      if (key_ == "vocab") list_ = List::vocabulary;
      if (key_ == "merges") list_ = List::merges;
    }
    if (list_ != List::none) return ++list_depth_ > 0;
    if (open_.size() == 1) in_model_ = key_ == "model";
    if (open_.size() >= limits::nesting)
      throw bad_input("JSON is nested past the limit of {} levels", limits::nesting);
    open_.push_back(&(place() = Json(type)));
    return true;
  }

  bool close() {
    if (list_ == List::none) {
      open_.pop_back();
    } else if (--list_depth_ == 0) {
      list_ = List::none;
    }
    return true;
  }

  TokenizerFile& file_;
  std::vector<Json*> open_;
  std::string key_;
  bool in_model_ = false;
  List list_ = List::none;
  int list_depth_ = 0;
};

}  // namespace

TokenizerFile parse_tokenizer_file(std::string_view text) {
  TokenizerFile file;
  Reader reader(file);
  Json::sax_parse(text, &reader);
  file.vocabulary.build_index();
  return file;
}

TokenizerFile read_tokenizer_file(const fs::path& path) {
  constexpr std::size_t large = 2'000'000;
  const auto parse = [&] {
    const std::string text = read_bytes(path);
    return at_place(path.string(), [&] { return parse_tokenizer_file(text); });
  };
  if (std::error_code missing; fs::file_size(path, missing) < large || missing) return parse();
  // Three parts, each after its size: the settings with the merges, the scores, and the vocabulary.
  const PreparedBytes prepared = prepare_once("tokenizer " + file_identity(path), [&] {
    const TokenizerFile file = parse();
    const auto bytes = std::make_shared<std::string>();
    for (const std::string& part :
         {Json::array({file.settings, file.merges}).dump(),
          std::string(reinterpret_cast<const char*>(file.scores.data()), file.scores.size() * sizeof(double)),
          file.vocabulary.to_bytes()}) {
      const std::size_t size = part.size();
      bytes->append(reinterpret_cast<const char*>(&size), sizeof size).append(part);
    }
    return PreparedBytes{*bytes, bytes};
  });
  auto next = [rest = prepared.bytes]() mutable {
    std::size_t size = 0;
    std::memcpy(&size, rest.data(), sizeof size);
    return std::exchange(rest, rest.substr(sizeof size + size)).substr(sizeof size, size);
  };
  Json lists = Json::parse(next());
  const std::string_view scores = next();
  TokenizerFile file{std::move(lists[0]), Vocabulary::from_bytes(next()),
                     std::vector<double>(scores.size() / sizeof(double)), lists[1]};
  std::ranges::copy(scores, reinterpret_cast<char*>(file.scores.data()));
  return file;
}

}  // namespace argmine::encoder
